#pragma once

// Built twice, as a plugin before and after a change.

#include "sensor.h"

#include <string>

namespace plugin {

IQ_STRUCT()
struct Beam
{
#ifdef IQ_SECOND_VERSION
    IQ_PROPERTY()
    std::string color = "red";
#endif
    IQ_PROPERTY()
    int angle = 0;
};

IQ_CLASS()
struct Lidar : Sensor
{
#ifdef IQ_SECOND_VERSION
    IQ_PROPERTY()
    double range = 50;
#endif
    IQ_PROPERTY()
    std::vector<Beam> beams = std::vector<Beam>(2);
    IQ_PROPERTY()
    std::vector<long double> samples;
};

} // namespace plugin
