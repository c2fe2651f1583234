#pragma once

#include <inspeqt/annotations.h>

IQ_STRUCT()
struct Bolt
{
    IQ_PROPERTY()
    int pitch = 0;
};
