#include "hosts.h"
#include "support/session.h"

#include <inspeqt/json.h>
#include <inspeqt/listing.h>

#include <thread>

#ifdef __SANITIZE_ADDRESS__
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
#elif defined(__GLIBC__)
#include <malloc.h>
#endif

using namespace inspeqt;
using support::Session;

class BagTest : public QObject
{
    Q_OBJECT

    struct Unit
    {
        explicit Unit(int health = 10)
            : hp(health)
        {
            bag.add<int>(
                "hp", [this] { return hp; }, [this](int v) { hp = v; },
                "Category = Stats, ClampMax = 50");
            bag.add<std::string>("id", [this] { return id; });
        }

        int hp;
        std::string id = "u1";
        PropertyBag bag{"Unit"};
    };

    static std::optional<std::size_t> heapInUse()
    {
#ifdef __SANITIZE_ADDRESS__
        return __sanitizer_get_current_allocated_bytes();
#elif defined(__GLIBC__)
        return mallinfo2().uordblks + mallinfo2().hblkhd;
#else
        return std::nullopt;
#endif
    }

    static void fill(PropertyBag& bag, const std::string& prefix, int count)
    {
        for (int i = 0; i < count; ++i)
            bag.addValue(prefix + std::to_string(i), i, "ClampMin = -5");
    }

private Q_SLOTS:
    void editsGoThroughTheClosuresWithClampsAndUndo()
    {
        Unit unit;
        Session s(unit.bag.target());
        IQ_COMPARE_TEXT(s[""].text(), "(hp=10,id=\"u1\")");
        IQ_COMPARE_TEXT(s["hp"].property()->category(), "Stats");
        IQ_COMPARE_TEXT(s["id"].property()->category(), "Unit");
        IQ_VERIFY_OK(s["hp"].setValue(80));
        QCOMPARE(unit.hp, 50);
        QCOMPARE(s["id"].setText("u2").kind(), Result::Kind::ReadOnly);
        IQ_VERIFY_OK(s.undo());
        QCOMPARE(unit.hp, 10);
        IQ_VERIFY_OK(s.redo());
        QCOMPARE(unit.hp, 50);
        IQ_VERIFY_OK(s[""].setText("(hp=7)"));
        QCOMPARE(unit.hp, 7);
    }

    void aSetterMayRefuse()
    {
        PropertyBag bag;
        int even = 0;
        bag.add<int>(
            "even", [&] { return even; },
            [&](int v) {
                if (v % 2 != 0)
                    return Result::failure("it must be even");
                even = v;
                return Result();
            });
        Session s(bag.target());
        IQ_VERIFY_FAILS(s["even"].setValue(3), "even: it must be even");
        IQ_VERIFY_FAILS(bag.setValue("even", 5), "even: it must be even");
        IQ_VERIFY_FAILS(bag.setValue("even", 2.0), "it takes int, not double");
        QVERIFY(s.records.empty());
        IQ_VERIFY_OK(bag.setValue("even", 4));
        QCOMPARE(even, 4);
    }

    void aHeldValueHasAValidatorAndAChangeHook()
    {
        PropertyBag bag;
        std::vector<int> seen;
        bag.addValue("even", 0);
        bag.setValidator<int>("even", [](int v) { return v % 2 == 0 ? "" : "it must be even"; });
        bag.setOnChanged("even", [&] { seen.push_back(*bag.find<int>("even")); });
        Session s(bag.target());
        IQ_VERIFY_FAILS(s["even"].setValue(3), "even: it must be even");
        IQ_VERIFY_OK(s["even"].setValue(4));
        IQ_VERIFY_OK(s.undo());
        QCOMPARE(seen, (std::vector{4, 0}));
        IQ_VERIFY_FAILS(bag.setValidator<double>("even", [](double) { return true; }),
                        "it takes int");

        Draft draft(bag.target());
        IQ_VERIFY_OK(Session(draft.target())["even"].setValue(5));
        IQ_VERIFY_FAILS(draft.apply(), "it must be even");
        QCOMPARE(seen.size(), 2U);
    }

