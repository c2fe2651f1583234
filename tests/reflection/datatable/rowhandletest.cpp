#include "reflection/datatable/quests.h"
#include "support/tablechecks.h"

#include <inspeqt/json.h>
#include <inspeqt/script.h>

using namespace inspeqt;
using namespace quests;
using armoury::Editor;
using armoury::joined;

class RowHandleTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void init() { resetPrizes(); }

    void everyHandleFollowsARename()
    {
        const DataTableRowHandle early(prizes(), "map");
        IQ_VERIFY_OK(prizes().addRow("map", Prize{3}));
        const std::vector copies(2, early);
        const DataTableRowHandle other(prizes(), "gem");
        IQ_VERIFY_OK(prizes().renameRow("map", "chart"));
        IQ_COMPARE_TEXT(early.rowName(), "chart");
        QCOMPARE(copies[1].row<Prize>()->worth, 3);
        QVERIFY(early == DataTableRowHandle(prizes(), "chart"));
        IQ_COMPARE_TEXT(other.rowName(), "gem");
    }

    void aHandleFollowsUndoAndRedo()
    {
        const DataTableRowHandle handle(prizes(), "gold");
        const Editor edit(prizes().target());
        IQ_VERIFY_OK(edit[""].renameKey("gold", "coin"));
        IQ_VERIFY_OK(Script("renameRow(this, \"coin\", \"cash\")").run(edit.session));
        IQ_COMPARE_TEXT(handle.rowName(), "cash");
        IQ_VERIFY_OK(edit.undoAll());
        IQ_COMPARE_TEXT(handle.rowName(), "gold");
        IQ_VERIFY_OK(edit.redoAll());
        IQ_COMPARE_TEXT(handle.rowName(), "cash");
    }

    void aHandleFollowsTheUndoOfAButtonThatRenames()
    {
        Quest quest;
        IQ_VERIFY_OK(quest.chapters.addRow("one"));
        const DataTableRowHandle handle(quest.chapters, "one");
        const Editor edit(Target::borrow(quest));
        IQ_VERIFY_OK(callInEditor(edit[""], *editorFunctions(edit[""]).at(0)));
        IQ_COMPARE_TEXT(handle.rowName(), "opening");
        IQ_VERIFY_OK(edit.undoAll());
        IQ_COMPARE_TEXT(handle.rowName(), "one");
        IQ_VERIFY_OK(edit.redoAll());
        IQ_COMPARE_TEXT(handle.rowName(), "opening");
    }

    void handlesStayWithRowsThatSwapNames()
    {
        const DataTableRowHandle gold(prizes(), "gold");
        const DataTableRowHandle gem(prizes(), "gem");
        QVERIFY(prizes().renameRow("gold", "spare") && prizes().renameRow("gem", "gold")
                && prizes().renameRow("spare", "gem"));
        QCOMPARE(gold.row<Prize>()->worth, 10);
        QCOMPARE(gem.row<Prize>()->worth, 50);
    }

    void undoTakesNoHandleAwayFromARemovedRow()
    {
        const DataTableRowHandle gold(prizes(), "gold");
        const DataTableRowHandle gem(prizes(), "gem");
        const Editor edit(prizes().target());
        IQ_VERIFY_OK(edit[""].removeKey("gold"));
        IQ_VERIFY_OK(edit[""].renameKey("gem", "gold"));
        IQ_VERIFY_OK(edit[""].renameKey("gold", "ruby"));
        IQ_VERIFY_OK(edit[""].renameKey("ruby", "gem"));
        IQ_VERIFY_OK(edit.undoAll());
        IQ_COMPARE_TEXT(gold.rowName(), "gold");
        IQ_COMPARE_TEXT(gem.rowName(), "gem");
    }

    void undoGivesAHandleItsRowUnderTheNewName()
    {
        Quest quest;
        quest.prize.setRowName("gold");
        const Editor edit(Target::borrow(quest));
        IQ_VERIFY_OK(edit["prize"].setText("gem"));
        IQ_VERIFY_OK(prizes().renameRow("gold", "coin"));
        IQ_VERIFY_OK(edit.undoAll());
        IQ_COMPARE_TEXT(quest.prize.rowName(), "coin");
    }

    void aLoadNamesEachHandleThatLeadsNowhere()
    {
        Quest quest;
        const Result loaded = fromJson(
            "{\"prize\": \"gold\", \"extras\": [\"\", \"gem\"], \"stages\": {\"cave\": {\"prize\": "
            "\"rope\"}}, \"ending\": {\"prize\": \"crown\"}, \"chapters\": {\"$type\": "
            "\"DataTable<quests::Stage>\", \"$value\": {\"one\": {\"prize\": \"key\"}}}}",
            &quest);
        IQ_VERIFY_OK(loaded);
        IQ_COMPARE_TEXT(joined(loaded.warnings(), "\n"),
                        "extras[1]: the handle has no table in which to find the row \"gem\"\n"
                        "stages[\"cave\"].prize: the table has no row \"rope\"\n"
                        "ending.prize: the table has no row \"crown\"\n"
                        "chapters[\"one\"].prize: the table has no row \"key\"");
        IQ_COMPARE_TEXT(quest.extras.at(1).rowName(), "gem");
    }

    void aTableFileHasAProblemWhileAHandleLeadsNowhere()
    {
        const armoury::Sheet sheet("---,prize\none,gold\ntwo,rope\n", &typeOf<Stage>());
        IQ_COMPARE_TEXT(sheet.problems(), "[\"two\"].prize: the table has no row \"rope\"");
        IQ_VERIFY_OK(prizes().addRow("rope"));
        IQ_COMPARE_TEXT(sheet.problems(), "");
    }
};

IQ_TEST_CLASS(RowHandleTest);
#include "rowhandletest.moc"
