#include "subjects.h"

#include <inspeqt/frame.h>
#include <inspeqt/scripthelpers.h>

using namespace inspeqt;

bool Counter::split(int value, int& tens, int& ones) const
{
    tens = value / 10;
    ones = value % 10;
    return value < 100;
}

IQ_DEFINE_FUNCTION(Tools::execFill)
{
    frame.stepCompiledIn();
    ScriptArrayHelper array(*frame.mostRecentProperty(), frame.mostRecentPropertyContainer());
    IQ_GET_WILDCARD(item);
    IQ_GET(int, count);
    IQ_FINISH;
    const Value copy = Value::copyOf(item); // The item may be one of the elements.
    IQ_RESULT(bool) = count >= 0 && array.resize(static_cast<std::size_t>(count));
    for (std::size_t i = 0; i < array.size(); ++i)
        array.setValue(i, copy.ref());
}
