#pragma once

// The types that the core's tests reflect.

#include <inspeqt/annotations.h>
#include <inspeqt/result.h>
#include <inspeqt/typetraits.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <list>
#include <map>
#include <set>
#include <stdexcept>
#include <unordered_map>
#include <unordered_set>
#include <variant>

namespace core {

IQ_ENUM()
enum class Falloff {
    Back = -1,
    None = 0,
    Linear = 1,
    Quadratic IQ_META(DisplayName = "Inverse square", FormerName = "Square") = 10
};

IQ_ENUM(Flags)
enum class Access : std::uint64_t { Read = 1, Write = 2, Both = 3, Top = 1ULL << 63 };

IQ_STRUCT()
struct Vec
{
    IQ_PROPERTY()
    float x = 0;
    IQ_PROPERTY()
    float y = 0;

    auto operator<=>(const Vec&) const = default;
};

IQ_STRUCT()
struct Item
{
    IQ_PROPERTY()
    std::string name;
    IQ_PROPERTY(ClampMin = 0, ClampMax = 99)
    int count = 1;
    /// Not reflected, so a copy by properties would lose it.
    std::string secret = {};
};

IQ_CLASS(Abstract)
struct Shape
{
    virtual ~Shape() = default;
    IQ_PROPERTY()
    std::string label;
    int secret = 0;
};

IQ_CLASS()
struct Sphere : Shape
{
    IQ_PROPERTY()
    float radius = 1;
};

IQ_CLASS(FormerName = "Tube")
struct Cylinder : Shape
{
    IQ_PROPERTY()
    float radius = 1;
    IQ_PROPERTY()
    float height = 2;
};

struct Unknown
{
    std::string text;
};

/// A user's own container, whose functions are not named as the standard's are.
template <class T>
struct Pile
{
    std::vector<T> items;
};

} // namespace core

template <class T>
struct inspeqt::TypeTraits<core::Pile<T>> : inspeqt::ArrayTraits<core::Pile<T>, T>
{
    static std::size_t size(const core::Pile<T>& pile) { return pile.items.size(); }
    static auto& at(auto& pile, std::size_t index) { return pile.items[index]; }
    static void insert(core::Pile<T>& pile, std::size_t index, T&& item)
    {
        ArrayTraits<std::vector<T>>::insert(pile.items, index, std::move(item));
    }
    static void erase(core::Pile<T>& pile, std::size_t index, std::size_t count)
    {
        ArrayTraits<std::vector<T>>::erase(pile.items, index, count);
    }
};

namespace core {

IQ_STRUCT()
struct Everything
{
    IQ_PROPERTY(Category = "Plain")
    bool on = false;
    IQ_PROPERTY(Category = "Plain|Numbers")
    std::int8_t tiny = 0;
    IQ_PROPERTY(Category = "Plain | Numbers")
    std::int64_t big = 0;
    IQ_PROPERTY(Category = "Plainer")
    std::uint64_t huge = 0;
    IQ_PROPERTY()
    float single = 0;
    IQ_PROPERTY()
    double real = 0;
    IQ_PROPERTY()
    long double wide = 0;
    IQ_PROPERTY()
    std::string text;
    IQ_PROPERTY()
    std::filesystem::path file;
    IQ_PROPERTY()
    std::chrono::milliseconds delay{5};
    IQ_PROPERTY()
    Falloff falloff = Falloff::Linear;
    IQ_PROPERTY()
    Access access = Access::Read;
    IQ_PROPERTY()
    unsigned bits : 3 = 1;
    IQ_PROPERTY()
    Vec position{1, 2};
    IQ_PROPERTY()
    std::pair<int, std::string> pair;

    IQ_PROPERTY()
    int row[3] = {1, 2, 3};
    IQ_PROPERTY()
    std::array<Vec, 2> ends;
    IQ_PROPERTY()
    std::vector<int> numbers;
    IQ_PROPERTY()
    std::vector<bool> switches;
    IQ_PROPERTY()
    std::vector<Item> items;
    IQ_PROPERTY()
    std::deque<std::string> queue;
    IQ_PROPERTY()
    std::list<Item> chain;
    IQ_PROPERTY()
    Pile<int> pile;
    IQ_PROPERTY()
    std::map<std::string, int> tags;
    IQ_PROPERTY()
    std::unordered_map<int, Item> byId;
    IQ_PROPERTY()
    std::map<Vec, std::string> cells;
    IQ_PROPERTY()
    std::map<Falloff, float> weights;
    IQ_PROPERTY()
    std::set<std::string> words;
    IQ_PROPERTY()
    std::unordered_set<int> ids;
    IQ_PROPERTY()
    std::set<Vec> spots;

