#pragma once

#include <inspeqt/annotations.h>

IQ_STRUCT()
struct Motor
{
    IQ_PROPERTY()
    int torque = 0;
};
