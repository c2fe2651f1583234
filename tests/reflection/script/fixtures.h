#pragma once

#include <inspeqt/instancedstruct.h>
#include <inspeqt/reflection.h>

#include <stdexcept>

namespace stage {

IQ_ENUM()
enum class Mode { Off, Slow, Fast };

IQ_ENUM(Flags)
enum class Layer : unsigned { World = 1, Props = 2, Sky = 4 };

IQ_STRUCT()
struct Point
{
    IQ_PROPERTY()
    int x = 0;
    IQ_PROPERTY(ClampMax = 50)
    int y = 0;
    /// Not reflected.
    int secret = 0;

    IQ_FUNCTION(CallInEditor)
    void shift(int by = 1) { x += by; }
    IQ_FUNCTION()
    int sum() const { return x + y; }
};

IQ_CLASS()
class Lamp
{
    IQ_BODY()

public:
    virtual ~Lamp() = default;

    IQ_PROPERTY(ClampMax = 100)
    float power = 40;
    IQ_PROPERTY()
    int count = 0;
    IQ_PROPERTY()
    std::int64_t big = 0;
    IQ_PROPERTY()
    std::string name = "desk";
    IQ_PROPERTY()
    Mode mode = Mode::Off;
    IQ_PROPERTY()
    Layer layers = Layer::World;
    IQ_PROPERTY()
    std::optional<int> limit;
    IQ_PROPERTY()
    std::variant<std::monostate, int> choice;
    IQ_PROPERTY()
    Point position;
    IQ_PROPERTY()
    Point* aim = nullptr;
    IQ_PROPERTY()
    inspeqt::InstancedStruct extra;
    IQ_PROPERTY()
    std::vector<int> ids{1, 2};
    IQ_PROPERTY(ClampMin = 0, ClampMax = 9)
    std::vector<int> digits;
    IQ_PROPERTY(Validator = checkOdd)
    std::vector<int> odds;
    IQ_PROPERTY()
    std::vector<Point> points;
    IQ_PROPERTY()
    std::vector<std::string> names;
    IQ_PROPERTY()
    std::map<std::string, int> stock{{"bulb", 3}};
    IQ_PROPERTY()
    std::set<int> marks{1};
    IQ_PROPERTY()
    std::set<int> others{2, 3};
    IQ_PROPERTY(VisibleAnywhere)
    int serial = 7;
    IQ_PROPERTY(VisibleAnywhere)
    std::vector<int> history{5};
    IQ_PROPERTY(NonTransactional)
    int uses = 0;
    IQ_PROPERTY(OnChanged = noteChange)
    int watched = 0;
    int changes = 0;

    const std::vector<int>& sorted() const { return m_sorted; }
    void setSorted(std::vector<int> values);
    Point pivot() const { return m_pivot; }
    void setPivot(Point pivot) { m_pivot = pivot; }

    /// Doubles it.
    IQ_FUNCTION(Category = "Maths")
    int twice(int value) { return 2 * value; }
    IQ_FUNCTION()
    double mix(double a, double b = 0.5) const { return a + b; }
    IQ_FUNCTION()
    static std::string greet(std::string_view who = "you");
    IQ_FUNCTION()
    bool split(int value, int& tens, int& ones) const;
    IQ_FUNCTION()
    void setMode(Mode next) { mode = next; }
    IQ_FUNCTION()
    int distance(const Point& to) const { return to.x - position.x; }
    IQ_FUNCTION()
    static void flip(Point* point) { std::swap(point->x, point->y); }
    IQ_FUNCTION()
    Point& last() { return points.back(); }
    IQ_FUNCTION()
    int take(std::unique_ptr<Point> point) { return point ? point->x : -1; }
    IQ_FUNCTION()
    inspeqt::Result refuse() { return inspeqt::Result::failure("not today"); }
    IQ_FUNCTION()
    bool isBright() const { return power > 50; }
    IQ_FUNCTION()
    int grow();
    /// These move every element, and only then use their arguments.
    IQ_FUNCTION()
    int regrow(const Point& point, int& out);
    IQ_FUNCTION()
    static void refill(std::vector<Point>& all, Point& model);
    IQ_FUNCTION()
    void aimAt(Point& point) { aim = &point; }

    IQ_FUNCTION(CallInEditor)
    void switchOff();
    IQ_FUNCTION(CallInEditor)
    float boost(IQ_PARAM(ClampMax = 20) float by = 5);
    IQ_FUNCTION(CallInEditor, EditCondition = "count > 0")
    void spend() { --count; }
    IQ_FUNCTION(CallInEditor)
    int measure(int& idCount) const;

    IQ_FUNCTION(NativeEvent)
    int hit(int damage, const std::string& source = "fall");
    virtual int hit_Implementation(int damage, const std::string& source);
    IQ_FUNCTION(BlueprintNativeEvent)
    void describe(std::string& text) const;

private:
    void describe_Implementation(std::string& text) const { text = name; }
    void noteChange() { ++changes; }
    std::string checkOdd(const std::vector<int>& values) const;

    IQ_PROPERTY(Getter, Setter)
    std::vector<int> m_sorted;
    IQ_PROPERTY(Getter, Setter)
    Point m_pivot;
};

IQ_CLASS()
class Torch : public Lamp
{
public:
    int hit_Implementation(int, const std::string&) override { return -1; }
};

/// What `probe` last saw.
struct Sighting
{
    const inspeqt::Property* property = nullptr;
    void* address = nullptr;
    void* container = nullptr;
};

IQ_CLASS(FunctionLibrary)
struct Tools
{
    static inline Sighting sighting;

    IQ_FUNCTION(CustomThunk, CustomStructureParam = "value")
    static std::string probe(const inspeqt::Wildcard& value);
    IQ_DECLARE_FUNCTION(execProbe);

    /// Appends through the address, as a thunk that knows nothing of the pipeline would.
    IQ_FUNCTION(CustomThunk, ArrayParm = "array", ArrayTypeDependentParams = "item",
                AutoCreateRefTerm = "item")
    static void push(const int& item, std::vector<int>& array);
    IQ_DECLARE_FUNCTION(execPush);

    IQ_FUNCTION(CustomThunk, ArrayParm = "a, b")
    static void pair(const int& a, const int& b);
    IQ_DECLARE_FUNCTION(execPair) {}

    IQ_FUNCTION(CustomThunk, SetParam = "a|x, b|y", AutoCreateRefTerm = "x, y")
    static void twoSets(const int& a, const int& x, const int& b, const int& y);
    IQ_DECLARE_FUNCTION(execTwoSets) {}

    IQ_FUNCTION(CustomThunk)
    static void careless(int number);
    IQ_DECLARE_FUNCTION(execCareless);
};

IQ_FUNCTION(Pure)
inline int square(int value)
{
    return value * value;
}

} // namespace stage
