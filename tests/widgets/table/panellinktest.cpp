#include "widgets/table/sheet.h"

#include <QSignalSpy>

using namespace goods;
using namespace inspeqt;

class PanelLinkTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void selectedRowsAreEditedTogetherOnOneStack()
    {
        Sheet sheet;
        sheet.select(at("sword", "title"), at("bow", "title"));
        QCOMPARE(sheet.panel.targets().size(), 2U);
        QVERIFY(sheet.panel.handle("damage").isMixed());
        QSignalSpy repainted(sheet.grid.model(), &QAbstractItemModel::dataChanged);
        QVERIFY(sheet.panel.editProperty("damage"));
        Bench::type(u"+=10"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(sheet.text(at("sword", "damage")), u"22"_s);
        QCOMPARE(sheet.text(at("bow", "damage")), u"17"_s);
        QVERIFY(!repainted.isEmpty());
        QCOMPARE(sheet.stack().count(), 1);
        sheet.click(at("apple", "title"));
        Bench::key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(sheet.item("bow").damage, 7);
    }

    void thePanelFollowsTheGridsEditsAndRenames()
    {
        Sheet sheet;
        sheet.click(at("apple", "tags"));
        Sheet::paste(u"(a,b)"_s);
        QVERIFY(sheet.panel.showProperty("tags[1]"));
        QVERIFY(sheet.grid.handle("").renameKey("apple", "pear"));
        QVERIFY(sheet.panel.handle("damage").setValue(3));
        QCOMPARE(sheet.item("pear").damage, 3);
        QVERIFY(sheet.grid.handle("").removeKey("pear"));
        QVERIFY(sheet.panel.targets().empty());
    }

    void thePanelsChangesHaveTheirPathsFromTheOwner()
    {
        Sheet sheet;
        sheet.showShop("shelf");
        std::string path;
        connect(&sheet.panel, &Inspector::propertyChanged, this,
                [&](const Change& change) { path = change.path(); });
        sheet.click(u"[1]"_s);
        QVERIFY(sheet.panel.handle("damage").differsFromDefault());
        QVERIFY(sheet.panel.handle("damage").resetToDefault());
        QCOMPARE(path, "shelf[1].damage");
    }

    void anArrayBehindAnAccessorIsWrittenThroughIt()
    {
        Sheet sheet;
        sheet.showShop("stock");
        sheet.select(u"[0]"_s, u"[2]"_s);
        QVERIFY(sheet.panel.handle("weight").setValue(9));
        QVERIFY(sheet.shop.writes > 0);
        QCOMPARE(sheet.shop.m_stock[0].weight + sheet.shop.m_stock[2].weight, 18.0);
        sheet.stack().undo();
        QCOMPARE(sheet.shop.m_stock[0].weight, 3.5);
        QCOMPARE(sheet.shop.m_stock[2].weight, 0.1);
    }

    void textInThePanelNeverLandsOnAnotherRow()
    {
        Sheet sheet;
        sheet.showShop("shelf");
        sheet.click(u"[1]"_s);
        QVERIFY(sheet.panel.editProperty("damage"));
        Bench::type(u"55"_s);
        QVERIFY(sheet.grid.handle("").remove(0));
        QCOMPARE(sheet.shop.shelf[1].damage, 0);
        QCOMPARE(sheet.panel.handle("title").text(), "Short bow");
    }

    void thePanelShowsItsRowsProblems()
    {
        Sheet sheet;
        const auto shown = [&] {
            sheet.panel.showProperty("damage");
            return sheet.panel.findChild<QTreeView*>()
                ->currentIndex()
                .data(Inspector::ErrorRole)
                .toString();
        };
        sheet.grid.setProblems({Result::failure(at("bow", "damage").toStdString(), "too weak")});
        sheet.click(at("bow"));
        QVERIFY(shown().contains(u"too weak"_s));
        QVERIFY(sheet.panel.handle("damage").setValue(9));
        QCOMPARE(shown(), QString());
    }

    void anEditOfManyRowsReadsEachOnlyAFewTimes()
    {
        Sheet sheet;
        sheet.shop.samples.resize(300);
        sheet.showShop("samples");
        Bench::key(Qt::Key_A, Qt::ControlModifier);
        Sample::reads = 0;
        QVERIFY(sheet.panel.handle("value").setValue(3));
        QCoreApplication::processEvents();
        QCOMPARE(sheet.shop.samples.back().m_value, 3);
        QVERIFY2(Sample::reads < 100 * 300, qPrintable(QString::number(Sample::reads)));
    }

    void aStackGivenToEitherServesBoth()
    {
        QUndoStack stack;
        Inspector panel;
        TableEditor grid;
        panel.setUndoStack(&stack);
        grid.setInspector(&panel);
        QCOMPARE(grid.undoStack(), &stack);
        QUndoStack other;
        grid.setUndoStack(&other);
        QCOMPARE(panel.undoStack(), &other);
    }

    void aSinkGetsTheRecordsOfBoth()
    {
        Sheet sheet;
        std::vector<UndoRecord> records;
        sheet.grid.setUndoSink([&](const UndoRecord& record) { records.push_back(record); });
        QVERIFY(sheet.grid.addRow());
        QVERIFY(sheet.panel.handle("damage").setValue(4));
        Bench::key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(records.size(), 2U);
        QCOMPARE(sheet.stack().count(), 0);
        QCOMPARE(sheet.item("NewRow").damage, 4);
        QVERIFY(records[1].undo() && records[0].undo());
        QCOMPARE(sheet.view().model()->rowCount(), 3);
    }

    void everyReadIsGuardedAndNoSignalIs()
    {
        Sheet sheet;
        sheet.shop.samples.resize(3);
        int depth = 0;
        int faults = 0;
        int readsSeen = Sample::reads;
        Target shop = Target::borrow(sheet.shop);
        shop.setGuard([&](const std::function<void()>& work) {
            faults += depth++ + (Sample::reads != readsSeen ? 1 : 0);
            work();
            readsSeen = Sample::reads;
            --depth;
        });
        connect(&sheet.grid, &TableEditor::propertyChanged, this, [&] { faults += depth; });
        connect(&sheet.grid, &TableEditor::selectionChanged, this, [&] { faults += depth; });
        sheet.grid.setTable(shop, "samples");
        sheet.select(u"[0].value"_s, u"[2].value"_s);
        Sheet::paste(u"3\n1\n2\n"_s);
        sheet.clickHeader(u"Value"_s);
        QCOMPARE(Sheet::copy(), u"1\n2\n3\n"_s);
        QVERIFY(sheet.panel.handle("value").setValue(5));
        sheet.grid.setSearchText(u"5"_s);
        QTRY_VERIFY(!sheet.grid.isSearching());
        sheet.stack().undo();
        QCOMPARE(faults, 0);
        QCOMPARE(readsSeen, Sample::reads);
        sheet.grid.clear();
    }

    void eitherMayGoFirst()
    {
        Sheet sheet;
        auto panel = std::make_unique<Inspector>();
        sheet.grid.setInspector(panel.get());
        sheet.click(at("bow"));
        QVERIFY(sheet.panel.targets().empty());
        panel.reset();
        sheet.click(at("apple", "damage"));
        Sheet::paste(u"2"_s);
        QCOMPARE(sheet.stack().count(), 1);

        auto grid = std::make_unique<TableEditor>();
        grid->setTable(&sheet.items);
        grid->setInspector(&sheet.panel);
        grid->selectRows({0});
        QCOMPARE(sheet.panel.targets().size(), 1U);
        grid.reset();
        QVERIFY(sheet.panel.targets().empty());
    }
};

IQ_TEST_CLASS(PanelLinkTest);

#include "panellinktest.moc"