    IQ_PROPERTY()
    std::optional<float> limit;
    IQ_PROPERTY()
    std::optional<Item> spare;
    IQ_PROPERTY()
    std::optional<std::string> note;
    IQ_PROPERTY()
    std::optional<Falloff> mode;
    IQ_PROPERTY()
    std::variant<std::monostate, int, std::string, Vec, std::map<int, int>> choice;
    IQ_PROPERTY()
    std::unique_ptr<Shape> shape;
    IQ_PROPERTY()
    std::vector<std::unique_ptr<Shape>> shapes;
    IQ_PROPERTY()
    Unknown unknown;
};

IQ_STRUCT()
struct Named
{
    IQ_PROPERTY()
    std::string name = "named";
};

IQ_STRUCT()
struct Left : virtual Named
{
    IQ_PROPERTY()
    int id = 1;
};

IQ_STRUCT()
struct Right : virtual Named
{
    IQ_PROPERTY()
    int id = 2;
    IQ_PROPERTY()
    double weight = 3;
};

IQ_STRUCT()
struct Diamond : Left, Right
{
    IQ_PROPERTY()
    bool own = true;
};

IQ_CLASS()
class Machine
{
    IQ_BODY()
public:
    IQ_PROPERTY(Getter = offsetAmount)
    float amount = 1;
    float offsetAmount() const { return amount + 100; }

    /// Its setter is not its getter's inverse.
    IQ_PROPERTY(Getter = offsetSkew, Setter)
    float skew = 1;
    float offsetSkew() const { return skew + 100; }
    void setSkew(float value) { skew = value; }

    IQ_PROPERTY(Setter)
    int level = 80;
    void setLevel(int value) { level = std::min(value, limit); }

    IQ_PROPERTY(Setter)
    int limit = 100;
    void setLimit(int value)
    {
        limit = value;
        level = std::min(level, limit);
    }

    IQ_PROPERTY(Setter)
    int rate = 10;
    inspeqt::Result setRate(int value)
    {
        ++calls;
        if (duringSetter)
            duringSetter();
        if (value > ceiling)
            return inspeqt::Result::failure("too fast");
        rate = value;
        return {};
    }

    IQ_PROPERTY(Setter, NoPreview)
    int quality = 1;
    void setQuality(int value)
    {
        ++calls;
        quality = value;
    }

    IQ_PROPERTY()
    int doubled() const
    {
        if (isBroken)
            throw std::runtime_error("the sensor is offline");
        return rate * 2;
    }

    IQ_PROPERTY(OnChanged = recount, Validator = checkParts)
    std::vector<int> parts;
    void recount() { total = static_cast<int>(parts.size()); }
    std::string checkParts(const std::vector<int>& value) const
    {
        return value.size() > 2 ? "two at most" : "";
    }

    IQ_PROPERTY(VisibleAnywhere)
    int total = 0;

    IQ_PROPERTY(Validator = checkCode)
    std::string code = "a";
    bool checkCode(const std::string& value) const { return !value.empty(); }

    const Item& item() const { return m_item; }
    void setItem(const Item& item)
    {
        ++calls;
        m_item = item;
    }
    std::vector<Vec> points() const { return m_points; }
    bool setPoints(std::vector<Vec> points)
    {
        ++calls;
        if (points.size() > 3)
            return false;
        m_points = std::move(points);
        return true;
    }

