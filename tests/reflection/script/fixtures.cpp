#include "reflection/script/fixtures.h"

#include <algorithm>

using namespace inspeqt;

namespace stage {

void Lamp::setSorted(std::vector<int> values)
{
    std::ranges::sort(values);
    m_sorted = std::move(values);
}

std::string Lamp::greet(std::string_view who)
{
    return "hello " + std::string(who);
}

bool Lamp::split(int value, int& tens, int& ones) const
{
    tens = value / 10;
    ones = value % 10;
    return ones == 0;
}

int Lamp::grow()
{
    points.resize(points.size() + 1000);
    return 9;
}

int Lamp::regrow(const Point& point, int& out)
{
    points = std::vector<Point>(points.size());
    out = 70;
    return point.x;
}

void Lamp::refill(std::vector<Point>& all, Point& model)
{
    all = std::vector<Point>(2);
    all[1] = model;
    model.y = 70;
}

void Lamp::switchOff()
{
    power = 0;
    ids.push_back(0);
    ++serial;
    ++uses;
    if (name == "broken")
        throw std::runtime_error("the switch is stuck");
}

float Lamp::boost(float by)
{
    return power += by;
}

int Lamp::measure(int& idCount) const
{
    idCount = static_cast<int>(ids.size());
    return serial;
}

int Lamp::hit_Implementation(int damage, const std::string& source)
{
    if (damage < 0)
        throw std::domain_error("a hit cannot heal");
    name = source;
    return count += damage;
}

std::string Lamp::checkOdd(const std::vector<int>& values) const
{
    return std::ranges::all_of(values, [](int n) { return n % 2 != 0; }) ? "" : "only odd numbers";
}

IQ_DEFINE_FUNCTION(Tools::execProbe)
{
    frame.stepCompiledIn();
    sighting = {frame.mostRecentProperty(), frame.mostRecentPropertyAddress(),
                frame.mostRecentPropertyContainer().address()};
    IQ_FINISH;
    *static_cast<std::string*>(IQ_RESULT_PARAM) = sighting.property->type().name();
}

IQ_DEFINE_FUNCTION(Tools::execPush)
{
    IQ_GET_WILDCARD(item);
    frame.stepCompiledIn();
    ScriptArrayHelper array(*frame.mostRecentProperty(), frame.mostRecentPropertyContainer());
    IQ_FINISH;
    const Value copy = Value::copyOf(item);
    const std::size_t index = array.addValue();
    array.setValue(index, copy.ref());
    if (Point* point = array.elementPtr(index).as<Point>())
        point->secret = 99;
}

IQ_DEFINE_FUNCTION(Tools::execCareless)
{
    IQ_GET(float, number);
    frame.fail(std::to_string(number));
}

} // namespace stage
