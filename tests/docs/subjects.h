#pragma once

// The annotated types that the manual shows, or that its snippets work on.

#include "lamp.h"

#include <inspeqt/datatable.h>
#include <inspeqt/instancedstruct.h>
#include <inspeqt/typetraits.h>

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

using inspeqt::DataTable;
using inspeqt::DataTableRowHandle;
using inspeqt::InstancedStruct;
using inspeqt::typeOf;
using inspeqt::Wildcard;

IQ_STRUCT()
struct Point
{
    IQ_PROPERTY()
    float x = 0, y = 0;

    auto operator<=>(const Point&) const = default;
};

IQ_STRUCT()
struct Material
{
    IQ_PROPERTY()
    std::string name;
};

IQ_STRUCT()
struct Actor
{
    IQ_PROPERTY()
    Point position;

    IQ_PROPERTY()
    std::vector<int> points = {1, 2, 3, 4};

    IQ_PROPERTY()
    std::map<std::string, int> tags = {{"old", 1}, {"a b", 2}};

    IQ_PROPERTY()
    std::vector<Lamp> lights = std::vector<Lamp>(3);

    IQ_PROPERTY()
    std::weak_ptr<Material> material;
};

IQ_STRUCT()
struct Plate
{
    IQ_PROPERTY()
    float width = 2, height = 3;

    IQ_PROPERTY(Units = "m2")
    float area() const { return width * height; }
};

IQ_STRUCT()
struct Shadow
{
    IQ_PROPERTY()
    bool castShadows = true;

    IQ_PROPERTY()
    Falloff falloff = Falloff::Linear;

    IQ_PROPERTY()
    std::vector<int> layers = {1};

    IQ_PROPERTY(EditCondition = "castShadows && falloff != Linear && !layers.empty()")
    float shadowBias = 0.005f;
};

IQ_CLASS()
class Turret
{
public:
    IQ_PROPERTY(EditAnywhere, Category = "Weapon")
    bool bAutomatic = false;

    IQ_PROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Weapon",
                meta = (ClampMin = "1", Units = "Hz", EditCondition = "bAutomatic"))
    float FireRate = 10;
};

IQ_CLASS()
struct Counter
{
    IQ_PROPERTY()
    int total = 0;

    IQ_FUNCTION(CallInEditor)
    int add(IQ_PARAM(ClampMax = 20) int amount = 1) { return total += amount; }

    IQ_FUNCTION()
    int twice(int value) const { return value * 2; }

    IQ_FUNCTION()
    bool split(int value, int& tens, int& ones) const;
};

IQ_CLASS()
class Unit
{
public:
    virtual ~Unit() = default;

    IQ_PROPERTY()
    int health = 100, hits = 0;

    IQ_FUNCTION(NativeEvent)
    int hit(int damage);
    virtual int hit_Implementation(int damage) { return health -= damage; }
};

IQ_CLASS(FunctionLibrary)
struct Tools
{
    IQ_FUNCTION(CustomThunk, ArrayParm = array, ArrayTypeDependentParams = item,
                AutoCreateRefTerm = item)
    static bool fill(Wildcard& array, const Wildcard& item, int count);
    IQ_DECLARE_FUNCTION(execFill);
};

IQ_STRUCT()
struct Effect
{
    IQ_PROPERTY()
    float strength = 1;
};

IQ_STRUCT()
struct Burn : Effect
{
    IQ_PROPERTY()
    float seconds = 3;
};

IQ_STRUCT()
struct Item
{
    IQ_PROPERTY()
    int damage = 0;
};

IQ_STRUCT()
struct Shop
{
    IQ_PROPERTY()
    DataTable items{typeOf<Item>()};

    IQ_PROPERTY()
    DataTableRowHandle special{items, "sword"};
};

/// A container that says count() for size().
template <class T>
class Ring : private std::deque<T>
{
public:
    using std::deque<T>::begin;
    using std::deque<T>::end;
    using std::deque<T>::erase;
    using std::deque<T>::insert;

    std::size_t count() const { return std::deque<T>::size(); }
};

template <class T>
struct inspeqt::TypeTraits<Ring<T>> : inspeqt::ArrayTraits<Ring<T>, T>
{
    static std::size_t size(const Ring<T>& ring) { return ring.count(); }
};

IQ_STRUCT()
struct Weapon
{
    IQ_PROPERTY(BaseStruct = Effect)
    InstancedStruct onHit = InstancedStruct::of(Burn());

    IQ_PROPERTY()
    Ring<int> recentDamage;
};

IQ_STRUCT()
struct Motor
{
    IQ_PROPERTY()
    float speed = 0;

    IQ_PROPERTY()
    std::string port = "COM1";

    int topSpeed = 30;
};

IQ_STRUCT()
struct Interval
{
    IQ_PROPERTY()
    int low = 1, high = 9;
};

IQ_STRUCT()
struct Emitter
{
    IQ_PROPERTY(Category = "Spawning")
    float rate = 60, lifetime = 2;

    IQ_PROPERTY(Category = "Spawning")
    int seed = 1;

    IQ_PROPERTY(Category = "Spawning")
    Interval burst;
};

namespace scene {

IQ_ENUM(Flags)
enum class Access { Read = 1, Write = 2 };

/// A value of each kind that has a spelling of its own in paths, value text or files.
IQ_STRUCT()
struct Kinds
{
    IQ_PROPERTY()
    bool isOn = true;

    IQ_PROPERTY()
    double real = 0.1;

    IQ_PROPERTY()
    std::uint64_t large = UINT64_MAX;

    IQ_PROPERTY()
    std::string text = "a\tb";

    IQ_PROPERTY()
    Falloff falloff = Falloff::Linear;

    IQ_PROPERTY()
    Access access = static_cast<Access>(3);

    IQ_PROPERTY()
    int fixed[3] = {1, 2, 3};

    IQ_PROPERTY()
    std::vector<std::string> none;

    IQ_PROPERTY()
    std::map<std::string, int> tags = {{"$a", 1}, {"b c", 2}};

    IQ_PROPERTY()
    std::set<int> odd = {1, 3};

    IQ_PROPERTY()
    std::map<int, int> ids = {{42, 7}};

    IQ_PROPERTY()
    std::map<Point, int> cells = {{{1, 2}, 5}};

    IQ_PROPERTY()
    std::optional<Point> corner = Point{1, 2};

    IQ_PROPERTY()
    std::variant<int, Point> either = Point{3, 4};

    IQ_PROPERTY()
    std::shared_ptr<Item> first = std::make_shared<Item>(), second = first;
};

} // namespace scene