    void aWrongDescriptionChangesNothing()
    {
        struct Unknown
        {
        };
        Unit unit;
        IQ_VERIFY_FAILS(unit.bag.addValue("hp", 1, "ClampMax = lots"),
                        "hp: ClampMax takes a number");
        IQ_VERIFY_FAILS(unit.bag.addValue("", 1), "needs a name");
        IQ_VERIFY_FAILS(unit.bag.addValue("odd", Unknown()), "is not reflected");
        IQ_VERIFY_FAILS(unit.bag.setSpecifier("hp", "ClampMin", "60"), "is above ClampMax");
        IQ_VERIFY_FAILS(unit.bag.setSpecifiers("mana", ""), "no such property");
        QCOMPARE(unit.bag.names(), (std::vector<std::string>{"hp", "id"}));
        IQ_COMPARE_TEXT(unit.bag.specifiers("hp").value("ClampMax"), "50");
        QVERIFY(!unit.bag.specifiers("hp").contains("ClampMin"));
    }

    void namesAndSpecifiersMayBeAnyText()
    {
        PropertyBag bag;
        bag.addValue("max. speed [m/s]", 2.5);
        IQ_VERIFY_OK(bag.setSpecifier("max. speed [m/s]", "DisplayName", "a \"b\", \\c é"));
        const PropertyHandle speed = Session(bag.target())[""].member("max. speed [m/s]");
        IQ_COMPARE_TEXT(speed.property()->displayName(), "a \"b\", \\c é");
        IQ_VERIFY_OK(Session(bag.target())[speed.path()].setValue(3));
        QCOMPARE(*bag.find<double>("max. speed [m/s]"), 3.0);
    }

    void heldValuesAreEditedInPlace()
    {
        PropertyBag bag;
        bag.addValue("route", std::vector<hosts::Spot>{{1, 2}, {3, 4}});
        bag.addValue("note", "new");
        Session s(bag.target());
        IQ_VERIFY_OK(s["route[1].x"].setValue(9));
        IQ_VERIFY_OK(s["route"].remove(0));
        IQ_COMPARE_TEXT(bag.value("route").text(), "((x=9,y=4))");
        IQ_VERIFY_OK(s.undo());
        IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(s[""].text(), "(route=((x=1,y=2),(x=3,y=4)),note=\"new\")");
    }

    void handlesFollowAddingRemovingAndNewSpecifiers()
    {
        Unit unit;
        Session s(unit.bag.target());
        const PropertyHandle mana = s["mana"];
        QVERIFY(!mana.isValid());
        unit.bag.addValue("mana", 3);
        IQ_VERIFY_OK(mana.setValue(70));
        unit.bag.setSpecifier("mana", "ClampMax", "20");
        IQ_VERIFY_OK(mana.setValue(60));
        QCOMPARE(mana.value<int>(), 20);
        unit.bag.move("mana", 0);
        IQ_COMPARE_TEXT(s[""].text(), "(mana=20,hp=10,id=\"u1\")");
        IQ_VERIFY_OK(s.undo());
        QCOMPARE(mana.value<int>(), 70);
        unit.bag.remove("mana");
        QCOMPARE(s.undo().kind(), Result::Kind::Conflict);
    }

    void undoDoesNotWriteToANamesakeOfAnotherType()
    {
        PropertyBag bag;
        bag.addValue("size", 1);
        Session s(bag.target());
        IQ_VERIFY_OK(s["size"].setValue(2));
        bag.addValue("size", "large");
        QCOMPARE(s.undo().kind(), Result::Kind::Conflict);
        IQ_COMPARE_TEXT(s["size"].text(), "large");
    }

    void aSetterMayChangeTheBagAndUndoBringsBackWhatItRemoved()
    {
        PropertyBag bag;
        bool isLit = true;
        bag.add<bool>(
            "lit", [&] { return isLit; },
            [&](bool v) {
                isLit = v;
                if (v)
                    bag.addValue("power", 1);
                else
                    bag.remove("power");
            });
        bag.addValue("power", 60);
        Session s(bag.target());
        IQ_VERIFY_OK(s["lit"].setValue(false));
        QVERIFY(!bag.contains("power"));
        IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(s[""].text(), "(lit=true,power=60)");
        IQ_VERIFY_OK(s.redo());
        IQ_COMPARE_TEXT(s[""].text(), "(lit=false)");
    }

