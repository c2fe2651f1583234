#include "reflection/generator/headers/functions.h"
#include "support/testsuite.h"

#include <inspeqt/reflection.h>

using namespace inspeqt;

namespace {

std::string parameterNames(std::string_view function)
{
    std::string names;
    for (const Property& parameter : typeOf<calls::Odd>().findFunction(function)->parameters())
        names += parameter.name() + ' ';
    return names;
}

} // namespace

class FunctionTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aDefaultArgumentMeansWhatItDoesInTheClass()
    {
        calls::Odd odd;
        QCOMPARE(callFunction<int>(&odd, "scoped").value(), odd.scoped());
        const ParameterBlock block(*typeOf<calls::Odd>().findFunction("scoped"));
        IQ_COMPARE_TEXT(Value::copyOf(block.get("side")).text(), "Right");
        QCOMPARE(callFunction<int>(nullptr, "halve").value(), 3);
    }

    void theAnnotatedOverloadIsTheOneCalled()
    {
        const calls::Odd odd;
        QCOMPARE(callFunction<int>(&odd, "pick", calls::Odd::Right).value(), 3);
    }

    void parametersAreNamedHoweverTheyAreDeclared()
    {
        IQ_COMPARE_TEXT(parameterNames("unnamed"), "arg1 arg2 n arg4 ");
        IQ_COMPARE_TEXT(parameterNames("strange"), "callback values unknown then data ");
        IQ_COMPARE_TEXT(parameterNames("none"), "");
        QVERIFY(!typeOf<calls::Odd>().findFunction("absent"));
    }

    void aCallLeavesItsArgumentsAsTheyWere()
    {
        std::string text(40, 'a');
        IQ_COMPARE_TEXT(callFunction<std::string>(nullptr, "Odd::moved", text).value(), text);
        QCOMPARE(text.size(), 40U);
    }

    void aPrivateEventCanBeOverridden()
    {
        calls::Odd odd;
        using Side = calls::Odd::Side;
        QCOMPARE(callFunction<Side>(&odd, "turn", Side::Left).value(), Side::Right);
        const EventOverride stay(Target::borrow(odd), "turn",
                                 Script("why == 'because' ? arg1 : Right"));
        QCOMPARE(callFunction<Side>(&odd, "turn", Side::Left).value(), Side::Left);
    }
};

IQ_TEST_CLASS(FunctionTest);
#include "functiontest.moc"
