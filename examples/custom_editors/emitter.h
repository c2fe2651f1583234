#pragma once

#include <inspeqt/annotations.h>

#include <string>
#include <vector>

IQ_STRUCT(Editor = "Vector")
struct Key
{
    IQ_PROPERTY(ClampMin = 0, ClampMax = 1)
    double time = 0;

    IQ_PROPERTY(ClampMin = 0, ClampMax = 1)
    double value = 0;
};

/// Straight lines between keys, in the order of their times.
IQ_STRUCT()
struct Curve
{
    IQ_PROPERTY()
    std::vector<Key> keys = {{0, 0}, {0.2, 1}, {0.6, 0.7}, {1, 0}};
};

IQ_STRUCT(Editor = "Color")
struct Tint
{
    IQ_PROPERTY()
    float r = 1;

    IQ_PROPERTY()
    float g = 0.55F;

    IQ_PROPERTY()
    float b = 0.2F;

    IQ_PROPERTY()
    float a = 1;
};

IQ_CLASS()
struct Emitter
{
    IQ_PROPERTY(Category = "Spawning", ClampMin = 0, UIMax = 200, Units = "Hz")
    float rate = 60;

    IQ_PROPERTY(Category = "Spawning", ClampMin = 0, UIMax = 10, Units = "s")
    float lifetime = 2.5F;

    IQ_PROPERTY(Category = "Spawning")
    int seed = 1;

    IQ_PROPERTY(Category = "Look")
    Tint tint;

    /// Drag a key. A double click adds one, and Delete removes it.
    IQ_PROPERTY(Category = "Look")
    Curve opacity;

    IQ_PROPERTY(Category = "Look", MultiLine)
    std::string notes = "Sparks for the forge.\nKeep them below 200 a second.";
};