    int calls = 0;
    int ceiling = 100;
    bool isBroken = false;
    std::function<void()> duringSetter;

private:
    IQ_PROPERTY(Getter, Setter)
    Item m_item{"bolt", 1, "kept"};
    IQ_PROPERTY(Getter, Setter)
    std::vector<Vec> m_points;
};

IQ_STRUCT()
struct Ruled
{
    IQ_PROPERTY(ClampMin = 0, ClampMax = 0.1)
    float ratio = 0;
    IQ_PROPERTY(ClampMin = -9007199254740993, ClampMax = 9007199254740993)
    std::int64_t ticks = 0;
    IQ_PROPERTY(Multiple = 4, ClampMin = 1, ClampMax = 10)
    int size = 4;
    IQ_PROPERTY(Multiple = 0.1)
    double snapped = 0;
    IQ_PROPERTY(ClampMin = 0)
    Vec scale{1, 1};
    IQ_PROPERTY(ClampMax = 5)
    std::vector<int> capped;
    IQ_PROPERTY(MaxLength = 3)
    std::string code;
    IQ_PROPERTY(InvalidEnumValues = "Back")
    Falloff falloff = Falloff::Linear;
    IQ_PROPERTY(ReadOnly)
    std::vector<int> frozen{1};
    IQ_PROPERTY()
    const int serial = 7;
    IQ_PROPERTY(EditFixedSize)
    std::vector<int> sized{1, 2};
    IQ_PROPERTY(EditFixedOrder)
    std::vector<int> ordered{1, 2};
    IQ_PROPERTY(ReadOnlyKeys)
    std::map<std::string, int> keyed{{"a", 1}};
    IQ_PROPERTY()
    bool shadows = false;
    IQ_PROPERTY(EditCondition = "shadows")
    float bias = 0;
    IQ_PROPERTY(EditDefaultsOnly)
    int forTemplates = 0;
    IQ_PROPERTY(EditInstanceOnly)
    int forInstances = 0;
    IQ_PROPERTY(NonTransactional)
    int cursor = 0;
    IQ_PROPERTY(NoResetToDefault)
    int id = 0;
    IQ_PROPERTY(NoClear, AllowedClasses = "Sphere")
    std::unique_ptr<Shape> body = std::make_unique<Sphere>();
    IQ_PROPERTY(BaseStruct = Cylinder)
    std::unique_ptr<Shape> post;
    IQ_PROPERTY(ValidEnumValues = "None, Linear")
    Falloff simple = Falloff::Linear;
    IQ_PROPERTY(VisibleDefaultsOnly)
    int shownOnTemplates = 0;
    IQ_PROPERTY(VisibleInstanceOnly)
    int shownOnInstances = 0;
    IQ_PROPERTY(GetOptions = places)
    std::string place;
    std::vector<std::string> places() const
    {
        return shadows ? std::vector<std::string>{"b", "c"} : std::vector<std::string>{"a", "b"};
    }
};

/// `is_copy_constructible` is true for it, although its copy constructor does not compile.
IQ_STRUCT()
struct Crate
{
    IQ_PROPERTY()
    std::vector<std::unique_ptr<Item>> items;
    IQ_PROPERTY()
    std::vector<Crate> inner;
};

/// Setters and hooks that do more than they are told.
IQ_STRUCT()
struct Wilful
{
    IQ_PROPERTY(Setter)
    std::vector<int> sorted;
    void setSorted(std::vector<int> value)
    {
        sorted = std::move(value);
        std::sort(sorted.begin(), sorted.end());
    }

    IQ_PROPERTY(OnChanged = applyPreset)
    int preset = 0;
    void applyPreset() { quality = preset * 10; }
    IQ_PROPERTY()
    int quality = 0;

    IQ_PROPERTY(Setter)
    std::vector<std::unique_ptr<Item>> owned;
    bool setOwned(std::vector<std::unique_ptr<Item>> value)
    {
        if (value.size() > 2)
            return false;
        owned = std::move(value);
        return true;
    }

    IQ_PROPERTY(Setter)
    Crate crate;
    void setCrate(Crate value) { crate = std::move(value); }

    IQ_PROPERTY(ClampMin = 1)
    std::vector<int> counts;
    IQ_PROPERTY(ClampMin = 1)
    std::map<double, int> weights;
};

IQ_STRUCT()
struct Node
{
    IQ_PROPERTY()
    int value = 0;
    IQ_PROPERTY()
    Node* next = nullptr;
};

IQ_STRUCT()
struct Scene
{
    IQ_PROPERTY()
    std::shared_ptr<Item> favourite;
    IQ_PROPERTY(Instanced)
    std::vector<std::shared_ptr<Item>> library;
    IQ_PROPERTY()
    std::weak_ptr<Item> recent;
    IQ_PROPERTY(OnChanged = look)
    std::vector<Node> nodes;
    IQ_PROPERTY()
    std::map<std::string, Node> named;
    IQ_PROPERTY(Setter)
    std::vector<Node> guarded;
    IQ_PROPERTY()
    Node* current = nullptr;
    IQ_PROPERTY()
    std::shared_ptr<std::vector<int>> layers;
    IQ_PROPERTY()
    Item* item = nullptr;

    void setGuarded(std::vector<Node> value) { guarded = std::move(value); }
    void look() { seen = current ? current->value : -1; }
    int seen = 0;
};

IQ_STRUCT()
struct Selection
{
    IQ_PROPERTY()
    std::vector<Item> items;
    IQ_PROPERTY()
    std::set<Item*> chosen;
};

} // namespace core
