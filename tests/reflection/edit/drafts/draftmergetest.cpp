#include "support/history.h"
#include "support/types/workshop.h"

#include <inspeqt/draft.h>
#include <inspeqt/script.h>

using namespace core;
using namespace inspeqt;
using workshop::Modem;
using workshop::Shelf;
using workshop::Tool;

namespace {

PropertyHandle at(const Draft& draft, std::string_view path)
{
    return EditSession({draft.target()}).handle(path);
}

/// As "1awl10": the read-only, the editable and the unreflected member.
std::string toolsOf(const Shelf& shelf)
{
    std::string text;
    for (const Tool& tool : shelf.tools)
        text += std::to_string(tool.id) + tool.name + std::to_string(tool.socket) + ' ';
    return text;
}

std::string rowsOf(DataTable& table)
{
    std::string text;
    for (const std::string& name : EditSession({table.target()}).handle("").keys())
        text += name;
    return text;
}

} // namespace

class DraftMergeTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void elementsStayWholeWhenOneIsRemoved()
    {
        Shelf shelf;
        Draft draft(Target::borrow(shelf));
        IQ_VERIFY_OK(at(draft, "tools").remove(0));
        IQ_VERIFY_OK(at(draft, "tools[1].name").setText("axe"));
        shelf.tools[1].wear = 7;
        UndoRecord record;
        IQ_VERIFY_OK(draft.apply(&record));
        IQ_COMPARE_TEXT(toolsOf(shelf), "2bit20 3axe30 ");
        QCOMPARE(shelf.tools[0].wear, 7);
        IQ_VERIFY_OK(record.undo());
        IQ_COMPARE_TEXT(toolsOf(shelf), "1awl10 2bit20 3saw30 ");
    }

    void elementsStayWholeWhenTheyMove()
    {
        Shelf shelf;
        Draft draft(Target::borrow(shelf));
        IQ_VERIFY_OK(at(draft, "tools").move(0, 2));
        IQ_VERIFY_OK(draft.apply());
        IQ_COMPARE_TEXT(toolsOf(shelf), "2bit20 3saw30 1awl10 ");
        IQ_VERIFY_OK(at(draft, "tools").insert(1));
        IQ_VERIFY_OK(draft.apply());
        IQ_COMPARE_TEXT(toolsOf(shelf), "2bit20 00 3saw30 1awl10 ");
        QVERIFY(!draft.isChanged());
    }

    void elementsThatAreGivenEachOthersValuesStayInPlace()
    {
        Shelf shelf;
        shelf.tools = {{0, "awl", 0, 10}, {0, "bit", 0, 20}};
        Draft draft(Target::borrow(shelf));
        IQ_VERIFY_OK(at(draft, "tools[0].name").setText("bit"));
        IQ_VERIFY_OK(at(draft, "tools[1].name").setText("awl"));
        IQ_VERIFY_OK(draft.apply());
        IQ_COMPARE_TEXT(toolsOf(shelf), "0bit10 0awl20 ");
    }

    void whatAButtonDidToAReadOnlyMemberIsApplied()
    {
        Shelf shelf;
        Draft draft(Target::borrow(shelf));
        IQ_VERIFY_OK(callInEditor(at(draft, ""), *editorFunctions(at(draft, "")).at(0)));
        QCOMPARE(shelf.seed, 0);
        IQ_VERIFY_OK(draft.apply());
        QCOMPARE(shelf.seed, 1);
    }

    void whatHooksDeriveIsLeftToTheSources()
    {
        Modem modem;
        modem.hasLine = true;
        Draft draft(Target::borrow(modem));
        IQ_VERIFY_OK(at(draft, "number").setValue(5));
        IQ_VERIFY_OK(draft.apply());
        QCOMPARE(modem.number, 5);
        IQ_COMPARE_TEXT(modem.state, "online");
    }

    void aMemberThatAProviderUnlocksIsApplied()
    {
        Modem modem;
        Target target = Target::borrow(modem);
        target.setMetadataProvider(
            [](const MetadataQuery&) { return Metadata({{"ReadOnly", "false"}}); });
        Draft draft(target);
        IQ_VERIFY_OK(at(draft, "state").setText("busy"));
        IQ_VERIFY_OK(draft.apply());
        IQ_COMPARE_TEXT(modem.state, "busy");
    }

    void whatCannotBeWrittenIsNoChange()
    {
        Modem modem;
        const Draft draft(Target::borrow(modem));
        QVERIFY(!draft.isChanged());
        QVERIFY(!draft.isChanged("serial"));
    }

    void aTableKeepsTheOrderThatTheSourceGaveIt()
    {
        Shelf shelf;
        for (const char* name : {"a", "b", "c"})
            IQ_VERIFY_OK(shelf.stock.addRow(name, Tool()));
        Draft draft(Target::borrow(shelf));
        IQ_VERIFY_OK(at(draft, "stock[\"b\"].wear").setValue(3));
        QCOMPARE(shelf.stock.findRow<Tool>("b")->wear, 0);
        IQ_VERIFY_OK(History(shelf)["stock"].move(2, 0));
        IQ_VERIFY_OK(draft.pull());
        QCOMPARE(draft.changedPaths(), std::vector<std::string>{"stock[\"b\"].wear"});
        IQ_VERIFY_OK(at(draft, "stock").insertKey("d"));
        IQ_VERIFY_OK(History(shelf)["stock"].move(1, 0));
        IQ_VERIFY_OK(draft.apply());
        IQ_COMPARE_TEXT(rowsOf(shelf.stock), "acbd");
        QCOMPARE(shelf.stock.findRow<Tool>("b")->wear, 3);
    }

    void anInstancedStructIsEditedAndReplaced()
    {
        Shelf shelf;
        shelf.spare = InstancedStruct::of(Tool{4, "peg", 0, 40});
        Draft draft(Target::borrow(shelf));
        IQ_VERIFY_OK(at(draft, "spare.wear").setValue(2));
        IQ_VERIFY_OK(draft.apply());
        QVERIFY(shelf.spare.as<Tool>()->wear == 2 && shelf.spare.as<Tool>()->socket == 40);
        IQ_VERIFY_OK(at(draft, "spare").setContentType(&typeOf<workshop::Span>()));
        UndoRecord record;
        IQ_VERIFY_OK(draft.apply(&record));
        QVERIFY(shelf.spare.as<workshop::Span>());
        IQ_VERIFY_OK(record.undo());
        QCOMPARE(shelf.spare.as<Tool>()->socket, 40);
    }
};

IQ_TEST_CLASS(DraftMergeTest);

#include "draftmergetest.moc"
