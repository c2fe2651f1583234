#include "reflection/script/bench.h"

#include <inspeqt/typemodule.h>

using namespace inspeqt;
using namespace stage;

namespace {

struct Counter
{
    int add(int amount) noexcept { return total += amount; }
    int total = 0;
};

struct SplitParameters
{
    int value = 0;
    int tens = 0;
    int ones = 0;
    bool returnValue = true;
};

IQ_DEFINE_FUNCTION(execAddLength)
{
    IQ_GET_WILDCARD(array);
    IQ_GET_REF(int, before);
    IQ_FINISH;
    before = IQ_THIS(Counter)->total;
    IQ_RESULT(int) = IQ_THIS(Counter)->add(int(ScriptArrayHelper::fromValue(array).size()));
}

} // namespace

class CallTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aCallWithTheExactTypesChecksItsObjectAndCatches()
    {
        struct Gauge
        {
            int reading = 3;
        };
        struct Padding
        {
            double space = 0;
        };
        struct FineGauge : Padding, Gauge
        {
        };
        TypeBuilder<Gauge> gauge("CalledGauge");
        gauge.function("divide", [](Gauge& self, int by) {
            if (by == 0)
                throw std::domain_error("no such quotient");
            return self.reading /= by;
        });
        IQ_VERIFY_OK(gauge.registerType());
        TypeBuilder<FineGauge> fine("CalledFineGauge");
        fine.base<Gauge>();
        IQ_VERIFY_OK(fine.registerType());

        const Function& divide = *typeOf<Gauge>().findFunction("divide");
        Gauge plain{12};
        FineGauge derived;
        Counter stranger;
        QCOMPARE(divide.call<int>(&plain, 2).value(), 6);
        QCOMPARE(divide.call<int>(&derived, 3).value(), 1);
        IQ_VERIFY_FAILS(divide.call<int>(&plain, 0), "no such quotient");
        IQ_VERIFY_FAILS(divide.call<int>(&std::as_const(plain), 2), "const");
        IQ_VERIFY_FAILS(divide.call<int>(&stranger, 2), "CalledGauge");
        QVERIFY(!divide.call<int>(static_cast<Gauge*>(nullptr), 2));
        QCOMPARE(plain.reading, 6);
    }

    void aFunctionTellsOfItself()
    {
        const Function& twice = lampFunction("twice");
        IQ_COMPARE_TEXT(twice.category(), "Maths");
        IQ_COMPARE_TEXT(twice.metadata().value("ToolTip"), "Doubles it.");
        QCOMPARE(twice.returnType(), &typeOf<int>());
        QCOMPARE(typeOf<Torch>().findFunction("twice"), &twice);
        QVERIFY(!typeOf<Lamp>().findFunction("setSorted"));
        IQ_COMPARE_TEXT(lampFunction("mix").signature(),
                        "double mix(double a, double b = 0.5) const");
        IQ_COMPARE_TEXT(findFunction("mapKeys")->signature(),
                        "any mapKeys(map map, [array& keys])");

        const Function& split = lampFunction("split");
        const PropertyList parameters = split.parameters();
        QCOMPARE(parameters.size(), 3U);
        IQ_COMPARE_TEXT(parameters[1].name(), "tens");
        QVERIFY(parameters[1].type() == typeOf<int>());
        QVERIFY(split.isOut(parameters[1]) && !split.isOut(parameters[0]) && split.isConst());
    }

    void aTypedCallPassesAndReturns()
    {
        Torch lamp;
        QCOMPARE(callFunction<int>(&lamp, "twice", 21).value(), 42);
        QCOMPARE(callFunction<double>(&lamp, "twice", std::int64_t{4}).value(), 8.0);
        QCOMPARE(lampFunction("mix").call<double>(&std::as_const(lamp), 1).value(), 1.5);
        IQ_COMPARE_TEXT(callFunction<std::string>(nullptr, "Lamp::greet", "me").value(),
                        "hello me");
        IQ_COMPARE_TEXT(callFunction<Value>(&lamp, "square", 3).value().text(), "9");
        QCOMPARE(callFunction<int>(&lamp, "take", std::make_unique<Point>(Point{6, 0})).value(), 6);
        QCOMPARE(callFunction<int>(&lamp, "take", nullptr).value(), -1);
        int tens = 0;
        int ones = 0;
        IQ_VERIFY_OK(callFunction(&lamp, "split", 42, tens, ones));
        QCOMPARE(tens * 100 + ones, 402);
        lamp.points.resize(1);
        QCOMPARE(callFunction<Point*>(&lamp, "last").value(), lamp.points.data());
    }

    void aWrongCallNamesTheParameterOrTheCause()
    {
        Lamp lamp;
        Point point;
        const int fixed = 0;
        IQ_VERIFY_FAILS(callFunction(&lamp, "twice"), "twice: the argument value is missing");
        IQ_VERIFY_FAILS(callFunction(&lamp, "twice", 1, 2), "it takes 1 argument, not 2");
        IQ_VERIFY_FAILS(callFunction(&lamp, "twice", 1.0), "value takes int, not double");
        IQ_VERIFY_FAILS(callFunction(&lamp, "twice", nullptr), "value takes int, not None");
        IQ_VERIFY_FAILS(callFunction(&lamp, "setMode", 1), "next takes stage::Mode, not int");
        IQ_VERIFY_FAILS(callFunction(&lamp, "split", 1, fixed, fixed), "tens may be changed");
        IQ_VERIFY_FAILS(callFunction(&lamp, "flip", &std::as_const(point)), "point takes");
        IQ_VERIFY_FAILS(callFunction<std::string>(&lamp, "boost"),
                        "returns float, not std::string");
        IQ_VERIFY_FAILS(callFunction<int>(&lamp, "switchOff"), "it returns nothing");
        IQ_VERIFY_FAILS(callFunction(&std::as_const(lamp), "boost"), "const");
        IQ_VERIFY_FAILS(lampFunction("boost").call(&point), "stage::Lamp, not stage::Point");
        IQ_VERIFY_FAILS(lampFunction("boost").call(nullptr), "not null");
        IQ_VERIFY_FAILS(callFunction(&lamp, "launch"), "stage::Lamp has no function \"launch\"");
        IQ_VERIFY_FAILS(callFunction(&lamp, "refuse"), "refuse: not today");
        IQ_VERIFY_FAILS(callFunction(&lamp, "hit", -1), "hit: a hit cannot heal");
        QCOMPARE(lamp.power, 40.0F);
    }

    void processEventTakesABlockWithTheDefaults()
    {
        Lamp lamp;
        const ParameterBlock block(lampFunction("mix"));
        QCOMPARE(*block.get("b").as<double>(), 0.5);
        IQ_VERIFY_OK(block.set("a", 2));
        IQ_VERIFY_FAILS(block.set("a", "two"), "mix: a takes double, not std::string");
        IQ_VERIFY_FAILS(block.set("c", 1), "no parameter \"c\"");
        IQ_VERIFY_OK(processEvent(&lamp, block.function(), block.ref()));
        QCOMPARE(*block.returnValue().as<double>(), 2.5);
        IQ_VERIFY_FAILS(processEvent(&lamp, lampFunction("twice"), block.ref()), "no parameter a");
        IQ_VERIFY_FAILS(processEvent(&lamp, lampFunction("twice")), "value is missing");
    }

    void processEventTakesAnyStructWithTheNames()
    {
        Lamp lamp;
        SplitParameters parameters{42};
        IQ_VERIFY_FAILS(processEvent(&lamp, lampFunction("split"), &parameters),
                        "reflected struct");
        TypeBuilder<SplitParameters> type("SplitParameters");
        type.field("ones", &SplitParameters::ones);
        type.field("tens", &SplitParameters::tens);
        type.field("value", &SplitParameters::value);
        type.field("returnValue", &SplitParameters::returnValue);
        IQ_VERIFY_OK(type.registerType());
        IQ_VERIFY_OK(processEvent(&lamp, lampFunction("split"), &parameters));
        QVERIFY(parameters.tens == 4 && parameters.ones == 2 && !parameters.returnValue);
    }

    void aTypeBuilderTakesEveryKindOfFunction()
    {
        TypeBuilder<Counter> type("Counter");
        type.function("add", &Counter::add, "NativeEvent").parameter("amount").defaultValue(1);
        type.function("scaled", [factor = 10](const Counter& self) { return self.total * factor; });
        type.staticFunction("label", [](const char* text) { return std::string(text) + '!'; });
        type.customFunction<int (Counter::*)(const Wildcard&, int&)>("addLength", &execAddLength,
                                                                     "ArrayParm = array")
            .parameter("array");
        IQ_VERIFY_OK(type.registerType());

        Counter counter;
        int before = 0;
        IQ_VERIFY_OK(callFunction(&counter, "add"));
        QCOMPARE(callFunction<int>(&counter, "addLength", std::vector{7, 8}, before).value(), 3);
        QCOMPARE(before, 1);
        QCOMPARE(callFunction<int>(&std::as_const(counter), "scaled").value(), 30);
        IQ_COMPARE_TEXT(callFunction<std::string>(nullptr, "Counter::label", "go").value(), "go!");
        const EventOverride none(typeOf<Counter>(), "add", Script("-amount"));
        QCOMPARE(callFunction<int>(&counter, "add", 5).value(), -5);
    }

    void aWrongDescriptionRegistersNothing()
    {
        const auto one = [](int) {};
        IQ_VERIFY_FAILS(FunctionBuilder("a b", one).registerFunction(), "identifier");
        IQ_VERIFY_FAILS(FunctionBuilder("f", one).parameter("a").parameter("b").registerFunction(),
                        "only 1 parameter");
        IQ_VERIFY_FAILS(
            FunctionBuilder("f", one).parameter("a").defaultValue("x").registerFunction(),
            "a takes int, not std::string");
        IQ_VERIFY_FAILS(FunctionBuilder("f", one, "ArrayParm = z").registerFunction(),
                        "no parameter z");
        IQ_VERIFY_FAILS(FunctionBuilder("f", one, "ArrayParm = arg1").registerFunction(),
                        "CustomThunk");
        IQ_VERIFY_FAILS(FunctionBuilder("f", one, "NativeEvent").registerFunction(), "static");
        QVERIFY(!findFunction("f"));
    }

    void aModulesGlobalFunctionsGoAndComeWithIt()
    {
        const auto version = [](int number) {
            return [number] {
                IQ_VERIFY_OK(
                    FunctionBuilder("version", [number] { return number; }).registerFunction());
            };
        };
        TypeModule old(version(1));
        old.unregisterTypes();
        QVERIFY(!findFunction("version"));
        TypeModule fresh(version(2));
        QCOMPARE(callFunction<int>(nullptr, "version").value(), 2);
        fresh.unregisterTypes();
        IQ_VERIFY_OK(old.registerTypes());
        QCOMPARE(callFunction<int>(nullptr, "version").value(), 1);
    }
};

IQ_TEST_CLASS(CallTest);
#include "calltest.moc"