    void newSpecifiersFromASetterAreNoChangeToUndo()
    {
        PropertyBag bag;
        int limit = 5;
        bag.add<int>(
            "limit", [&] { return limit; },
            [&](int v) {
                limit = v;
                bag.setSpecifier("count", "ClampMax", std::to_string(v));
            });
        bag.addValue("count", 1);
        Session s(bag.target());
        IQ_VERIFY_OK(s["limit"].setValue(9));
        bag.setValue("count", 2);
        IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(s[""].text(), "(limit=5,count=2)");
    }

    void theTargetGoesWithTheBag()
    {
        auto unit = std::make_unique<Unit>();
        Session s(unit->bag.target());
        const Target borrowed = Target::borrow(unit->bag);
        IQ_VERIFY_OK(s["hp"].setValue(1));
        PropertyBag moved = std::move(unit->bag);
        QVERIFY(moved.target() == s.session.targets().front());
        QCOMPARE(s["hp"].value<int>(), 1);
        moved = PropertyBag();
        unit.reset();
        QVERIFY(!borrowed.isAlive());
        QCOMPARE(s["hp"].setValue(2).kind(), Result::Kind::ObjectGone);
        QVERIFY(s.records.front().isObsolete());
    }

    void aSetterMayDestroyItsBag()
    {
        auto bag = std::make_unique<PropertyBag>();
        int reads = 0;
        bag->add<int>("fuse", [&] { return reads += bag ? 0 : 1; }, [&](int) { bag.reset(); });
        Session s(bag->target());
        s["fuse"].setValue(1);
        QCOMPARE(reads, 0);
        QVERIFY(s.session.targets().empty());
    }

    void aCopyIsCutOffFromTheHost()
    {
        Unit unit;
        PropertyBag copy = unit.bag;
        IQ_VERIFY_OK(Session(copy.target())["hp"].setValue(99));
        QCOMPARE(unit.hp, 10);
        IQ_COMPARE_TEXT(copy.value("hp").text(), "50");
        QVERIFY(Session(copy.target())["id"].isReadOnly());
        QVERIFY(Value::of(PropertyBag(unit.bag)) == Value::of(PropertyBag(unit.bag)));
        QVERIFY(Value::of(copy) != Value::of(PropertyBag(unit.bag)));
        QVERIFY(Value::of(PropertyBag()) != Value::of(copy));
    }

    void bagsNest()
    {
        Unit unit;
        PropertyBag* physics = unit.bag.addBag("physics");
        physics->addValue("mass", 2.0, "ClampMin = 1");
        physics->addBag("shape")->addValue("radius", 3);
        Session s(unit.bag.target());
        QCOMPARE(s["physics"].type(), &typeOf<PropertyBag>());
        QCOMPARE(s["physics"].contentType()->properties().size(), 2U);
        IQ_VERIFY_OK(s["physics.shape.radius"].setValue(4));
        IQ_VERIFY_OK(s["physics"].setText("(mass=0,shape=(radius=5))"));
        IQ_COMPARE_TEXT(s["physics"].text(), "(mass=1,shape=(radius=5))");
        physics->addValue("drag", 7);
        IQ_VERIFY_OK(s.undo());
        IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(s["physics"].text(), "(mass=2,shape=(radius=3),drag=7)");
        IQ_VERIFY_FAILS(s["physics"].setText("(spin=1)"), "has no property");
    }

    void bagsAreMembersAndElements()
    {
        hosts::Map map;
        map.layers.resize(2);
        map.layers[1].custom.addValue("depth", 4);
        map.objects.emplace_back("Chest").addValue("gold", 5);
        map.objects.emplace_back("Door").addValue("open", false);
        Session s(Target::borrow(map));
        const std::string first = s[""].text();
        IQ_VERIFY_OK(s["layers[1].custom.depth"].setValue(6));
        IQ_VERIFY_OK(s["layers"].duplicate(1));
        IQ_VERIFY_OK(s["objects"].duplicate(0));
        IQ_VERIFY_OK(s["objects[1].gold"].setValue(8));
        IQ_VERIFY_OK(s["objects"].move(2, 0));
        IQ_VERIFY_OK(s["objects"].remove(1));
        IQ_COMPARE_TEXT(s["objects"].text(), "((open=false),(gold=8))");
        IQ_COMPARE_TEXT(s["layers[2].custom"].text(), "(depth=6)");
        while (s.position > 0)
            IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(s[""].text(), first);
    }

