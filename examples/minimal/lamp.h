#pragma once

#include <inspeqt/annotations.h>

#include <string>
#include <vector>

IQ_ENUM()
enum class Falloff { Linear, Quadratic IQ_META(DisplayName = "Inverse square") };

IQ_STRUCT()
struct Lamp
{
    /// A doc comment is the tooltip.
    IQ_PROPERTY(Category = "Light", ClampMin = 0, UIMax = 100, Units = "W")
    float power = 40;

    IQ_PROPERTY(Category = "Light", EditCondition = "power > 0")
    Falloff falloff = Falloff::Quadratic;

    IQ_PROPERTY(Category = "Scene")
    std::vector<std::string> tags = {"street", "night"};
};
