#pragma once

#include <inspeqt/annotations.h>

#include <memory>
#include <vector>

namespace plugin {

IQ_CLASS(Abstract)
struct Sensor
{
    virtual ~Sensor() = default;
};

IQ_STRUCT()
struct Rig
{
    IQ_PROPERTY()
    std::unique_ptr<Sensor> sensor;
    IQ_PROPERTY()
    std::vector<short> ports;
};

} // namespace plugin