    void undoKnowsABagInAnArrayWhosePropertiesHaveMoved()
    {
        hosts::Map map;
        for (const char* name : {"chest", "door"}) {
            PropertyBag& bag = map.objects.emplace_back();
            bag.addValue("old", true);
            bag.addValue("gold", 1);
            bag.addValue("name", name);
        }
        Session s(Target::borrow(map));
        IQ_VERIFY_OK(s["objects[0].gold"].setValue(5));
        map.objects[0].move("name", 0);
        map.objects[0].remove("old");
        IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(s["objects[0]"].text(), "(name=\"chest\",gold=1)");
        std::swap(map.objects[0], map.objects[1]);
        QCOMPARE(s.redo().kind(), Result::Kind::Conflict);
    }

    void aSelectionEditsEachBagByItsOwnSpecifiers()
    {
        Unit a(1);
        Unit b(2);
        b.bag.addValue("mana", 3);
        b.bag.setSpecifier("hp", "ClampMax", "20");
        Session s({a.bag.target(), b.bag.target()});
        QVERIFY(s["hp"].isMixed());
        QVERIFY(!s["mana"].isValid());
        IQ_VERIFY_OK(s["hp"].setValue(30));
        QCOMPARE(std::pair(a.hp, b.hp), std::pair(30, 20));
        IQ_VERIFY_OK(s.undo());
        QCOMPARE(std::pair(a.hp, b.hp), std::pair(1, 2));
        IQ_VERIFY_OK(s[""].status());
        IQ_VERIFY_OK(s[""].setText("(hp=4)"));
        QCOMPARE(std::pair(a.hp, b.hp), std::pair(4, 4));
    }

    void aBagThatIsAssignedObeysTheDestinationsSpecifiers()
    {
        Unit unit;
        PropertyBag source;
        source.addValue("hp", 500);
        Session s(unit.bag.target());
        IQ_VERIFY_OK(s[""].setValue(source));
        QCOMPARE(unit.hp, 50);
        source.setValue("hp", 1);
        source.addValue("mana", 1);
        IQ_VERIFY_FAILS(s[""].setValue(source), "mana");
        QCOMPARE(unit.hp, 50);
    }

    void defaults()
    {
        Unit unit;
        unit.bag.addValue("at", hosts::Spot{1, 2});
        unit.bag.addBag("more")->addValue("luck", 7);
        Session s(unit.bag.target());
        QVERIFY(!s["hp"].resetToDefault());
        QVERIFY(!s[""].differsFromDefault());
        unit.bag.setDefault("hp", 30);
        QVERIFY(s["hp"].differsFromDefault());
        IQ_VERIFY_OK(s["at"].setText("(5,6)"));
        IQ_VERIFY_OK(s["at.x"].resetToDefault());
        IQ_COMPARE_TEXT(s["at"].text(), "(x=1,y=6)");
        IQ_VERIFY_OK(s["more.luck"].setValue(0));
        QVERIFY(s["more"].differsFromDefault());
        IQ_VERIFY_OK(s[""].resetToDefault());
        IQ_COMPARE_TEXT(s[""].text(), "(hp=30,id=\"u1\",at=(x=1,y=2),more=(luck=7))");

        Unit prefab(44);
        prefab.bag.addValue("mana", 1);
        unit.bag.target().setDefaults(prefab.bag.target());
        IQ_VERIFY_OK(s["hp"].resetToDefault());
        QCOMPARE(unit.hp, 44);
        unit.hp = 1;
        IQ_VERIFY_OK(s[""].resetToDefault());
        QCOMPARE(unit.hp, 44);
    }

