#pragma once

// The types that the panel's tests inspect.

#include <inspeqt/annotations.h>

#include <QList>
#include <QMap>
#include <QString>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace subjects {

IQ_STRUCT()
struct Triple
{
    IQ_PROPERTY()
    float x = 0;
    IQ_PROPERTY()
    float y = 0;
    IQ_PROPERTY()
    float z = 0;

    bool operator==(const Triple&) const = default;
};

IQ_STRUCT()
struct Numbers
{
    IQ_PROPERTY(Setter)
    double speed = 200;
    IQ_PROPERTY(Decimals = 2)
    double scale = 1;
    IQ_PROPERTY()
    float clip = 1;
    IQ_PROPERTY(ClampMin = 0, ClampMax = 1)
    float opacity = 0.5F;
    IQ_PROPERTY(Units = "cm")
    double length = 10;
    IQ_PROPERTY(Setter)
    int rate = 10;
    IQ_PROPERTY(Setter)
    int limit = 100;
    IQ_PROPERTY()
    int level = 80;
    IQ_PROPERTY(NoPreview, Setter)
    int costly = 0;
    IQ_PROPERTY(Getter)
    float amount = 1;
    IQ_PROPERTY()
    std::uint64_t huge = 0;
    IQ_PROPERTY()
    std::int8_t tiny = 0;
    IQ_PROPERTY()
    Triple pos;

    void setSpeed(double value)
    {
        speed = value;
        calls.push_back(value);
        if (afterSet)
            afterSet();
    }
    bool setRate(int value)
    {
        if (value <= 100)
            rate = value;
        return value <= 100;
    }
    void setLimit(int value)
    {
        limit = value;
        level = std::min(level, limit);
    }
    void setCostly(int value)
    {
        costly = value;
        calls.push_back(value);
    }
    float getAmount() const { return amount + 100; }

    std::vector<double> calls;
    std::function<void()> afterSet;
};

IQ_STRUCT()
struct Login
{
    IQ_PROPERTY()
    std::string user = "ada";
    IQ_PROPERTY(PasswordField)
    std::string secret = "hunter2";
};

IQ_STRUCT()
struct Form
{
    IQ_PROPERTY()
    int x = 1;
    IQ_PROPERTY(VisibleAnywhere)
    int y = 2;
    IQ_PROPERTY()
    int z = 3;
    IQ_PROPERTY()
    bool isOn = false;
    /// Shown in <b>the</b> window.
    IQ_PROPERTY()
    std::string title = "old";
    IQ_PROPERTY()
    QString note;
    IQ_PROPERTY()
    std::optional<std::string> nickname;
    IQ_PROPERTY()
    Login login;
};

IQ_ENUM()
enum class Direction { Back = -1, Stop = 0, Fast = 10 };

IQ_ENUM()
enum class Quality {
    Low = 0,
    Default = 0,
    High IQ_META(DisplayName = "Very fine") = 1,
    Secret IQ_META(Hidden) = 2
};

IQ_ENUM(Flags)
enum class Access { Read = 1, Write = 2, Both = 3 };

IQ_ENUM(Flags)
enum class Wide : std::uint64_t { Low = 1ULL << 31, Middle = 1ULL << 40, Top = 1ULL << 63 };

IQ_CLASS(Abstract)
struct Shape
{
    virtual ~Shape() = default;
    IQ_PROPERTY()
    float height = 1;
};

IQ_CLASS()
struct Cylinder : Shape
{
    IQ_PROPERTY()
    float radius = 2;
};

IQ_CLASS()
struct Cuboid : Shape
{
    IQ_PROPERTY()
    float side = 3;
};

IQ_STRUCT()
struct Choices
{
    IQ_PROPERTY()
    Direction direction = Direction::Fast;
    IQ_PROPERTY(InvalidEnumValues = "Back")
    Direction forwards = Direction::Fast;
    IQ_PROPERTY()
    Quality quality = Quality::Low;
    IQ_PROPERTY()
    Access access = Access::Read;
    IQ_PROPERTY()
    Wide wide = {};
    IQ_PROPERTY(Bitmask, BitmaskEnum = Access)
    int rights = 0;
    IQ_PROPERTY(Bitmask)
    std::int8_t bits = 0;
    IQ_PROPERTY(GetOptions = meshes)
    std::string mesh = "mesh 0";
    IQ_PROPERTY()
    std::optional<float> weight;
    IQ_PROPERTY()
    std::optional<Triple> offset;
    IQ_PROPERTY()
    std::variant<int, std::string, Triple> either;
    IQ_PROPERTY()
    std::unique_ptr<Shape> shape;

    static std::vector<std::string> numbered()
    {
        std::vector<std::string> names(40);
        for (std::size_t i = 0; i < names.size(); ++i)
            names[i] = "mesh " + std::to_string(i);
        return names;
    }
    std::vector<std::string> meshes() const { return numbered(); }
};

IQ_STRUCT()
struct Wheel
{
    IQ_PROPERTY()
    std::string name;
    IQ_PROPERTY()
    float friction = 0.5F;
};

