#include "support/tablechecks.h"

#include <inspeqt/json.h>
#include <inspeqt/runtimetype.h>

#include <random>

using namespace inspeqt;
using namespace armoury;

namespace {

void addWeapons(DataTable& table)
{
    table.addRow("sword", itemWith(12));
    table.addRow("axe", itemWith(15));
    table.addRow("bow", itemWith(7));
}

DataTable weapons()
{
    DataTable table(typeOf<Item>());
    addWeapons(table);
    return table;
}

} // namespace

class DataTableTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void rowsKeepTheirOrder()
    {
        DataTable table = weapons();
        IQ_VERIFY_OK(table.renameRow("axe", "hatchet"));
        IQ_VERIFY_OK(table.moveRow("bow", 0));
        IQ_COMPARE_TEXT(joined(table.getRowNames()), "bow sword hatchet");
        QCOMPARE(table.findRow<Item>("hatchet")->damage, 15);
        QVERIFY(!table.findRow("axe"));
        IQ_VERIFY_OK(table.removeRow("sword"));
        std::vector<Item> rows;
        IQ_VERIFY_OK(table.getRowList(rows));
        QCOMPARE(rows.size(), 2U);
        QCOMPARE(rows[0].damage, 7);
        QCOMPARE(rows[1].damage, 15);
    }

    void refusalsNameTheRowOrBothTypes()
    {
        DataTable table = weapons();
        IQ_VERIFY_FAILS(table.addRow("axe", Item()), "already has a row \"axe\"");
        IQ_VERIFY_FAILS(table.addRow("", Item()), "needs a name");
        IQ_VERIFY_FAILS(table.addRow("fire", Spell()),
                        "armoury::Spell, but the table's rows are of type armoury::Item");
        IQ_VERIFY_FAILS(table.removeRow("club"), "no row \"club\"");
        IQ_VERIFY_FAILS(table.renameRow("axe", "bow"), "already has a row \"bow\"");
        IQ_VERIFY_FAILS(table.moveRow("axe", 3), "has 3 rows");
        Spell spell;
        IQ_VERIFY_FAILS(table.findRow("axe", spell), "armoury::Item, not armoury::Spell");
        std::vector<Spell> spells(1);
        IQ_VERIFY_FAILS(table.getRowList(spells), "armoury::Item, not armoury::Spell");
        QCOMPARE(spells.size(), 1U);
        QVERIFY(!table.findRow<Spell>("axe"));
        IQ_COMPARE_TEXT(joined(table.getRowNames()), "sword axe bow");
        IQ_VERIFY_FAILS(DataTable(typeOf<int>()).addRow("one"), "not a reflected struct");
    }

    void aMissingRowIsNotFound()
    {
        DataTable table = weapons();
        Item item;
        QCOMPARE(table.removeRow("club").kind(), Result::Kind::NotFound);
        QCOMPARE(table.findRow("club", item).kind(), Result::Kind::NotFound);
        QCOMPARE(DataTable().findRow("club", item).kind(), Result::Kind::NotFound);
        QCOMPARE(table.moveRow("axe", 3).kind(), Result::Kind::NotFound);
        QCOMPARE(table.renameRow("axe", "bow").kind(), Result::Kind::Duplicate);
    }

    void tableWithNoTypeTakesThatOfItsFirstRow()
    {
        DataTable table;
        IQ_VERIFY_FAILS(table.addRow("fire"), "no row type");
        IQ_VERIFY_OK(table.addRow("fire", Spell{9}));
        QCOMPARE(table.rowType(), &typeOf<Spell>());
    }

    void rowsMayBeOfARunTimeStruct()
    {
        RuntimeStructBuilder builder("Perk");
        builder.field<int>("Max HP").defaultText("5");
        IQ_VERIFY_OK(builder.build());
        DataTable table(builder.type());
        IQ_VERIFY_OK(table.addRow("tough", Value(builder.type())));
        IQ_COMPARE_TEXT(Editor(table.target())["[\"tough\"][\"Max HP\"]"].text(), "5");
    }

    void copyIsDeepAndAMoveKeepsTargets()
    {
        DataTable table = weapons();
        const Editor edit(table.target());
        DataTable copy = table;
        copy.findRow<Item>("axe")->damage = 1;
        auto moved = std::make_unique<DataTable>(std::move(table));
        IQ_COMPARE_TEXT(edit["[\"axe\"].damage"].text(), "15");
        moved.reset();
        QVERIFY(!edit["[\"axe\"].damage"].isValid());
    }

    void everyRowOperationIsUndoneInPlace()
    {
        DataTable table = weapons();
        const Item* axe = table.findRow<Item>("axe");
        const Editor edit(table.target());
        const PropertyHandle rows = edit[""];
        const std::string before = rows.text();
        IQ_VERIFY_OK(edit["[\"sword\"].damage"].setValue(500));
        IQ_VERIFY_OK(rows.duplicate(0));
        IQ_VERIFY_OK(rows.duplicate(1));
        IQ_VERIFY_OK(rows.removeKey("axe"));
        IQ_VERIFY_OK(rows.renameKey("sword", "blade"));
        IQ_VERIFY_OK(rows.append());
        IQ_VERIFY_OK(rows.insert(1));
        IQ_VERIFY_OK(rows.move(4, 0));
        IQ_COMPARE_TEXT(joined(rows.keys()), "bow blade NewRow_2 sword_2 sword_3 NewRow");
        QCOMPARE(table.findRow<Item>("sword_3")->damage, 100);
        const std::string after = rows.text();

        IQ_VERIFY_OK(edit.undoAll());
        IQ_COMPARE_TEXT(rows.text(), before);
        QCOMPARE(table.findRow<Item>("axe"), axe);
        IQ_VERIFY_OK(edit.redoAll());
        IQ_COMPARE_TEXT(rows.text(), after);
    }

    void clearingAndReorderingByTextAreUndone()
    {
        DataTable table = weapons();
        const Editor edit(table.target());
        IQ_VERIFY_OK(edit[""].setText("((bow,()),(sword,()),(axe,()))"));
        IQ_COMPARE_TEXT(joined(table.getRowNames()), "bow sword axe");
        IQ_VERIFY_OK(edit[""].setText("((axe,()),(bow,()))"));
        IQ_VERIFY_OK(edit[""].clear());
        QCOMPARE(table.rowCount(), 0U);
        IQ_VERIFY_OK(edit.undoAll());
        IQ_COMPARE_TEXT(joined(table.getRowNames()), "sword axe bow");
        QCOMPARE(table.findRow<Item>("sword")->damage, 12);
    }

    void handlesRefuseEmptyAndTakenNames()
    {
        DataTable table = weapons();
        const Editor edit(table.target());
        IQ_VERIFY_FAILS(edit[""].insertKey("axe"), "already has a row \"axe\"");
        IQ_VERIFY_FAILS(edit[""].renameKey("axe", " "), "needs a name");
        IQ_VERIFY_FAILS(edit[""].insertKey(""), "needs a name");
        IQ_VERIFY_FAILS(edit["[\"club\"].damage"].status(), "[\"club\"]: ");
        QVERIFY(edit.records.empty());
    }

    void rowTargetFollowsItsRow()
    {
        DataTable table = weapons();
        const Target axe = table.rowTarget("axe");
        const Editor edit(table.target());
        IQ_VERIFY_OK(edit[""].renameKey("axe", "hatchet"));
        IQ_VERIFY_OK(Editor(axe)["damage"].setValue(3));
        QCOMPARE(table.findRow<Item>("hatchet")->damage, 3);
        IQ_VERIFY_OK(edit[""].removeKey("hatchet"));
        QVERIFY(!axe.isAlive());
        IQ_VERIFY_OK(edit.undoAll());
        QCOMPARE(axe.object().as<Item>(), table.findRow<Item>("axe"));
    }

    void manyRowsAgreeWithAPlainList()
    {
        DataTable table(typeOf<Spell>());
        std::vector<std::string> names;
        std::mt19937 random(1);
        for (int step = 0; step < 5000; ++step) {
            const auto any = [&] { return static_cast<std::ptrdiff_t>(random() % names.size()); };
            if (step < 1500 || step % 5 == 0) {
                QVERIFY(table.addRow(names.emplace_back(std::to_string(step))));
                continue;
            }
            const auto from = names.begin() + any() / 2;
            const std::string name = std::move(*from);
            QCOMPARE(table.rowIndex(name), static_cast<std::size_t>(from - names.begin()));
            names.erase(from);
            if (step % 5 < 3) {
                QVERIFY(table.removeRow(name));
            } else {
                const std::ptrdiff_t to = any();
                names.insert(names.begin() + to, name);
                QVERIFY(table.moveRow(name, static_cast<std::size_t>(to)));
            }
        }
        QCOMPARE(table.getRowNames(), names);
    }

    void tableIsAPropertyThatIsEditedAndSaved()
    {
        Shop shop;
        addWeapons(shop.items);
        shop.anything.addRow("fire", Spell{9});
        const Editor edit(Target::borrow(shop));
        IQ_VERIFY_OK(edit["items[\"axe\"].damage"].setValue(20));
        IQ_VERIFY_OK(edit["items"].removeKey("sword"));
        IQ_VERIFY_OK(edit["items"].move(1, 0));
        IQ_VERIFY_OK(edit["special"].setText("axe"));

        Shop loaded;
        IQ_VERIFY_OK(fromJson(toJson(shop), loaded));
        IQ_COMPARE_TEXT(joined(loaded.items.getRowNames()), "bow axe");
        QCOMPARE(loaded.anything.findRow<Spell>("fire")->power, 9);
        QCOMPARE(loaded.special.row<Item>(), loaded.items.findRow<Item>("axe"));
        QCOMPARE(loaded.special.row<Item>()->damage, 20);

        IQ_VERIFY_OK(edit.undoAll());
        IQ_COMPARE_TEXT(joined(shop.items.getRowNames()), "sword axe bow");
        Target::forget(shop);
    }

    void valueTextOfATablePropertyReadsBack()
    {
        Shop shop;
        Shop other;
        addWeapons(shop.items);
        const Editor edit(Target::borrow(other));
        IQ_VERIFY_OK(edit["items"].setText(Editor(Target::borrow(shop))["items"].text()));
        IQ_COMPARE_TEXT(joined(other.items.getRowNames()), "sword axe bow");
        IQ_VERIFY_OK(edit["items"].resetToDefault());
        QCOMPARE(other.items.rowCount(), 0U);
        QCOMPARE(other.items.rowType(), &typeOf<Item>());
    }

    void rowHandleOffersTheRowNamesAndKeepsItsTable()
    {
        Shop shop;
        addWeapons(shop.items);
        const Editor edit(Target::borrow(shop));
        const PropertyHandle special = edit["special"];
        QVERIFY(special.metadata().contains("GetOptions"));
        IQ_COMPARE_TEXT(joined(special.options()), "sword axe bow");
        IQ_VERIFY_OK(special.setText("bow"));
        QCOMPARE(shop.special.row<Item>()->damage, 7);
        IQ_VERIFY_OK(special.resetToDefault());
        QVERIFY(!shop.special.row());
        IQ_COMPARE_TEXT(joined(special.options()), "sword axe bow");
        IQ_VERIFY_OK(edit.undoAll());
        IQ_VERIFY_OK(shop.items.removeRow("axe"));
        IQ_COMPARE_TEXT(joined(special.options()), "sword bow");
    }

    void rowHandleOutlivesItsTable()
    {
        const DataTableRowHandle handle(weapons(), "axe");
        QVERIFY(!handle.row());
        IQ_COMPARE_TEXT(handle.rowName(), "axe");
    }
};

IQ_TEST_CLASS(DataTableTest);
#include "datatabletest.moc"
