// A type that a library hides is the same type here, unless it has internal linkage.

#include "motor.h"

#include <inspeqt/objectref.h>

#include <cstdio>

namespace {
struct Local
{
    char inProgram = 0;
};
} // namespace

static const inspeqt::Type& typeInFunction()
{
    struct Inner
    {
        char inProgram = 0;
    };
    return inspeqt::typeOf<Inner>();
}

int main()
{
    const inspeqt::Type& motor = inspeqt::typeOf<Motor>();
    const std::unique_ptr<Drive> made = makeMotor();
    Motor own;
    const auto typeOfWhole = [](Drive* drive) {
        return inspeqt::ObjectRef(drive).mostDerived().type();
    };
    int failures = 0;
    const auto expect = [&](bool holds, const char* promise) {
        std::printf("%s: %s\n", holds ? "holds" : "FAILS", promise);
        failures += holds ? 0 : 1;
    };
    expect(&motor == inspeqt::findType("Motor"), "a hidden type is one type");
    expect(typeOfWhole(made.get()) == &motor && typeOfWhole(&own) == &motor,
           "its objects are of that type, wherever they were made");
    expect(localTypesOfMotor()[0] != &inspeqt::typeOf<Local>(),
           "types in unnamed namespaces stay apart");
    expect(localTypesOfMotor()[1] != &typeInFunction(), "types in functions stay apart");
    return failures;
}
