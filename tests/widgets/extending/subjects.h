#pragma once

#include <inspeqt/annotations.h>
#include <inspeqt/options.h>
#include <inspeqt/reflection.h>

#include <optional>
#include <string>
#include <vector>

namespace extending {

IQ_STRUCT(Editor = "Vector")
struct Point
{
    IQ_PROPERTY()
    float x = 0;
    IQ_PROPERTY()
    float y = 0;
};

IQ_ENUM()
enum class Beam { Spot IQ_META(Icon = "green"), Flood };

IQ_STRUCT()
struct Fog
{
    IQ_PROPERTY(HeadingToggle)
    bool enabled = false;
    IQ_PROPERTY(EditCondition = "enabled")
    float density = 1;
};

IQ_STRUCT()
struct Lamp
{
    /// How bright it is, <b>not</b> how hot.
    IQ_PROPERTY(Category = "Light", Icon = "red")
    float power = 40;
    IQ_PROPERTY(Category = "Light")
    Point position;
    IQ_PROPERTY(Category = "Light")
    Beam beam = Beam::Spot;
    IQ_PROPERTY(Category = "Light")
    std::string texture;
    IQ_PROPERTY(Category = "Light", ReadOnly)
    int serial = 7;
    IQ_PROPERTY(Category = "Light")
    Fog fog;
    IQ_PROPERTY(Category = "Light", Icon = "red")
    std::vector<int> steps = {1, 2};

    IQ_PROPERTY(Category = "Shadow", HeadingToggle)
    bool castsShadow = true;
    IQ_PROPERTY(Category = "Shadow", EditCondition = "castsShadow")
    float softness = 0.5F;
    IQ_PROPERTY(Category = "Shadow")
    bool isBaked = false;
    IQ_PROPERTY(Category = "Shadow", PasswordField)
    std::string licence = "hunter2";

    IQ_FUNCTION(CallInEditor, Category = "Shadow", Icon = "green")
    void bake() { isBaked = true; }
};

IQ_STRUCT()
struct Port
{
    IQ_PROPERTY(GetOptions = rates)
    int rate = 9600;
    std::vector<inspeqt::PropertyOption> rates() const
    {
        return {{9600, "Slow", "red"}, {115200, "Fast", "green"}};
    }

    IQ_PROPERTY(GetOptions = devices, AllowOtherValues)
    std::string device = "COM10";
    std::vector<inspeqt::PropertyOption> devices() const { return {{"COM10", "Modem"}, {"COM20"}}; }

    IQ_PROPERTY(GetOptions = timeouts, Units = s)
    float timeout = 0.5F;
    std::vector<float> timeouts() const
    {
        ++timesAsked;
        return {0.5F, 2};
    }

    IQ_PROPERTY(GetOptions = gains, AllowOtherValues, ClampMax = 9)
    double gain = 1;
    std::vector<inspeqt::PropertyOption> gains() const { return {{1, "Unity"}, {1e-9, "Faint"}}; }

    IQ_PROPERTY()
    int channel = 1;

    mutable int timesAsked = 0;
};

IQ_STRUCT()
struct Circle
{
    IQ_PROPERTY(Category = "Shape")
    std::string name;
    IQ_PROPERTY(Category = "Shape")
    float radius = 1;
    IQ_PROPERTY(Category = "Shape")
    int size = 1;
    IQ_PROPERTY(Category = "Shape", Hidden)
    int layer = 0;
};

IQ_STRUCT()
struct Polygon
{
    IQ_PROPERTY(Category = "Shape")
    std::string name;
    IQ_PROPERTY(Category = "Shape")
    std::string size = "big";
    IQ_PROPERTY(Category = "Shape")
    int layer = 0;
    IQ_PROPERTY(Category = "Outline")
    std::vector<Point> corners = {{}, {}};
};

IQ_STRUCT()
struct Strip
{
    IQ_PROPERTY()
    std::vector<int> levels = std::vector<int>(900);
};

} // namespace extending