    void conditionsOptionsAndScripts()
    {
        Unit unit;
        unit.bag.addValue("revive", false, "EditCondition = \"hp == 0\"");
        unit.bag.addValue("team", "red");
        unit.bag.setOptions("team", [] { return std::vector<std::string>{"red", "blue"}; });
        unit.bag.addBag("loot")->addValue("coins", std::vector{1});
        Session s(unit.bag.target());
        QVERIFY(s["revive"].isReadOnly());
        QCOMPARE(s["team"].options(), (std::vector<std::string>{"red", "blue"}));
        IQ_VERIFY_OK(Script("arrayAdd(loot.coins, hp); hp -= 10; revive = true").run(s.session));
        IQ_COMPARE_TEXT(s["loot.coins"].text(), "(1,10)");
        QCOMPARE(s["revive"].value<bool>(), true);
        IQ_VERIFY_OK(s.undo());
        QCOMPARE(unit.hp, 10);
        IQ_COMPARE_TEXT(s["loot.coins"].text(), "(1)");
    }

    void jsonSavesAndLoadsThePropertiesThatTheBagHas()
    {
        Unit unit;
        unit.bag.addBag("more")->addValue("luck", 7);
        const std::string saved = toJson(unit.bag.target());
        unit.hp = 1;
        unit.bag.find<PropertyBag>("more")->setValue("luck", 0);
        IQ_VERIFY_OK(Session::strictly(fromJson(saved, unit.bag.target())));
        IQ_COMPARE_TEXT(Session(unit.bag.target())[""].text(), "(hp=10,id=\"u1\",more=(luck=7))");

        const Result loaded = fromJson("{\"hp\": 3, \"mana\": 2}", &unit.bag);
        QCOMPARE(unit.hp, 3);
        QCOMPARE(loaded.warningDetails().size(), 1U);
        IQ_COMPARE_TEXT(loaded.warningDetails().front().path, "mana");
    }

    void aSecretInANestedBagStaysOutOfListingsAndMessages()
    {
        hosts::Layer layer;
        layer.custom.addBag("login")->addValue("pin", 4711, "PasswordField");
        std::string listed;
        IQ_VERIFY_OK(appendListing(listed, Target::borrow(layer)));
        QVERIFY2(listed.find("custom.login.pin") != std::string::npos, listed.c_str());
        QVERIFY(listed.find("4711") == std::string::npos);
        Session s(Target::borrow(layer));
        for (const Result& refused :
             {s["custom.login.pin"].setText("x0815"), s["custom"].setText("(login=(pin=x0815))"),
              fromJson("{\"custom\":{\"login\":{\"pin\":\"x0815\"}}}", &layer)}) {
            QVERIFY(!refused);
            QVERIFY2(refused.message().find("0815") == std::string::npos,
                     refused.message().c_str());
        }
    }

    void messagesQuoteTheirTextWhereNoBagHasASecret()
    {
        hosts::Layer layer;
        layer.custom.addBag("login")->addValue("pin", 4711);
        Session s(Target::borrow(layer));
        IQ_VERIFY_FAILS(s["custom"].setText("x0815"), "x0815");
        const Script mistyped("custom.login.pin = x0815");
        IQ_VERIFY_FAILS(mistyped.run(s.session), "x0815");
        layer.custom.find<PropertyBag>("login")->setSpecifier("pin", "PasswordField");
        for (const Result& refused :
             {s["custom"].setText("x0815"), Result(mistyped.run(s.session))})
            QVERIFY2(!refused && refused.message().find("0815") == std::string::npos,
                     refused.message().c_str());
        const MaskedRun sum = runMasked(Script("custom.login.pin + 1"), s[""]);
        QVERIFY(sum.result && sum.isSourceSecret);
        QVERIFY(sum.result.text().find("471") == std::string::npos);
    }

    void aDraftWritesOnlyWhenItIsApplied()
    {
        Unit unit;
        unit.bag.addBag("more")->addValue("luck", 7);
        Draft draft(unit.bag.target());
        Session s(draft.target());
        IQ_VERIFY_OK(s["hp"].setValue(20));
        IQ_VERIFY_OK(s["more.luck"].setValue(8));
        QCOMPARE(unit.hp, 10);
        unit.bag.addValue("mana", 1);
        IQ_VERIFY_OK(draft.apply());
        IQ_COMPARE_TEXT(Session(unit.bag.target())[""].text(),
                        "(hp=20,id=\"u1\",more=(luck=8),mana=1)");
    }

