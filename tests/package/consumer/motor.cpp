#include "motor.h"

#include <inspeqt/objectref.h>

namespace {
struct Local
{
    int inLibrary = 0;
};
} // namespace

static const inspeqt::Type& typeInFunction()
{
    struct Inner
    {
        int inLibrary = 0;
    };
    return inspeqt::typeOf<Inner>();
}

std::unique_ptr<Drive> makeMotor()
{
    return std::make_unique<Motor>();
}

std::array<const inspeqt::Type*, 2> localTypesOfMotor()
{
    return {&inspeqt::typeOf<Local>(), &typeInFunction()};
}
