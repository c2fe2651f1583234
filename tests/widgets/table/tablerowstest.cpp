#include "widgets/table/sheet.h"

#include <QSignalSpy>
#include <QTimer>

using namespace goods;
using namespace inspeqt;

class TableRowsTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aNewRowAsksForItsName()
    {
        Sheet sheet;
        sheet.clickButton(u"Add Row"_s);
        QCOMPARE(Bench::field()->text(), u"NewRow"_s);
        Bench::type(u"axe"_s);
        Bench::key(Qt::Key_Tab);
        Bench::type(u"Axe"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(sheet.items.rowName(3), "axe");
        QCOMPARE(sheet.item("axe").title, "Axe");
        sheet.stack().setIndex(0);
        QCOMPARE(sheet.names().size(), 3);
    }

    void renamingKeepsThePlaceAndRefusesANameInUse()
    {
        Sheet sheet;
        sheet.doubleClick(at("sword"));
        Bench::type(u"bow"_s);
        Bench::key(Qt::Key_Return);
        QVERIFY2(sheet.status().contains(u"bow"_s), qPrintable(sheet.status()));
        Bench::key(Qt::Key_F2);
        Bench::key(Qt::Key_Backspace);
        Bench::key(Qt::Key_Return);
        QCOMPARE(sheet.stack().count(), 0);
        Bench::type(u"zweihander"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(sheet.names(), QStringList({u"zweihander"_s, u"bow"_s, u"apple"_s}));
    }

    void duplicatesFollowTheirRowsAndAreSelected()
    {
        Sheet sheet;
        sheet.select(at("sword"), at("bow"));
        Bench::key(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(sheet.grid.selectedRows(), (std::vector<std::size_t>{1, 3}));
        QCOMPARE(sheet.item(sheet.items.rowName(1)).tags, sheet.item("sword").tags);
        QCOMPARE(sheet.item(sheet.items.rowName(3)).damage, 7);
        QCOMPARE(sheet.stack().count(), 1);
    }

    void deletedRowsComeBackInTheirPlaces()
    {
        Sheet sheet;
        sheet.click(at("sword"));
        sheet.click(at("apple"), Qt::ControlModifier);
        Bench::key(Qt::Key_Delete);
        QCOMPARE(sheet.names(), QStringList(u"bow"_s));
        QCOMPARE(sheet.grid.currentCell(), at("bow").toStdString());
        sheet.clickButton(u"Delete"_s);
        QCOMPARE(sheet.items.rowCount(), 0U);
        sheet.stack().setIndex(0);
        QCOMPARE(sheet.names(), QStringList({u"sword"_s, u"bow"_s, u"apple"_s}));
        QCOMPARE(sheet.item("sword").damage, 12);
    }

    void anArraysRowsAreAddedDuplicatedAndDeleted()
    {
        Sheet sheet;
        sheet.showShop("shelf");
        sheet.select(u"[0]"_s, u"[1]"_s);
        QVERIFY(sheet.grid.duplicateRows());
        QCOMPARE(sheet.grid.selectedRows(), (std::vector<std::size_t>{1, 3}));
        QCOMPARE(sheet.names().at(3), u"3  Short bow"_s);
        QVERIFY(sheet.grid.removeRows());
        Bench::key(Qt::Key_Insert);
        QCOMPARE(sheet.shop.shelf.size(), 4U);
        QCOMPARE(sheet.grid.selectedRows(), std::vector<std::size_t>{3});
        QCOMPARE(sheet.stack().count(), 3);
    }

    void theSelectionStaysWithItsRowThroughAnUndo()
    {
        Sheet sheet;
        sheet.showShop("shelf");
        sheet.click(u"[0]"_s);
        Bench::key(Qt::Key_Delete);
        sheet.click(u"[1].damage"_s);
        sheet.stack().undo();
        QCOMPARE(sheet.grid.currentCell(), "[2].damage");
        QCOMPARE(sheet.panel.handle("title").text(), "Apple");
    }

    void aFixedSizeTakesNoRows()
    {
        Sheet sheet;
        sheet.showShop("window");
        sheet.click(u"[2].damage"_s);
        QVERIFY(!sheet.grid.addRow() && !sheet.grid.removeRows());
        Sheet::paste(u"1\n2\n"_s);
        QVERIFY(sheet.status().contains(u"fixed"_s));
        QCOMPARE(sheet.stack().count(), 0);
    }

    void aNewPointerHasSomethingToEdit()
    {
        Sheet sheet;
        sheet.showShop("boxed");
        QVERIFY(sheet.grid.addRow());
        QVERIFY(sheet.grid.handle("[0].damage").setValue(9));
        QCOMPARE(sheet.shop.boxed.at(0)->damage, 9);
        QCOMPARE(sheet.panel.handle("damage").text(), "9");
    }

    void whatIsNoTableIsRefusedWithItsReason()
    {
        Sheet sheet;
        QVERIFY(sheet.grid.setTable(&sheet.shop, "prices").message().find("array of structs")
                != std::string::npos);
        QCOMPARE(sheet.grid.model()->columnCount(), 0);
        QVERIFY(!sheet.grid.setTable(&sheet.shop, "nothing"));
        QVERIFY(!sheet.grid.addRow() && !sheet.grid.paste() && !sheet.grid.copy());
        Bench::key(Qt::Key_Down);
        QVERIFY(!sheet.grid.grab().isNull());
    }

    void objectsShowWhatTheyShareAndAreFollowed()
    {
        Sheet sheet;
        QTimer timer;
        auto other = std::make_unique<QObject>();
        timer.setObjectName(u"tick"_s);
        sheet.grid.setTargets({Target::borrow(*other), Target::borrow(timer)});
        QCOMPARE(sheet.headers(), QStringList({u"Object"_s, u"Object Name"_s}));
        QCOMPARE(sheet.names().at(1), u"1  tick"_s);
        QTest::qWait(20);
        QSignalSpy changed(sheet.grid.model(), &QAbstractItemModel::dataChanged);
        timer.setObjectName(u"tock"_s);
        QTRY_VERIFY(!changed.isEmpty());
        other.reset();
        QTRY_COMPARE(sheet.names(), QStringList(u"0  tock"_s));
        QVERIFY(sheet.headers().contains(u"Interval"_s));
    }

    void entitiesShowTheColumnsOfTheirCommonComponents()
    {
        Sheet sheet;
        Shop& shop = sheet.shop;
        sheet.grid.setTargets({Target::group({{"item", Target::borrow(shop.shelf[0])},
                                              {"login", Target::borrow(shop.accounts[0])}}),
                               Target::group({{"login", Target::borrow(shop.accounts[1])}})});
        QCOMPARE(sheet.headers().join(u','), u"Object,User,Secret,Id,Expires,Days"_s);
        sheet.select(u"[0].login.user"_s, u"[1].login.user"_s);
        QVERIFY(sheet.grid.fillDown());
        QCOMPARE(shop.accounts[1].user, "ann");
        sheet.clickHeader(u"Expires"_s);
        QCOMPARE(sheet.names().join(u','), u"1,0"_s);
        QCOMPARE(Sheet::copy(), u"ann\nann\n"_s);
    }

    void aTableThatDiesUnderAnEditorTakesNoWrite()
    {
        Sheet sheet;
        auto shop = std::make_shared<Shop>();
        shop->shelf.resize(2);
        sheet.grid.setTable(shop, "shelf");
        QVERIFY(sheet.grid.editCell("[1].damage"));
        Bench::type(u"5"_s);
        shop.reset();
        QVERIFY(!sheet.window.grab().isNull());
        Bench::key(Qt::Key_Return);
        QCOMPARE(sheet.grid.model()->rowCount(), 0);
        QCOMPARE(sheet.stack().count(), 0);
    }

    void theHostMayChangeTheTableFromANotification()
    {
        Sheet sheet;
        connect(&sheet.grid, &TableEditor::propertyChanged, this,
                [&] { sheet.grid.setTable(&sheet.shop, "accounts"); });
        sheet.select(at("sword", "damage"), at("apple", "damage"));
        Sheet::paste(u"3\n4\n5\n6\n"_s);
        QCOMPARE(sheet.names().size(), 2);
        sheet.stack().undo();
        QCOMPARE(sheet.items.rowCount(), 3U);
    }
};

IQ_TEST_CLASS(TableRowsTest);

#include "tablerowstest.moc"
