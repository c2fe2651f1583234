#pragma once

#include <inspeqt/annotations.h>

#include <string>
#include <vector>

namespace styling {

IQ_STRUCT(Editor = "Color")
struct Tint
{
    IQ_PROPERTY()
    float r = 1;
    IQ_PROPERTY()
    float g = 0.5F;
    IQ_PROPERTY()
    float b = 0;
};

IQ_ENUM()
enum class Beam { Spot, Flood, Laser };

IQ_STRUCT()
struct Lamp
{
    /// What the lamp is called in the scene.
    IQ_PROPERTY(Category = "Light")
    std::string name = "Hall lamp";
    IQ_PROPERTY(Category = "Light")
    float power = 40.25F;
    IQ_PROPERTY(Category = "Light")
    Beam beam = Beam::Spot;
    IQ_PROPERTY(Category = "Light")
    Tint tint;
    IQ_PROPERTY(Category = "Light", MultiLine)
    std::string notes = "Hangs from\nthe beam";
    IQ_PROPERTY(Category = "Shadow")
    bool isBaked = true;
    IQ_PROPERTY(Category = "Shadow")
    int samples = 16;
    IQ_PROPERTY(Category = "Shadow", ReadOnly)
    int serial = 7001;
};

IQ_STRUCT()
struct Room
{
    IQ_PROPERTY()
    std::vector<Lamp> lamps = std::vector<Lamp>(40);
};

} // namespace styling
