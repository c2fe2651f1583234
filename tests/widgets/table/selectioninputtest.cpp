#include "support/types/inputsubjects.h"
#include "widgets/table/sheet.h"

#include <inspeqt/draft.h>

using namespace inspeqt;
using namespace goods;

namespace {

void enter(const QString& text)
{
    Bench::type(text);
    Bench::key(Qt::Key_Return);
}

} // namespace

class SelectionInputTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aFactorChangesEachSelectedCellInOneStep()
    {
        Sheet sheet;
        sheet.select(at("sword", "damage"), at("bow", "weight"));
        enter(u"*=2"_s);
        QCOMPARE(sheet.item("sword").damage, 24);
        QCOMPARE(sheet.item("bow").damage, 14);
        QCOMPARE(sheet.item("bow").weight, 2.5);
        QCOMPARE(sheet.item("apple").weight, 0.1);
        QCOMPARE(sheet.stack().count(), 1);
    }

    void theCurrentCellsOwnTextGoesToTheOthers()
    {
        Sheet sheet;
        sheet.click(at("sword", "damage"));
        sheet.click(at("bow", "damage"), Qt::ControlModifier);
        enter(u"7"_s);
        QCOMPARE(sheet.item("sword").damage, 7);
    }

    void aFieldThatIsOnlyOpenedChangesNoCell()
    {
        Sheet sheet;
        sheet.select(at("sword", "damage"), at("apple", "damage"));
        Bench::key(Qt::Key_F2);
        Bench::key(Qt::Key_Return);
        QCOMPARE(sheet.stack().count(), 0);
    }

    void listsBoxesAndAxesGoToTheSelectionToo()
    {
        Sheet sheet;
        sheet.select(at("sword", "rarity"), at("apple", "rarity"));
        enter(u"Epic"_s);
        QCOMPARE(sheet.item("apple").rarity, Rarity::Epic);
        sheet.click(sheet.point(at("sword", "stacks"), 0.9));
        sheet.click(sheet.point(at("apple", "stacks"), 0.9), Qt::ShiftModifier);
        Bench::key(Qt::Key_Space);
        QVERIFY(sheet.item("bow").stacks && sheet.item("apple").stacks);
        sheet.select(at("sword", "grip"), at("bow", "grip"));
        enter(u"+=1"_s);
        QCOMPARE(sheet.item("bow").grip.x, 1.0F);
        QCOMPARE(sheet.stack().count(), 3);
    }

    void cellsOfAnotherKindAreLeftAndCounted()
    {
        Sheet sheet;
        sheet.select(at("sword", "damage"), at("bow", "title"));
        enter(u"*=2"_s);
        QCOMPARE(sheet.item("bow").damage, 14);
        QCOMPARE(sheet.item("bow").title, "Short bow");
        QVERIFY2(sheet.status().contains(u"2 of the selected"_s), qPrintable(sheet.status()));
    }

    void aFactorLeavesEmptyCellsEmpty()
    {
        Sheet sheet;
        sheet.select(at("bow", "level"), at("sword", "level"));
        enter(u"*=2"_s);
        QCOMPARE(sheet.item("sword").level, 8);
        QVERIFY(!sheet.item("bow").level);
    }

    void oneRefusalChangesNoCell()
    {
        Sheet sheet;
        sheet.select(at("sword", "weight"), at("bow", "damage"));
        enter(u"2.5"_s);
        QCOMPARE(sheet.item("sword").weight, 3.5);
        QVERIFY2(sheet.status().contains(u".damage"_s), qPrintable(sheet.status()));
    }

    void aNewRowStaysCurrentOnceItIsNamed()
    {
        Sheet sheet;
        sheet.clickHeader(u"Name"_s);
        sheet.clickButton(u"Add Row"_s);
        enter(u"axe"_s);
        IQ_COMPARE_TEXT(sheet.grid.currentCell(), "[\"axe\"]");
        IQ_VERIFY_OK(sheet.panel.handle("damage").setValue(5));
        QCOMPARE(sheet.item("axe").damage, 5);
    }

    void aSearchDoesNotTakeTheRowInUse()
    {
        Sheet sheet;
        sheet.grid.setSearchText(u"long"_s);
        QTRY_VERIFY(!sheet.grid.isSearching());
        sheet.click(at("sword", "title"));
        Bench::type(u"Axe"_s);
        Bench::key(Qt::Key_Tab);
        sheet.grid.refresh();
        QTRY_VERIFY(!sheet.grid.isSearching());
        enter(u"9"_s);
        QCOMPARE(sheet.item("sword").damage, 9);
    }

    void aPinInThePanelFollowsItsElement()
    {
        Sheet sheet;
        sheet.click(at("sword"));
        sheet.panel.addFavorite("tags[0]");
        IQ_VERIFY_OK(sheet.panel.handle("tags").move(0, 1));
        QVERIFY(sheet.panel.isFavorite("tags[1]"));
    }

    void aCellTakesByPasteWhatItTakesByTyping()
    {
        Sheet sheet;
        sheet.select(at("sword", "tint"), at("bow", "tint"));
        Sheet::paste(u"#00FF00\nblue"_s);
        QCOMPARE(sheet.item("sword").tint.g, 1.0F);
        QCOMPARE(sheet.item("bow").tint.b, 1.0F);
        sheet.click(at("bow", "weight"));
        Sheet::paste(u"500 g"_s);
        QCOMPARE(sheet.item("bow").weight, 0.5);
    }

    void aColorIsTheSameInAColumnOfAnotherType()
    {
        std::vector<input::Paints> rows(2);
        rows[0].bytes = {255, 0, 0, 255};
        rows[1].reals = {0, 0.2F, 1, 1};
        Sheet sheet;
        sheet.window.setLocale(QLocale(QLocale::German));
        IQ_VERIFY_OK(sheet.grid.setTable(&rows));
        for (const auto& [from, to] :
             {std::pair("[0].bytes", "[0].reals"), {"[1].reals", "[1].bytes"}}) {
            QVERIFY(sheet.grid.showCell(from));
            IQ_VERIFY_OK(sheet.grid.copy());
            QVERIFY(sheet.grid.showCell(to));
            IQ_VERIFY_OK(sheet.grid.paste());
        }
        QCOMPARE(rows[0].reals, input::Reals({1, 0, 0, 1}));
        QCOMPARE(rows[1].bytes, input::Bytes({0, 51, 255, 255}));
    }

    void aCellTakesOnlyWhatItsListOffers()
    {
        std::vector<input::Address> rows(1);
        Sheet sheet;
        IQ_VERIFY_OK(sheet.grid.setTable(&rows));
        sheet.click(u"[0].city"_s);
        for (const QString& text : {u"Oslo"_s, u"Paris\tCount"_s, u"Paris\t9"_s}) {
            Sheet::paste(text);
            QCOMPARE(sheet.stack().count(), 0);
        }
    }

    void aListThatOffersNothingEmptyIsClearedToItsDefault()
    {
        std::vector<input::Address> rows = {{"France", "Oslo"}};
        Sheet sheet;
        IQ_VERIFY_OK(sheet.grid.setTable(&rows));
        sheet.click(u"[0].city"_s);
        Bench::key(Qt::Key_Delete);
        QCOMPARE(rows[0].city, "Paris");
    }

    void textThatAwaitsCorrectionHoldsBackADraft()
    {
        std::vector<Item> rows(2);
        Draft draft(Target::borrow(rows));
        Sheet sheet;
        IQ_VERIFY_OK(sheet.grid.setTable(draft.target()));
        sheet.click(u"[0].damage"_s);
        Bench::type(u"12o"_s);
        sheet.click(u"[1].damage"_s);
        QVERIFY(!sheet.grid.commitPendingEdit());
        QVERIFY(!draft.apply());
        QCOMPARE(Bench::field()->text(), u"12o"_s);
    }
};

IQ_TEST_CLASS(SelectionInputTest);

#include "selectioninputtest.moc"
