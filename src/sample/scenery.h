#pragma once

#include "sample/geometry.h"

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace harbour {

IQ_STRUCT()
struct Material
{
    IQ_PROPERTY(MaxLength = 32)
    std::string name = "New material";

    IQ_PROPERTY(Texture, FilePathFilter = "Images (*.png *.jpg)")
    std::filesystem::path albedo;

    /// Multiplies the texture.
    IQ_PROPERTY(HideAlphaChannel)
    Rgba tint;

    IQ_PROPERTY(ClampMin = 0, ClampMax = 1, Decimals = 2)
    float roughness = 0.5F;

    /// How often the texture repeats in a metre.
    IQ_PROPERTY(AllowPreserveRatio)
    Vec2 tiling = {1, 1};
};

IQ_STRUCT()
class Road
{
    IQ_BODY()

public:
    int lanes() const { return m_lanes; }
    /// Widens the road if the lanes would not fit.
    void setLanes(int lanes);

    IQ_PROPERTY(DisplayPriority = 1)
    std::string name = "New road";

    /// One of the level's materials.
    IQ_PROPERTY()
    Material* surface = nullptr;

    IQ_PROPERTY(ClampMin = 1, UIMax = 24, Delta = 0.25, Units = "m")
    float width = 6;

    /// Unset where the town's general limit holds.
    IQ_PROPERTY(ClampMin = 5, ClampMax = 130, Multiple = 5, Units = "km/h")
    std::optional<int> speedLimit;

    /// The centre line, from the quay inland.
    IQ_PROPERTY(Units = "m")
    std::vector<Vec2> points;

    /// Along the centre line.
    IQ_PROPERTY(Units = "m", Decimals = 1)
    double length() const;

    /// Makes the far end the start.
    IQ_FUNCTION(CallInEditor)
    void reverse();

    /// The point that lies so far along the centre line, or its end.
    IQ_FUNCTION()
    Vec2 pointAt(double distance) const;

private:
    /// More lanes widen the road as far as they need.
    IQ_PROPERTY(Getter, Setter, ClampMin = 1, ClampMax = 6)
    int m_lanes = 2;
};

IQ_ENUM()
enum class Falloff {
    Constant,
    Linear,
    Quadratic IQ_META(DisplayName = "Inverse square", ToolTip = "As real light fades"),
};

IQ_CLASS(Abstract)
class Light
{
public:
    virtual ~Light() = default;

    IQ_PROPERTY(Category = "Light")
    std::string name = "New light";

    IQ_PROPERTY(Category = "Light", ClampMin = 0, UIMax = 400, SliderExponent = 2, Units = "W",
                FormerName = "wattage")
    float power = 60;

    IQ_PROPERTY(Category = "Light", HideAlphaChannel)
    Rgba color = {1, 0.78F, 0.45F, 1};

    IQ_PROPERTY(Category = "Light")
    Falloff falloff = Falloff::Quadratic;

    IQ_PROPERTY(Category = "Transform", ShowOnlyInnerProperties)
    Placement placement;
};

IQ_CLASS()
class StreetLight : public Light
{
public:
    /// The road that it lights.
    IQ_PROPERTY(Category = "Light")
    Road* road = nullptr;

    IQ_PROPERTY(Category = "Light", InlineEditConditionToggle)
    bool flickers = false;

    IQ_PROPERTY(Category = "Light", EditCondition = "flickers", ClampMin = 0, UIMax = 30,
                Units = "Hz")
    float flickerRate = 8;
};

IQ_CLASS()
class Beacon : public Light
{
public:
    IQ_PROPERTY(Category = "Beam", ClampMin = 0, ClampMax = 3, Units = "rad", DisplayUnits = "deg")
    double spread = 0.25;

    /// The time of one turn.
    IQ_PROPERTY(Category = "Beam", ClampMin = 100)
    std::chrono::milliseconds period{4000};

    /// Whether it shows to the north, east, south and west.
    IQ_PROPERTY(Category = "Beam")
    std::array<bool, 4> sectors = {true, true, true, true};
};

} // namespace harbour
