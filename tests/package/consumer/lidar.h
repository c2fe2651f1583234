#pragma once

#include <inspeqt/annotations.h>

IQ_STRUCT()
struct Lidar
{
    IQ_PROPERTY()
    int range = 0;
};
