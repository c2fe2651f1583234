#include "sample/level.h"

#include <algorithm>
#include <cmath>

namespace harbour {

void Road::setLanes(int lanes)
{
    constexpr float narrowestLane = 2.5F;
    m_lanes = lanes;
    width = std::max(width, static_cast<float>(lanes) * narrowestLane);
}

double Road::length() const
{
    double sum = 0;
    for (std::size_t i = 1; i < points.size(); ++i)
        sum += std::hypot(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y);
    return sum;
}

double Level::totalPower() const
{
    double sum = 0;
    for (const auto& light : lights)
        sum += light ? light->power : 0;
    return sum;
}

std::string Level::checkName(const std::string& candidate) const
{
    return candidate.empty() ? "a level needs a name" : "";
}

std::vector<std::string> Level::roadNames() const
{
    std::vector<std::string> names;
    names.reserve(roads.size());
    for (const Road& road : roads)
        names.push_back(road.name);
    return names;
}

} // namespace harbour
