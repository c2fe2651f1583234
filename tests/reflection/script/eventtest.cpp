#include "reflection/script/bench.h"

using namespace inspeqt;
using namespace stage;

namespace {

EventOverride::Handler giving(int result)
{
    return [result](EventCall& call) { call.setResult(result); };
}

} // namespace

class EventTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void withNoOverrideTheImplementationRuns()
    {
        Lamp lamp;
        QCOMPARE(lamp.hit(3), 3);
        QCOMPARE(callFunction<int>(&lamp, "hit", 1).value(), 4);
        QCOMPARE(Torch().hit(3), -1);
    }

    void anOverrideMayCallTheDefault()
    {
        Lamp lamp;
        Lamp other;
        {
            const EventOverride armour(Target::borrow(lamp), "hit", [](EventCall& call) {
                call.callDefault(call.argument<int>("damage") / 2, "arrow");
                call.callDefault();
                call.setResult(*call.result().as<int>() * 10);
            });
            IQ_VERIFY_OK(armour.status());
            QCOMPARE(lamp.hit(4), 60);
            QCOMPARE(other.hit(4), 4);
            QVERIFY_THROWS_EXCEPTION(std::domain_error, lamp.hit(-4));
        }
        QCOMPARE(lamp.hit(1), 7);
    }

    void theNearestOverrideWins()
    {
        Lamp lamp;
        Torch torch;
        Torch chosen;
        const EventOverride own(Target::borrow(chosen), "hit", giving(1));
        const EventOverride derived(typeOf<Torch>(), "hit", giving(2));
        const EventOverride base(typeOf<Lamp>(), "hit", giving(3));
        EventOverride newer(typeOf<Lamp>(), "hit", giving(4));
        QCOMPARE(chosen.hit(0), 1);
        QCOMPARE(torch.hit(0), 2);
        QCOMPARE(lamp.hit(0), 4);
        newer.unbind();
        QCOMPARE(callFunction<int>(&lamp, "hit", 0).value(), 3);
        Target::forget(chosen);
        QCOMPARE(chosen.hit(0), 2);
    }

    void anOverrideMayUnbindItself()
    {
        Lamp lamp;
        EventOverride once;
        once = EventOverride(Target::borrow(lamp), "describe", [&once](EventCall& call) {
            once.unbind();
            call.outArgument<std::string>("text") = "once";
        });
        std::string text;
        lamp.describe(text);
        IQ_COMPARE_TEXT(text, "once");
        lamp.describe(text);
        IQ_COMPARE_TEXT(text, "desk");
    }

    void aScriptOverrideKnowsTheParametersAndObeysClamps()
    {
        Lamp lamp;
        const EventOverride hit(
            Target::borrow(lamp), "hit",
            Script("power += damage; callDefault(1, source + '!') + callDefault()"));
        QCOMPARE(lamp.hit(500), 502);
        QCOMPARE(lamp.power, 100.0F);
        const EventOverride describe(typeOf<Lamp>(), "describe",
                                     Script("callDefault(); text += '?'"));
        std::string text;
        lamp.describe(text);
        IQ_COMPARE_TEXT(text, "fall?");
    }

    void anOverrideThatFailsChangesNothingAndTellsItsCaller()
    {
        Lamp lamp;
        const EventOverride hit(Target::borrow(lamp), "hit", Script("big = 1; 1 / damage"));
        IQ_VERIFY_FAILS(callFunction(&lamp, "hit", 0), "hit: column 12: division by zero");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, lamp.hit(0));
        QCOMPARE(lamp.big, 0);

        std::string text;
        const EventOverride describe(Target::borrow(lamp), "describe", Script("count = 1"));
        IQ_VERIFY_FAILS(callFunction(&lamp, "describe", text), "const");
        const EventOverride wrong(Target::borrow(lamp), "hit",
                                  [](EventCall& call) { call.argument<float>("damage"); });
        IQ_VERIFY_FAILS(callFunction(&lamp, "hit", 1), "damage as float, but it is int");
    }

    void whatAnOverrideChangesJoinsTheScriptsUndoStep()
    {
        Bench bench;
        const EventOverride hit(typeOf<Lamp>(), "hit", Script("big = damage"));
        IQ_COMPARE_TEXT(bench.answer("count = hit(6)"), "6");
        QCOMPARE(bench.records.size(), 1U);
        IQ_VERIFY_OK(bench.records[0].undo());
        QCOMPARE(bench.lamp.big + bench.lamp.count, 0);
    }

    void endlessRecursionIsAnErrorWithItsColumn()
    {
        const Bench bench;
        const EventOverride hit(typeOf<Lamp>(), "hit", Script("count += 1; hit(damage)"));
        IQ_COMPARE_TEXT(bench.answer("1 + hit(1)"),
                        "column 5: hit: calls nest deeper than 64 levels");
        QCOMPARE(bench.lamp.count, 0);
    }

    void failuresOfCallsHaveTheirKinds()
    {
        using Kind = Result::Kind;
        Bench bench;
        const Type& type = typeOf<Lamp>();
        QCOMPARE(Script("1 +").status().kind(), Kind::InvalidText);
        QCOMPARE(bench.run("1 +").kind(), Kind::InvalidText);
        QCOMPARE(bench.run("launch()").kind(), Kind::NotFound);
        QCOMPARE(EventOverride(type, "hit", Script("1 +")).status().kind(), Kind::InvalidText);
        QCOMPARE(EventOverride(type, "launch", giving(0)).status().kind(), Kind::NotFound);
        QCOMPARE(ParameterBlock(lampFunction("hit")).set("speed", 1).kind(), Kind::NotFound);
        const EventOverride hit(type, "hit", Script("hit(damage)"));
        const ParameterBlock block(lampFunction("hit"));
        QCOMPARE(processEvent(ObjectRef(&bench.lamp), block.function(), block.ref()).kind(),
                 Kind::TooLarge);
    }

    void bindingSaysWhyItFails()
    {
        const Type& type = typeOf<Lamp>();
        IQ_VERIFY_FAILS(EventOverride(type, "launch", giving(0)).status(),
                        "no function \"launch\"");
        IQ_VERIFY_FAILS(EventOverride(type, "twice", giving(0)).status(), "not a NativeEvent");
        IQ_VERIFY_FAILS(EventOverride(type, "hit", Script("1 +")).status(), "column 4");
        IQ_VERIFY_FAILS(EventOverride(Target(), "hit", giving(0)).status(), "no object");
    }
};

IQ_TEST_CLASS(EventTest);
#include "eventtest.moc"
