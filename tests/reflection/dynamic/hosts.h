#pragma once

#include <inspeqt/annotations.h>
#include <inspeqt/propertybag.h>

#include <string>
#include <vector>

namespace hosts {

IQ_STRUCT()
struct Spot
{
    IQ_PROPERTY()
    double x = 0;
    IQ_PROPERTY()
    double y = 0;
};

IQ_STRUCT()
struct Layer
{
    IQ_PROPERTY()
    std::string name;
    IQ_PROPERTY()
    inspeqt::PropertyBag custom;
};

IQ_STRUCT()
struct Map
{
    IQ_PROPERTY()
    std::vector<Layer> layers;
    IQ_PROPERTY()
    std::vector<inspeqt::PropertyBag> objects;
};

} // namespace hosts