    void aDraftOfAStructHasItsBagsAndFollowsTheirProperties()
    {
        hosts::Map map;
        int depth = 1;
        map.layers.emplace_back().custom.add<int>(
            "depth", [&] { return depth; }, [&](int v) { depth = v; });
        map.objects.emplace_back().addValue("gold", 5);
        Draft draft(Target::borrow(map));
        Session s(draft.target());
        IQ_VERIFY_OK(s["objects"].remove(0));
        IQ_VERIFY_OK(draft.revert());
        IQ_COMPARE_TEXT(s["objects"].text(), "((gold=5))");
        IQ_VERIFY_OK(s["layers[0].custom.depth"].setValue(2));
        QCOMPARE(depth, 1);
        map.layers[0].custom.addValue("tint", 3);
        IQ_VERIFY_OK(draft.pull());
        IQ_COMPARE_TEXT(s["layers[0].custom"].text(), "(depth=2,tint=3)");
        QCOMPARE(draft.changedPaths(), std::vector<std::string>{"layers[0].custom.depth"});
        IQ_VERIFY_OK(s["objects"].duplicate(0));
        IQ_VERIFY_OK(s["objects[1].gold"].setValue(6));
        IQ_VERIFY_OK(draft.apply());
        QCOMPARE(depth, 2);
        IQ_COMPARE_TEXT(Session(Target::borrow(map))["objects"].text(), "((gold=5),(gold=6))");

        IQ_VERIFY_OK(s["layers[0].custom.tint"].setValue(4));
        map.layers[0].custom.remove("tint");
        QCOMPARE(draft.apply().kind(), Result::Kind::Conflict);
    }

    void aBagIsAPartOfAGroup()
    {
        Unit unit;
        hosts::Spot spot;
        Session s(Target::group({{"unit", unit.bag.target()}, {"spot", Target::borrow(spot)}}));
        IQ_VERIFY_OK(s["unit.hp"].setValue(3));
        unit.bag.addValue("mana", 1);
        IQ_VERIFY_OK(s["unit.mana"].setValue(2));
        IQ_VERIFY_OK(s.undo());
        IQ_VERIFY_OK(s.undo());
        QCOMPARE(unit.hp, 10);
    }

    void anUndoRecordOutlivesItsDescriptions()
    {
        Unit unit;
        unit.bag.addValue("route", std::vector{1, 2});
        Session s(unit.bag.target());
        IQ_VERIFY_OK(s[""].setText("(hp=4,route=(1,3))"));
        for (int i = 0; i < 300; ++i) {
            unit.bag.setSpecifier("hp", "ToolTip", std::to_string(i));
            unit.bag.setSpecifier("route", "ToolTip", std::to_string(i));
            QVERIFY(s["hp"].isValid());
        }
        IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(s[""].text(), "(hp=10,id=\"u1\",route=(1,2))");
    }

    void threadsShareDescriptions()
    {
        std::atomic<int> wrong = 0;
        const auto work = [&] {
            for (int i = 0; i < 300; ++i) {
                PropertyBag bag("Shared");
                fill(bag, 'p' + std::to_string(i % 40) + '_', 20);
                wrong += Session(bag.target())[bag.names().back()].text() == "19" ? 0 : 1;
            }
        };
        std::thread other(work);
        work();
        other.join();
        QCOMPARE(wrong, 0);
    }

    void bagsThatAreDroppedLeaveLittle()
    {
        if (!heapInUse())
            QSKIP("The heap cannot be measured here");
        const auto use = [](int count, const std::string& prefix) {
            std::vector<PropertyBag> bags;
            for (int i = 0; i < count; ++i) {
                const std::string name = prefix + std::to_string(i) + '_';
                fill(bags.emplace_back(name), name, 30);
                Session s(bags.back().target());
                IQ_VERIFY_OK(s[name + '3'].setValue(-1));
            }
        };
        use(1, "first");
        const std::size_t before = *heapInUse();
        use(2000, "bag");
        const std::size_t after = *heapInUse();
        QVERIFY2(after < before + 2'000'000, std::to_string(after - before).c_str());
    }
};

IQ_TEST_CLASS(BagTest);
#include "bagtest.moc"
