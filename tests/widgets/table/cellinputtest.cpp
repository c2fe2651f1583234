#include "widgets/table/sheet.h"

#include <inspeqt/draft.h>

#include <QSpinBox>

using namespace goods;
using namespace inspeqt;

class CellInputTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aClickSelectsAndWritesNothing()
    {
        Sheet sheet;
        sheet.click(at("bow", "damage"));
        sheet.click(at("bow", "damage"));
        QCOMPARE(sheet.grid.currentCell(), at("bow", "damage").toStdString());
        QVERIFY(!Bench::field());
        QCOMPARE(sheet.stack().count(), 0);
    }

    void typingReplacesAndEnterGoesDown()
    {
        Sheet sheet;
        sheet.click(at("sword", "damage"));
        Bench::type(u"2*8"_s);
        Bench::key(Qt::Key_Return);
        Bench::type(u"9"_s);
        Bench::key(Qt::Key_Return, Qt::ShiftModifier);
        QCOMPARE(sheet.item("sword").damage, 16);
        QCOMPARE(sheet.item("bow").damage, 9);
        QCOMPARE(sheet.grid.currentCell(), at("sword", "damage").toStdString());
        Bench::key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(sheet.text(at("bow", "damage")), u"7"_s);
    }

    void tabAndArrowsCommitAndGoOn()
    {
        Sheet sheet;
        sheet.click(at("sword", "title"));
        Bench::type(u"Blade"_s);
        Bench::key(Qt::Key_Tab);
        Bench::type(u"5"_s);
        Bench::key(Qt::Key_Right);
        Bench::type(u"500g"_s);
        Bench::key(Qt::Key_Down);
        QCOMPARE(sheet.item("sword").title, "Blade");
        QCOMPARE(sheet.item("sword").damage, 5);
        QCOMPARE(sheet.item("sword").weight, 0.5);
        QCOMPARE(sheet.grid.currentCell(), at("bow", "weight").toStdString());
    }

    void tabGoesThroughAVectorAndWrapsAtTheRowsEnd()
    {
        Sheet sheet;
        QVERIFY(sheet.grid.editCell(at("bow", "grip").toStdString()));
        Bench::type(u"3"_s);
        Bench::key(Qt::Key_Tab);
        Bench::type(u"4"_s);
        Bench::key(Qt::Key_Tab);
        QCOMPARE(sheet.item("bow").grip.x, 3.0F);
        QCOMPARE(sheet.item("bow").grip.y, 4.0F);
        QCOMPARE(sheet.grid.currentCell(), at("bow", "tint").toStdString());
        Bench::key(Qt::Key_End);
        Bench::key(Qt::Key_Tab);
        QCOMPARE(sheet.grid.currentCell(), at("apple").toStdString());
    }

    void ctrlTabLeavesTheGrid()
    {
        Sheet sheet;
        sheet.click(at("sword", "title"));
        Bench::key(Qt::Key_Tab, Qt::ControlModifier);
        QVERIFY(!sheet.view().hasFocus());
    }

    void anUndoScrollsToWhatItChanged()
    {
        Sheet sheet;
        sheet.shop.shelf.resize(200);
        sheet.showShop("shelf");
        QVERIFY(sheet.grid.handle("[150].level").setValue(3));
        Bench::key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(sheet.view().viewport()->rect().contains(
            sheet.view().visualRect(sheet.grid.model()->index(150, 10))));
    }

    void aDraftTakesWhatIsBeingTypedAndRevertsRows()
    {
        Sheet sheet;
        Draft draft(Target::borrow(sheet.shop));
        sheet.grid.setTable(draft.target(), "shelf");
        QVERIFY(sheet.grid.editCell("[0].damage"));
        Bench::type(u"33"_s);
        QVERIFY(draft.apply());
        QCOMPARE(sheet.shop.shelf[0].damage, 33);
        QVERIFY(sheet.grid.addRow());
        draft.revert();
        QCOMPARE(sheet.view().model()->rowCount(), 3);
    }

    void afterF2TheArrowsMoveTheCaret()
    {
        Sheet sheet;
        sheet.click(at("apple", "title"));
        Bench::key(Qt::Key_F2);
        Bench::key(Qt::Key_End);
        Bench::key(Qt::Key_Left);
        Bench::type(u"_"_s);
        QVERIFY(sheet.grid.commitPendingEdit());
        QCOMPARE(sheet.item("apple").title, "Appl_e");
    }

    void anUntouchedOrCancelledEditorWritesNothing()
    {
        Sheet sheet;
        for (const char* column : {"title", "weight", "tags"}) {
            sheet.doubleClick(at("sword", column));
            QVERIFY(Bench::field());
            Bench::key(Qt::Key_Return);
            Bench::type(u"1"_s);
            Bench::key(Qt::Key_Escape);
        }
        QCOMPARE(sheet.stack().count(), 0);
    }

    void textThatDoesNotParseStaysAndSaysWhy()
    {
        Sheet sheet;
        sheet.click(at("sword", "weight"));
        Bench::type(u"3 m"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(Bench::field()->text(), u"3 m"_s);
        QVERIFY(!sheet.error(at("sword", "weight")).isEmpty());
        QCOMPARE(sheet.status(), sheet.error(at("sword", "weight")));
        QVERIFY(!sheet.grid.commitPendingEdit());
        Bench::key(Qt::Key_Escape);
        QCOMPARE(sheet.status(), u"3 rows"_s);
        QCOMPARE(sheet.item("sword").weight, 3.5);
    }

    void aCheckBoxActsAtOnceAndUnlocksItsNeighbour()
    {
        Sheet sheet;
        QVERIFY(!sheet.grid.editCell(at("bow", "limit").toStdString()));
        sheet.click(sheet.point(at("bow", "stacks"), 0)
                    + QPoint(sheet.grid.fontMetrics().height(), 0));
        QVERIFY(sheet.item("bow").stacks);
        QVERIFY(sheet.grid.editCell(at("bow", "limit").toStdString()));
        sheet.click(at("sword", "stacks"));
        Bench::key(Qt::Key_Space);
        QVERIFY(sheet.item("sword").stacks);
    }

    void anEnumOpensThePanelsList()
    {
        Sheet sheet;
        sheet.click(sheet.point(at("apple", "rarity"), 0.88));
        QCOMPARE(Bench::choices(), QStringList({u"Common"_s, u"Rare"_s, u"Epic"_s}));
        Bench::clickChoice(u"Epic"_s);
        QCOMPARE(sheet.item("apple").rarity, Rarity::Epic);
    }

    void theCurrentNumberScrubsAsOneStep()
    {
        Sheet sheet;
        sheet.click(at("sword", "damage"));
        const QPoint start = sheet.point(at("sword", "damage"));
        sheet.drag(start, start + QPoint(30, 0));
        QVERIFY(sheet.item("sword").damage > 12);
        Bench::key(Qt::Key_Escape);
        sheet.release(start);
        QCOMPARE(sheet.item("sword").damage, 12);
        sheet.drag(start, start + QPoint(30, 0));
        sheet.release(start + QPoint(30, 0));
        QVERIFY(sheet.item("sword").damage > 12);
        QCOMPARE(sheet.stack().count(), 1);
    }

    void aDragFromAnotherCellSelectsABlock()
    {
        Sheet sheet;
        sheet.drag(sheet.point(at("sword", "damage")), sheet.point(at("bow", "weight")));
        sheet.release(sheet.point(at("bow", "weight")));
        QCOMPARE(sheet.stack().count(), 0);
        QCOMPARE(Sheet::copy(), u"12\t3.5\n7\t1.25\n"_s);
        QCOMPARE(sheet.grid.currentCell(), at("sword", "damage").toStdString());
    }

    void shiftWithArrowsGrowsAndShrinksTheSelection()
    {
        Sheet sheet;
        sheet.click(at("sword", "damage"));
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Right, Qt::Key_Up})
            Bench::key(key, Qt::ShiftModifier);
        QCOMPARE(Sheet::copy(), u"12\t3.5\n7\t1.25\n"_s);
    }

    void aContainerIsTypedAsValueText()
    {
        Sheet sheet;
        QCOMPARE(sheet.text(at("sword", "tags")), u"steel, melee"_s);
        sheet.click(at("apple", "tags"));
        Bench::type(u"(red,ripe)"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(sheet.item("apple").tags, (std::vector<std::string>{"red", "ripe"}));
    }

    void whatIsNotSetIsEmptyAndTypingSetsIt()
    {
        Sheet sheet;
        QCOMPARE(sheet.text(at("bow", "level")), u""_s);
        sheet.click(at("bow", "level"));
        Bench::type(u"0"_s);
        Bench::key(Qt::Key_Up);
        Bench::key(Qt::Key_Delete);
        QCOMPARE(sheet.item("bow").level, std::optional(0));
        QVERIFY(!sheet.item("sword").level);
    }

    void aConditionHidesCellsAndNeverTheirColumn()
    {
        Sheet sheet;
        std::swap(sheet.shop.accounts[0], sheet.shop.accounts[1]);
        sheet.showShop("accounts");
        QCOMPARE(sheet.text(u"[0].days"_s), u""_s);
        QCOMPARE(sheet.text(u"[1].days"_s), u"5"_s);
    }

    void aHostsWidgetLivesInTheCellsInView()
    {
        Sheet sheet;
        sheet.shop.shelf.resize(500);
        sheet.grid.editors().addForProperty(
            *typeOf<Item>().findProperty("damage"), [](EditorCell& cell) {
                cell.addWidget([](const EditorContext& context) {
                    auto* box = new QSpinBox;
                    box->setValue(context.handle().value<int>().value_or(0));
                    connect(box, &QSpinBox::valueChanged, box,
                            [context](int value) { context.handle().setValue(value); });
                    return box;
                });
            });
        sheet.showShop("shelf");
        QTRY_VERIFY(sheet.grid.findChild<QSpinBox*>());
        QVERIFY(sheet.grid.findChildren<QSpinBox*>().size() < 40);
        QTest::keyClick(sheet.grid.findChild<QSpinBox*>(), Qt::Key_Up);
        QCOMPARE(sheet.shop.shelf[0].damage, 13);
    }

    void typingSurvivesARefreshAndDiesWithItsRow()
    {
        Sheet sheet;
        sheet.click(at("bow", "damage"));
        Bench::type(u"4"_s);
        sheet.items.removeRow("sword");
        sheet.grid.refresh();
        Bench::type(u"2"_s);
        QCOMPARE(Bench::field()->text(), u"42"_s);
        sheet.items.removeRow("bow");
        sheet.grid.refresh();
        QVERIFY(!Bench::field());
        QCOMPARE(sheet.item("apple").damage, 0);
        QCOMPARE(sheet.stack().count(), 0);
    }

    void aReadOnlyTableRefusesEveryEdit()
    {
        for (const bool isByHost : {true, false}) {
            Sheet sheet;
            sheet.showShop(isByHost ? "shelf" : "sold");
            sheet.grid.setReadOnly(isByHost);
            sheet.select(u"[0].damage"_s, u"[1].damage"_s);
            QCOMPARE(Sheet::copy(), u"12\n7\n"_s);
            Bench::type(u"5"_s);
            Bench::key(Qt::Key_Delete);
            Sheet::paste(u"1"_s);
            QVERIFY(!sheet.grid.fillDown() && !sheet.grid.addRow());
            QVERIFY(!sheet.grid.duplicateRows() && !sheet.grid.removeRows());
            QVERIFY(!sheet.panel.handle("damage").setValue(3));
            QVERIFY(sheet.panel.handle("damage").isReadOnly());
            QCOMPARE(sheet.stack().count(), 0);
        }
    }
};

IQ_TEST_CLASS(CellInputTest);

#include "cellinputtest.moc"
