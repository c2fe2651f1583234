#include "widgets/table/sheet.h"

#include <QHeaderView>
#include <QScrollBar>

using namespace goods;
using namespace inspeqt;

class TableViewTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void eachPropertyHasAColumn()
    {
        Sheet sheet;
        QCOMPARE(sheet.headers().join(u','),
                 u"Name,Title,Damage,Weight,Rarity,Limit,Stacks,Grip,Tint,Tags,Level"_s);
        QCOMPARE(sheet.text(at("sword", "weight")), u"3.5 kg"_s);
        QCOMPARE(sheet.stack().count(), 0);
    }

    void aHeaderSortsTheViewAndNotTheTable()
    {
        Sheet sheet;
        sheet.click(at("sword", "title"));
        sheet.clickHeader(u"Damage"_s);
        QCOMPARE(sheet.names().join(u','), u"apple,bow,sword"_s);
        QCOMPARE(sheet.grid.currentCell(), at("sword", "title").toStdString());
        QCOMPARE(sheet.items.rowName(0), "sword");
        sheet.clickHeader(u"Rarity"_s);
        sheet.clickHeader(u"Rarity"_s);
        QCOMPARE(sheet.names().join(u','), u"bow,sword,apple"_s);
        sheet.clickHeader(u"Rarity"_s);
        QCOMPARE(sheet.names().join(u','), u"sword,bow,apple"_s);
        QCOMPARE(sheet.stack().count(), 0);
    }

    void namesSortAsPeopleCountAndEmptyCellsComeLast()
    {
        Sheet sheet;
        sheet.items.addRow("Bow10");
        sheet.items.addRow("bow2");
        sheet.item("bow2").level = -3;
        sheet.grid.sortByColumn(0);
        QCOMPARE(sheet.names().join(u','), u"apple,bow,bow2,Bow10,sword"_s);
        sheet.grid.sortByColumn(10);
        QCOMPARE(sheet.names().join(u','), u"bow2,sword,bow,apple,Bow10"_s);
        sheet.grid.sortByColumn(10, Qt::DescendingOrder);
        QCOMPARE(sheet.names().join(u','), u"sword,bow2,bow,apple,Bow10"_s);
    }

    void anEditedRowStaysUntilTheNextRefresh()
    {
        Sheet sheet;
        sheet.clickHeader(u"Damage"_s);
        sheet.click(at("apple", "damage"));
        Bench::type(u"50"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(sheet.names().first(), u"apple"_s);
        sheet.grid.refresh();
        QCOMPARE(sheet.names().last(), u"apple"_s);
    }

    void aSearchKeepsTheRowsWithEveryWord()
    {
        Sheet sheet;
        Bench::key(Qt::Key_F, Qt::ControlModifier);
        Bench::type(u"MELEE rare swo"_s);
        QTRY_VERIFY(!sheet.grid.isSearching());
        QCOMPARE(sheet.names(), QStringList(u"sword"_s));
        QCOMPARE(sheet.status(), u"1 of 3 rows"_s);
        QVERIFY(!sheet.grid.showCell(at("bow").toStdString()));
        QVERIFY(sheet.grid.addRow());
        QCOMPARE(sheet.names().size(), 2);
        sheet.grid.setSearchText({});
        QCOMPARE(sheet.names().size(), 4);
    }

    void aSearchFindsANumberByItsUnits()
    {
        Sheet sheet;
        sheet.grid.setSearchText(u"3.5 kg"_s);
        QTRY_VERIFY(!sheet.grid.isSearching());
        QCOMPARE(sheet.names(), QStringList(u"sword"_s));
    }

    void aSearchFindsAVectorByItsUnits()
    {
        std::vector<goods::Parcel> parcels = {{{7, 8}}, {{3, 4}}};
        Sheet sheet;
        QVERIFY(sheet.grid.setTable(&parcels));
        sheet.grid.setSearchText(u"4 cm"_s);
        QTRY_VERIFY(!sheet.grid.isSearching());
        QCOMPARE(sheet.names(), QStringList(u"1"_s));
    }

    void aChipKeepsTheColumnsOfItsCategory()
    {
        Sheet sheet;
        QCOMPARE(sheet.grid.categories().join(u','), u"Text,Combat,Stack,Look"_s);
        sheet.clickHeader(u"Title"_s);
        sheet.click(at("bow", "title"));
        sheet.clickButton(u"Combat"_s);
        QCOMPARE(sheet.headers().join(u','), u"Name,Damage,Weight,Rarity"_s);
        QCOMPARE(sheet.names().join(u','), u"apple,sword,bow"_s);
        QCOMPARE(sheet.grid.selectedRows(), std::vector<std::size_t>{1});
        sheet.clickButton(u"All"_s);
        QCOMPARE(sheet.headers().size(), 11);
    }

    void theNamesStayWhileTheColumnsScroll()
    {
        for (const Qt::LayoutDirection direction : {Qt::LeftToRight, Qt::RightToLeft}) {
            Sheet sheet;
            sheet.window.setLayoutDirection(direction);
            sheet.window.resize(700, 400);
            QCoreApplication::processEvents();
            const QRect name = sheet.view().visualRect(sheet.cell(at("bow")));
            QVERIFY(sheet.grid.showCell(at("sword", "level").toStdString()));
            QVERIFY(sheet.view().horizontalScrollBar()->value() > 0);
            QCOMPARE(sheet.view().visualRect(sheet.cell(at("bow"))), name);
            sheet.click(name.center());
            QCOMPARE(sheet.grid.currentCell(), at("bow").toStdString());
            Bench::key(Qt::Key_Tab);
            const QRect title = sheet.view().visualRect(sheet.view().currentIndex());
            QVERIFY(!title.intersects(name) && sheet.view().viewport()->rect().contains(title));
        }
    }

    void problemsMarkTheirCellsUntilThoseAreEdited()
    {
        Sheet sheet;
        const QImage clean = sheet.view().grab().toImage();
        sheet.grid.setProblems({Result::failure(at("bow", "grip.x").toStdString(), "<b>too far"),
                                Result::failure("[", "nowhere")});
        QVERIFY(sheet.view().grab().toImage() != clean);
        QCOMPARE(sheet.error(at("bow", "grip")), u"<b>too far"_s);
        QCOMPARE(sheet.error(at("bow")), u"grip.x: <b>too far"_s);
        QVERIFY(
            sheet.cell(at("bow", "grip")).data(Qt::ToolTipRole).toString().contains(u"&lt;b"_s));
        QVERIFY(sheet.grid.showCell(at("bow", "grip.x").toStdString()));
        QCOMPARE(sheet.status(), u"<b>too far"_s);
        QVERIFY(sheet.grid.handle("").renameKey("bow", "sling"));
        QVERIFY(sheet.panel.handle("damage").setValue(2));
        QVERIFY(!sheet.error(at("sling", "grip")).isEmpty());
        QVERIFY(sheet.panel.handle("grip.x").setValue(2));
        QVERIFY(sheet.error(at("sling", "grip")).isEmpty());
    }

    void widthsAndSortingAreSavedAndRestored()
    {
        Sheet sheet;
        QWidget* header = sheet.view().horizontalHeader()->viewport();
        const int width = sheet.view().columnWidth(1);
        const QPoint edge(sheet.view().visualRect(sheet.cell(at("bow", "title"))).right(), 5);
        QTest::mousePress(header, Qt::LeftButton, {}, edge);
        QTest::mouseMove(header, edge + QPoint(40, 0));
        QTest::mouseRelease(header, Qt::LeftButton, {}, edge + QPoint(40, 0));
        sheet.clickHeader(u"Damage"_s);
        sheet.click(at("bow", "weight"));

        TableEditor other;
        other.setTable(&sheet.items);
        QVERIFY(!other.restoreState("nonsense")
                && !other.restoreState(sheet.grid.saveState().chopped(2)));
        QVERIFY(other.restoreState(sheet.grid.saveState()));
        QCOMPARE(other.findChild<QTableView*>()->columnWidth(1), width + 40);
        QCOMPARE(other.model()->index(0, 0).data().toString(), u"apple"_s);
        QCOMPARE(other.currentCell(), sheet.grid.currentCell());
    }

    void scrollingReadsNoMoreOfManyRowsThanOfFew()
    {
        std::vector<int> reads;
        for (const std::size_t count : {100U, 100'000U}) {
            Sheet sheet;
            sheet.tester.reset();
            sheet.shop.samples.resize(count);
            Sample::reads = 0;
            sheet.showShop("samples");
            QScrollBar& bar = *sheet.view().verticalScrollBar();
            for (const int value : {300, bar.maximum() / 2, bar.maximum()}) {
                bar.setValue(value);
                sheet.view().viewport()->repaint();
            }
            reads.push_back(Sample::reads);
        }
        QVERIFY(reads[0] > 0);
        QVERIFY2(reads[1] < 2 * reads[0], qPrintable(u"%1 and %2"_s.arg(reads[0]).arg(reads[1])));
    }

    void selectingAllOfManyRowsLeavesThePanelIdle()
    {
        Sheet sheet;
        sheet.tester.reset();
        sheet.shop.samples.resize(100'000);
        sheet.showShop("samples");
        Sample::reads = 0;
        Bench::key(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(sheet.grid.selectedRows().size(), 100'000U);
        QVERIFY(sheet.panel.targets().empty());
        QVERIFY(Sample::reads < 1000);
        Bench::key(Qt::Key_End, Qt::ControlModifier);
        Bench::type(u"7"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(sheet.shop.samples.back().m_value, 7);
        QCOMPARE(sheet.panel.handle("value").text(), "7");
    }
};

IQ_TEST_CLASS(TableViewTest);

#include "tableviewtest.moc"
