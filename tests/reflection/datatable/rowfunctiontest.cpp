#include "support/tablechecks.h"

#include <inspeqt/script.h>

using namespace inspeqt;
using namespace armoury;

namespace {

RunResult run(const Editor& edit, std::string source)
{
    std::replace(source.begin(), source.end(), '\'', '"');
    return Script(source).run(edit.session);
}

} // namespace

class RowFunctionTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void functionsAreCalledFromCppByName()
    {
        DataTable table(typeOf<Item>());
        IQ_VERIFY_OK(callFunction(nullptr, "addRow", table, "sword", itemWith(12)));
        IQ_VERIFY_OK(callFunction(nullptr, "addRow", table, "club"));
        IQ_VERIFY_OK(callFunction(nullptr, "addRow", table, "bow"));
        IQ_VERIFY_OK(callFunction(nullptr, "renameRow", table, "sword", "blade"));
        IQ_VERIFY_OK(callFunction(nullptr, "removeRow", table, "club"));
        IQ_COMPARE_TEXT(
            joined(callFunction<std::vector<std::string>>(nullptr, "getRowNames", table).value()),
            "blade bow");
        Item item;
        QVERIFY(callFunction<bool>(nullptr, "findRow", table, "blade", item).value());
        QCOMPARE(item.damage, 12);
        QVERIFY(!callFunction<bool>(nullptr, "findRow", table, "sword", item).value());
        std::vector<Item> rows;
        IQ_VERIFY_OK(callFunction(nullptr, "getRowList", table, rows));
        QCOMPARE(rows.size(), 2U);
    }

    void aScriptIsOneUndoStep()
    {
        const auto shop = std::make_shared<Shop>();
        shop->items.addRow("sword", itemWith(12));
        shop->items.addRow("club");
        const Editor edit(shop);
        const RunResult result =
            run(edit,
                "addRow(items, 'axe', Item{damage = 500}); renameRow(items, 'sword', 'blade');"
                "removeRow(items, 'club'); findRow(items, 'blade', draft); getRowList(items, list);"
                "addRow(anything, 'fire', spell); findRow(items, 'axe').damage");
        IQ_VERIFY_OK(result);
        IQ_COMPARE_TEXT(result.text(), "100");
        IQ_COMPARE_TEXT(run(edit, "getRowNames(items)").text(), "(\"blade\",\"axe\")");
        IQ_COMPARE_TEXT(run(edit, "getRowList(items)[0].damage").text(), "12");
        QCOMPARE(shop->draft.damage, 12);
        QCOMPARE(shop->list.size(), 2U);
        QVERIFY(shop->anything.findRow<Spell>("fire"));

        QCOMPARE(edit.records.size(), 1U);
        IQ_VERIFY_OK(edit.undoAll());
        IQ_COMPARE_TEXT(joined(shop->items.getRowNames()), "sword club");
        QCOMPARE(shop->anything.rowCount(), 0U);
        QVERIFY(shop->list.empty());
    }

    void aRefusalNamesTheRowOrBothTypesAndChangesNothing()
    {
        const auto shop = std::make_shared<Shop>();
        shop->items.addRow("sword");
        const Editor edit(shop);
        IQ_VERIFY_FAILS(run(edit, "addRow(items, 'axe'); addRow(items, 'sword', draft)"),
                        "already has a row \"sword\"");
        IQ_VERIFY_FAILS(run(edit, "addRow(items, 'fire', spell)"),
                        "armoury::Spell, but the table's rows are of type armoury::Item");
        IQ_VERIFY_FAILS(run(edit, "findRow(items, 'sword', spell)"),
                        "armoury::Item, not armoury::Spell");
        IQ_VERIFY_FAILS(run(edit, "findRow(items, 'axe')"), "no row \"axe\"");
        IQ_VERIFY_FAILS(run(edit, "removeRow(anything, 'axe')"), "no row \"axe\"");
        IQ_VERIFY_FAILS(run(edit, "renameRow(items, 'axe', 'bow')"), "no row \"axe\"");
        IQ_VERIFY_FAILS(run(edit, "getRowNames(draft)"),
                        "expected a DataTable, found armoury::Item");
        IQ_VERIFY_FAILS(run(edit, "addRow(list, 'axe')"), "expected a DataTable");
        IQ_COMPARE_TEXT(joined(shop->items.getRowNames()), "sword");
        QVERIFY(edit.records.empty());
    }

    void aDocumentsTableIsThis()
    {
        const Sheet sheet("---,Price,Code\na,1.50,007\nb,2,008\n");
        IQ_VERIFY_OK(run(sheet.edit,
                         "renameRow(this, 'a', 'c'); addRow(this, 'd', findRow(this, 'c'));"
                         "removeRow(this, 'b'); this['d'].Price = 4"));
        IQ_COMPARE_TEXT(sheet.document.toText(), "---,Price,Code\nc,1.50,007\nd,4,007\n");
    }
};

IQ_TEST_CLASS(RowFunctionTest);
#include "rowfunctiontest.moc"
