#pragma once

#include <inspeqt/annotations.h>

namespace harbour {

IQ_STRUCT(Editor = "Vector")
struct Vec2
{
    IQ_PROPERTY()
    float x = 0;
    IQ_PROPERTY()
    float y = 0;
};

IQ_STRUCT(Editor = "Vector")
struct Vec3
{
    IQ_PROPERTY()
    float x = 0;
    IQ_PROPERTY()
    float y = 0;
    IQ_PROPERTY()
    float z = 0;
};

IQ_STRUCT(Editor = "Rotation")
struct Quaternion
{
    IQ_PROPERTY()
    double x = 0;
    IQ_PROPERTY()
    double y = 0;
    IQ_PROPERTY()
    double z = 0;
    IQ_PROPERTY()
    double w = 1;
};

IQ_STRUCT(Editor = "Color")
struct Rgba
{
    IQ_PROPERTY(ClampMin = 0, ClampMax = 1)
    float r = 1;
    IQ_PROPERTY(ClampMin = 0, ClampMax = 1)
    float g = 1;
    IQ_PROPERTY(ClampMin = 0, ClampMax = 1)
    float b = 1;
    IQ_PROPERTY(ClampMin = 0, ClampMax = 1)
    float a = 1;
};

IQ_STRUCT()
struct Placement
{
    IQ_PROPERTY(Units = "m")
    Vec3 position;
    IQ_PROPERTY()
    Quaternion rotation;
    IQ_PROPERTY(AllowPreserveRatio)
    Vec3 scale = {1, 1, 1};
};

} // namespace harbour
