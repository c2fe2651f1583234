#pragma once

#include <inspeqt/annotations.h>

#include <vector>

IQ_ENUM()
enum class Falloff { Linear, Quadratic IQ_META(DisplayName = "Inverse square") };

IQ_CLASS()
class Lamp
{
    IQ_BODY()
public:
    /// A doc comment is the tooltip.
    IQ_PROPERTY(Category = "Light", ClampMin = 0, UIMax = 100, Units = "W")
    float power = 40;

    IQ_PROPERTY(Category = "Light|Shadow", meta = (EditCondition = "power > 0"))
    std::vector<Falloff> cascades;

    float radius() const { return m_radius; }
    void setRadius(float radius) { m_radius = radius < 0 ? 0 : radius; }

    IQ_FUNCTION(CallInEditor, Category = "Light")
    void switchOff() { power = 0; }

private:
    IQ_PROPERTY(Category = "Shape", Getter, Setter)
    float m_radius = 1;
};