IQ_STRUCT()
struct Rig
{
    IQ_PROPERTY(Category = "Lists")
    std::vector<int> ids = {4, 5, 6};
    IQ_PROPERTY(Category = "Lists", TitleProperty = "{name} x{friction}")
    std::vector<Wheel> wheels = {{"P"}, {"Q"}, {"R"}};
    IQ_PROPERTY(Category = "Lists")
    std::vector<Triple> points;
    IQ_PROPERTY(Category = "Lists", VisibleAnywhere)
    std::vector<int> locked = {1};
    IQ_PROPERTY(Category = "Lists", EditFixedSize, EditFixedOrder)
    std::vector<int> fixed = {1, 2};
    IQ_PROPERTY(Category = "Tables")
    std::map<std::string, int> scores = {{"a", 1}, {"b", 2}};
    IQ_PROPERTY(Category = "Tables")
    std::map<int, Wheel> spares;
    IQ_PROPERTY(Category = "Tables")
    std::map<Direction, int> gears;
    IQ_PROPERTY(Category = "Tables")
    std::set<std::string> tags;
    IQ_PROPERTY(Category = "Tables")
    QMap<QString, QList<int>> groups;
};

IQ_STRUCT()
struct Crate
{
    IQ_PROPERTY()
    std::string label;
    IQ_PROPERTY(Editor = "Togle")
    bool isOpen = false;
    IQ_PROPERTY()
    Quality quality = Quality::Low;
    IQ_PROPERTY()
    double weight = 0;
};

IQ_STRUCT()
struct Cargo
{
    IQ_PROPERTY()
    std::vector<Crate> crates;
};

IQ_STRUCT()
struct Trail
{
    IQ_PROPERTY(Setter)
    int length = 8;
    IQ_PROPERTY()
    std::vector<Triple> points = std::vector<Triple>(8);

    void setLength(int value)
    {
        length = value;
        points.resize(static_cast<std::size_t>(value));
    }
};

IQ_STRUCT(Editor = "Color")
struct Ink
{
    IQ_PROPERTY()
    float r = 1;
    IQ_PROPERTY()
    float g = 0;
    IQ_PROPERTY()
    float b = 0;
    IQ_PROPERTY()
    float a = 1;
};

IQ_STRUCT()
struct Poster
{
    IQ_PROPERTY()
    std::string title = "Ågy";
    IQ_PROPERTY()
    bool isOn = true;
    IQ_PROPERTY(HideAlphaChannel)
    Ink ink;
    IQ_PROPERTY()
    std::vector<Direction> turns;
    IQ_PROPERTY()
    std::vector<int> counts;
};

IQ_STRUCT()
struct Node
{
    IQ_PROPERTY()
    std::string name;
    IQ_PROPERTY()
    Node* next = nullptr;
};

IQ_STRUCT()
struct Graph
{
    IQ_PROPERTY(TitleProperty = name)
    std::vector<Wheel> wheels = {{"P"}, {"Q"}};
    IQ_PROPERTY()
    Wheel* driven = nullptr;
};

struct Unknown
{
    int value = 0;
};

IQ_CLASS(HideCategories = "Internal", PrioritizeCategories = "Shape",
         AutoCollapseCategories = "Debug")
struct Lamp
{
    /// How bright it is.
    IQ_PROPERTY(Category = "Light", ClampMin = 0, UIMax = 100, Units = "W")
    float power = 40;
    IQ_PROPERTY(Category = "Light", DisplayPriority = 1, DisplayName = "Switched On")
    bool bLit = true;
    IQ_PROPERTY(Category = "Light", AdvancedDisplay)
    int samples = 4;
    IQ_PROPERTY(Category = "Light|Shadow")
    bool castShadows = false;
    IQ_PROPERTY(Category = "Light|Shadow", EditCondition = "castShadows")
    float shadowBias = 0.5F;
    IQ_PROPERTY(Category = "Light|Shadow", EditCondition = "castShadows", EditConditionHides)
    int cascades = 2;
    IQ_PROPERTY(Category = "Shape", InlineEditConditionToggle)
    bool hasRange = false;
    IQ_PROPERTY(Category = "Shape", EditCondition = "hasRange")
    float range = 10;
    IQ_PROPERTY(Category = "Shape", ShowOnlyInnerProperties)
    Triple size;
    IQ_PROPERTY(Category = "Debug", NoResetToDefault)
    int frame = 0;
    IQ_PROPERTY(Category = "Debug")
    Unknown driver;
    IQ_PROPERTY(Category = "Debug", Hidden)
    int cache = 0;
    IQ_PROPERTY(Category = "Internal")
    int slot = 0;
};

IQ_STRUCT()
struct Moody
{
    IQ_PROPERTY(Getter)
    int status = 0;
    IQ_PROPERTY(Editor = "Dial")
    int angle = 0;

    int getStatus() const
    {
        if (onRead)
            onRead();
        return status;
    }

    std::function<void()> onRead;
};

} // namespace subjects
