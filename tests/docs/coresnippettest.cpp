// The manual's code that needs Inspeqt::Reflection alone.

#include "subjects.h"
#include "support/testsuite.h"

#include <inspeqt/datatable.h>
#include <inspeqt/reflection.h>

#include <mutex>
#include <sstream>

using namespace inspeqt;

namespace {

template <class T>
struct Range
{
    T span() const { return high - low; }
    void setSpan(T length) { high = low + length; }

    T low = 0;
    T high = 1;
};

class EntityId
{
public:
    explicit EntityId(std::uint32_t number)
        : m_number(number)
    {
    }
    std::uint32_t number() const { return m_number; }

private:
    std::uint32_t m_number;
};

struct Tally
{
    int add(int amount) { return total += amount; }

    int total = 0;
};

double mix(double a, double b, double t)
{
    return a + (b - a) * t;
}

/// Registers a type on loading, as a plugin's static constructors do.
struct Library
{
    void load() { result = RuntimeStructBuilder("Windmill").registerType(); }

    Result result;
};

} // namespace

class CoreSnippetTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void annotationsActAsTheManualSays()
    {
        Plate plate;
        Shadow shadow;
        Turret turret;
        Weapon weapon;
        const PropertyHandle area = EditSession({Target::borrow(plate)}).handle("area");
        QCOMPARE(area.value<float>(), 6.0f);
        QVERIFY(area.isReadOnly());

        const PropertyHandle bias = EditSession({Target::borrow(shadow)}).handle("shadowBias");
        QVERIFY(bias.isReadOnly());
        shadow.falloff = Falloff::Quadratic;
        QVERIFY(!bias.isReadOnly());

        const PropertyHandle rate = EditSession({Target::borrow(turret)}).handle("FireRate");
        QVERIFY(rate.isReadOnly());
        turret.bAutomatic = true;
        IQ_VERIFY_OK(rate.setValue(0));
        QCOMPARE(turret.FireRate, 1.0f);

        QCOMPARE(weapon.onHit.as<Burn>()->seconds, 3.0f);
        IQ_VERIFY_OK(EditSession({Target::borrow(weapon)}).handle("recentDamage").resize(2));
        QCOMPARE(weapon.recentDamage.count(), 2U);
    }

    void typesAndProperties()
    {
        Lamp lamp;
        std::ostringstream out;
        const Type& type = typeOf<Lamp>();
        for (const Property& property : type.propertiesIn("Light"))
            out << property.name() << ' '; // power cascades

        const Property* power = type.findProperty("power");
        float* field = power->containerPtrToValuePtr<float>(&lamp); // past any accessor
        float watts = 0;
        power->getValueInContainer(&lamp, watts); // through the getter
        power->setValueInContainer(&lamp, 60.0f); // through the setter
        IQ_COMPARE_TEXT(out.str(), "power cascades ");
        QCOMPARE(field, &lamp.power);
        QCOMPARE(watts, 40.0f);
        QCOMPARE(lamp.power, 60.0f);

        ScriptArrayHelper cascades(*type.findProperty("cascades"), &lamp); // through accessors
        cascades.resize(4);
        ScriptArrayHelper::fromValue(&lamp.cascades).addValue(); // in place
        QCOMPARE(lamp.cascades.size(), 5U);
    }

    void typeBuilder()
    {
        TypeBuilder<Range<float>> range("FloatRange");
        range.field("low", &Range<float>::low, "ClampMin = 0");
        range.property("span", &Range<float>::span).setter(&Range<float>::setSpan);
        Result result = range.registerType();
        IQ_VERIFY_OK(result);
        Range<float> value;
        IQ_VERIFY_OK(EditSession({Target::borrow(value)}).handle("").setText("(low=2,span=5)"));
        QCOMPARE(value.high, 7.0f);
    }

    void wrapper()
    {
        const auto wrap = [](std::uint32_t number) { return EntityId(number); };
        Result result =
            registerWrapper<EntityId>("EntityId", &EntityId::number, wrap, "ClampMin = 1");
        IQ_VERIFY_OK(result);
        EntityId id(7);
        IQ_VERIFY_OK(EditSession({Target::borrow(id)}).handle("").setText("0"));
        QCOMPARE(id.number(), 1U);
    }

    void editSession()
    {
        Actor a;
        Actor b;
        std::vector<UndoRecord> history;
        EditSession session({Target::borrow(a), Target::borrow(b)});
        session.setUndoSink([&](const UndoRecord& record) { history.push_back(record); });

        session.handle("position.x").setValue(2.5f); // in both objects
        session.handle("points").move(3, 0);
        history.back().undo(); // takes the move back

        Result result = session.handle("lights[7].power").setValue(60);
        std::string message = result.message(); // lights[7]: the array has 3 elements
        QCOMPARE(a.position.x, 2.5f);
        QCOMPARE(b.position.x, 2.5f);
        QCOMPARE(b.points, Actor().points);
        IQ_COMPARE_TEXT(message, "lights[7]: the array has 3 elements");

        history.clear();
        PropertyHandle x = session.handle("position.x");
        x.setValue(3, EditPhase::Preview);
        x.setValue(4, EditPhase::Preview);
        x.commitPreview();
        QCOMPARE(a.position.x, 4.0f);
        QCOMPARE(history.size(), 1U);

        session.transact("Start Again", [&] {
            Result cleared = session.handle("points").clear();
            return cleared ? session.handle("position").resetToDefault() : cleared;
        });
        QVERIFY(a.points.empty());
        QCOMPARE(a.position.x, 0.0f);
        QCOMPARE(history.size(), 2U);
    }

    void script()
    {
        Lamp lamp;
        const EditSession session({Target::borrow(lamp)});
        const Script script("power = power * 2 + 1; arrayAdd(cascades, Falloff::Linear); power");
        RunResult result = script.run(session);
        std::string shown = result ? result.text() : result.message(); // 81
        IQ_COMPARE_TEXT(shown, "81");
        QCOMPARE(lamp.cascades.size(), 1U);
    }

    void calls()
    {
        Counter counter;
        CallResult<int> answer = callFunction<int>(&counter, "twice", 21); // answer.value() is 42

        const Function* split = typeOf<Counter>().findFunction("split");
        int tens = 0;
        int ones = 0;
        split->call(&counter, 42, tens, ones); // 4 and 2

        ParameterBlock block(*split); // a struct of the parameters, with their defaults
        block.set("value", 75);
        processEvent(&counter, *split, block.ref());
        const int* first = block.get("tens").as<int>(); // 7
        const bool* fits = block.returnValue().as<bool>();
        QCOMPARE(answer.value(), 42);
        QCOMPARE(tens, 4);
        QCOMPARE(ones, 2);
        QCOMPARE(*first, 7);
        QVERIFY(*fits);
        IQ_VERIFY_FAILS(callFunction(&counter, "twice", "21"),
                        "twice: value takes int, not std::string");
    }

    void functionsWithoutAnnotations()
    {
        TypeBuilder<Tally> tally("Tally");
        tally.function("add", &Tally::add, "CallInEditor").parameter("amount").defaultValue(1);
        tally.function("doubled", [](const Tally& self) { return self.total * 2; });
        Result type = tally.registerType();

        FunctionBuilder function("mix", &mix, "Pure");
        Result global = function.parameter("a").parameter("b").parameter("t").registerFunction();
        IQ_VERIFY_OK(type);
        IQ_VERIFY_OK(global);
        Tally object;
        const EditSession session({Target::borrow(object)});
        IQ_COMPARE_TEXT(Script("add(); mix(doubled(), 4, 0.5)").run(session).text(), "3");
    }

    void eventOverrides()
    {
        Unit knight;
        Unit squire;
        EventOverride armour(Target::borrow(knight), "hit", [](EventCall& call) {
            const int damage = call.argument<int>("damage");
            call.callDefault(damage / 2);
        });
        EventOverride everyone(typeOf<Unit>(), "hit", Script("hits += 1; callDefault()"));
        QCOMPARE(knight.hit(20), 90);
        QCOMPARE(squire.hit(20), 80);
        QCOMPARE(knight.hits, 0);
        QCOMPARE(squire.hits, 1);
    }

    void customThunk()
    {
        Actor actor;
        IQ_VERIFY_OK(Script("fill(points, 7, 3)").run(EditSession({Target::borrow(actor)})));
        QCOMPARE(actor.points, (std::vector{7, 7, 7}));
    }

    void dataTable()
    {
        DataTable items(typeOf<Item>());
        Result added = items.addRow("sword", Item{.damage = 12});
        Item* sword = items.findRow<Item>("sword"); // null for no such row, or another struct

        std::vector<Item> all;
        items.getRowList(all);
        IQ_VERIFY_OK(added);
        QCOMPARE(sword->damage, 12);
        QCOMPARE(all.size(), 1U);
        IQ_VERIFY_FAILS(items.addRow("sword"), "the table already has a row \"sword\"");

        EditSession session({items.target()});
        session.handle("[\"sword\"].damage").setValue(14);

        PropertyHandle rows = session.handle("");
        rows.insertKey("axe"); // append() and insert() choose a name: NewRow, NewRow_2
        rows.duplicate(0);     // sword_2, right after sword
        rows.renameKey("axe", "hatchet");
        rows.move(2, 0);
        rows.removeKey("sword"); // undo brings the same row back, in its place
        QCOMPARE(items.getRowNames(), (std::vector<std::string>{"hatchet", "sword_2"}));
        QCOMPARE(items.findRow<Item>("sword_2")->damage, 14);
        IQ_VERIFY_OK(rows.append());
        IQ_COMPARE_TEXT(items.rowName(2), "NewRow");
    }

    void tableAsAProperty()
    {
        Shop shop;
        QVERIFY(!shop.special.row<Item>());
        const Script script("addRow(items, 'sword', Item{damage = 15}); findRow(items, 'sword')");
        IQ_VERIFY_OK(script.run(EditSession({Target::borrow(shop)})));
        QCOMPARE(shop.special.row<Item>()->damage, 15);
    }

    void runTimeTypes()
    {
        const std::string typedByTheDesigner = "Mood, \"at first\"";
        RuntimeEnumBuilder temper("Temper");
        temper.enumerator("Calm", 0);
        temper.enumerator("Hostile", 1);
        Result built = temper.build();

        RuntimeStructBuilder guard("Guard");
        guard.base(typeOf<Actor>()); // compiled or not
        guard.field<int>("health", "ClampMin = 0, ClampMax = 100").defaultText("80");
        guard.field("temper", temper.type()).specifier("DisplayName", typedByTheDesigner);
        guard.field("escorts", arrayOf(guard.type()));
        Result registered = guard.registerType();

        Value object(guard.type());
        Target target = Target::borrow(object.ref()); // for a panel or a session
        IQ_VERIFY_OK(built);
        IQ_VERIFY_OK(registered);
        const EditSession session({target});
        IQ_VERIFY_OK(session.handle("escorts").append());
        QCOMPARE(session.handle("escorts[0].health").value<int>(), 80);
        QCOMPARE(session.handle("temper").property()->displayName(), typedByTheDesigner);
    }

    void plugins()
    {
        Library library;
        TypeModule plugin([&] { library.load(); });
        IQ_VERIFY_OK(library.result);
        plugin.unregisterTypes(); // gone from findType() and from pickers
        QVERIFY(!findType("Windmill"));
        const Result back = plugin.registerTypes(); // fails if another type has taken a name
        IQ_VERIFY_OK(back);
        QVERIFY(findType("Windmill"));
    }

    void objectsThatMove()
    {
        std::map<int, Lamp> lamps;
        const int id = 7;
        Target light = Target::resolve([&lamps, id]() -> Lamp* {
            const auto found = lamps.find(id);
            return found == lamps.end() ? nullptr : &found->second;
        });
        QVERIFY(!light.isAlive());
        lamps[id].power = 25;
        QCOMPARE(EditSession({light}).handle("power").value<float>(), 25.0f);
    }

    void entities()
    {
        Point point;
        Lamp lamp;
        const Target position = Target::borrow(point);
        const Target light = Target::borrow(lamp);
        const auto componentsOf = [&](int) { return std::vector<NamedTarget>{{"light", light}}; };
        const int id = 7;
        Target fixed = Target::group({{"position", position}, {"light", light}});
        Target changing = Target::group([=] { return componentsOf(id); });
        IQ_VERIFY_OK(EditSession({fixed}).handle("light.power").setValue(5));
        QCOMPARE(EditSession({changing}).handle("light.power").value<float>(), 5.0f);
    }

    void prefabs()
    {
        Lamp lamp;
        Lamp prefab;
        prefab.power = 75;
        Target instance = Target::borrow(lamp);
        instance.setDefaults(Target::borrow(prefab));
        IQ_VERIFY_OK(EditSession({instance}).handle("power").resetToDefault());
        QCOMPARE(lamp.power, 75.0f);
    }

    void guards()
    {
        struct Mutex
        {
            void lock() { ++locks; }
            void unlock() {}

            int locks = 0;
        } mutex;
        Lamp lamp;
        Target target = Target::borrow(lamp);
        target.setGuard(mutex);
        IQ_VERIFY_OK(EditSession({target}).handle("power").setValue(5));
        QVERIFY(std::exchange(mutex.locks, 0) > 0);

        target.setGuard([&](const auto& work) {
            std::scoped_lock lock(mutex);
            work();
        });
        IQ_VERIFY_OK(EditSession({target}).handle("power").setValue(6));
        QVERIFY(mutex.locks > 0);
    }

    void specifiersAtRunTime()
    {
        Motor motor;
        Target target = Target::borrow(motor);
        target.setMetadataProvider([&](const MetadataQuery& query) {
            if (query.path == "speed")
                return Metadata({{"ClampMax", std::to_string(motor.topSpeed)}, {"Units", "km/h"}});
            if (query.path == "port")
                return Metadata({{"Option", "COM1"}, {"Option", "COM4"}});
            return Metadata();
        });
        const EditSession session({target});
        IQ_VERIFY_OK(session.handle("speed").setValue(99));
        QCOMPARE(motor.speed, 30.0f);
        IQ_VERIFY_OK(session.handle("port").setValue("COM4"));
        QVERIFY(!session.handle("port").setValue("COM9"));
    }
};

IQ_TEST_CLASS(CoreSnippetTest);
#include "coresnippettest.moc"
