#pragma once

#include <inspeqt/annotations.h>

namespace two {

IQ_STRUCT()
struct Part
{
    IQ_PROPERTY()
    int height = 0;
};

} // namespace two
