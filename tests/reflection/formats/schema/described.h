#pragma once

#include <inspeqt/annotations.h>
#include <inspeqt/instancedstruct.h>

#include <string>
#include <vector>

namespace described {

IQ_STRUCT()
struct Lamp
{
    /// How bright it is.
    IQ_PROPERTY(Category = "Light", ClampMin = 0, ClampMax = 3.14159265, Units = "W")
    float power = 2;
    IQ_PROPERTY(ClampMin = 1, ClampMax = 5)
    int startsOutside = 0;
    IQ_PROPERTY(MaxLength = 4)
    std::string code;
    IQ_PROPERTY(ClampMax = 9)
    std::vector<int> levels;
    IQ_PROPERTY(BaseStruct = Lamp)
    inspeqt::InstancedStruct extra;
};

} // namespace described
