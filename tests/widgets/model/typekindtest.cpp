#include "support/bench.h"

#include <inspeqt/datatable.h>
#include <inspeqt/instancedstruct.h>
#include <inspeqt/runtimetype.h>
#include <inspeqt/wrapper.h>

using namespace inspeqt;

namespace {

struct Ticket
{
    std::uint32_t number = 0;
};

struct Weapon
{
    int damage = 1;
};

struct Kit
{
    InstancedStruct effect;
    DataTableRowHandle weapon;
    Ticket ticket;
};

} // namespace

/// The rows of instanced structs, row handles and wrappers.
class TypeKindTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        for (int i = 0; i < 300; ++i) {
            RuntimeStructBuilder effect("spells::Spell" + std::to_string(i));
            effect.field("cost", typeOf<int>()).defaultText(std::to_string(i));
            QVERIFY(effect.registerType());
        }
        for (const char* name : {"fire::Bolt", "ice::Bolt"})
            QVERIFY(RuntimeStructBuilder(name).registerType());
        QVERIFY(registerWrapper<Ticket>("Ticket", &Ticket::number,
                                        [](std::uint32_t number) { return Ticket{number}; }));
        TypeBuilder<Weapon> weapon("KitWeapon");
        weapon.field("damage", &Weapon::damage);
        QVERIFY(weapon.registerType());
        TypeBuilder<Kit> kit("Kit");
        kit.field("effect", &Kit::effect);
        kit.field("weapon", &Kit::weapon);
        kit.field("ticket", &Kit::ticket);
        QVERIFY(kit.registerType());
    }

    void aStructIsFoundAmongManyByTyping()
    {
        Kit kit;
        Bench bench(kit);
        QVERIFY(bench.panel.editProperty("effect"));
        QVERIFY(Bench::choices().size() > 300);
        QVERIFY(std::ranges::is_sorted(Bench::choices().mid(1)));
        QVERIFY(Bench::choices().contains(u"Bolt (ice::Bolt)"_s));
        Bench::type(u"spell271"_s);
        QCOMPARE(Bench::choices().size(), 1);
        Bench::key(Qt::Key_Return);
        QCOMPARE(bench.text("effect.cost"), u"271"_s);
        bench.stack().undo();
        QCOMPARE(bench.text("effect"), u"None"_s);
    }

    void aRowHandleListsTheTablesRowsAndNone()
    {
        DataTable table(typeOf<Weapon>());
        QVERIFY(table.addRow("sword") && table.addRow("axe"));
        Kit kit;
        kit.weapon = DataTableRowHandle(table, "sword");
        Bench bench(kit);
        QVERIFY(bench.panel.editProperty("weapon"));
        QCOMPARE(Bench::choices(), QStringList({u"None"_s, u"sword"_s, u"axe"_s}));
        Bench::clickChoice(u"axe"_s);
        QCOMPARE(kit.weapon.rowName(), "axe");
        QVERIFY(bench.panel.editProperty("weapon"));
        Bench::clickChoice(u"None"_s);
        QCOMPARE(kit.weapon.rowName(), "");
    }

    void aWrapperIsEditedAsWhatItWraps()
    {
        Kit kit;
        Bench bench(kit);
        bench.enter("ticket", u"6*7"_s);
        QCOMPARE(kit.ticket.number, 42U);
        QVERIFY(!bench.panel.model()->hasChildren(bench.row("ticket")));
    }
};

IQ_TEST_CLASS(TypeKindTest);

#include "typekindtest.moc"
