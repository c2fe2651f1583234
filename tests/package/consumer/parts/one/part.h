#pragma once

#include <inspeqt/annotations.h>

namespace one {

IQ_STRUCT()
struct Part
{
    IQ_PROPERTY()
    int width = 0;
};

} // namespace one
