#include "sample/level.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <stdexcept>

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

void Road::reverse()
{
    std::ranges::reverse(points);
}

Vec2 Road::pointAt(double distance) const
{
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2 from = points[i - 1];
        const Vec2 to = points[i];
        const double step = std::hypot(to.x - from.x, to.y - from.y);
        if (distance < step) {
            const auto share = static_cast<float>(distance > 0 ? distance / step : 0);
            return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
        }
        distance -= step;
    }
    return points.empty() ? Vec2() : points.back();
}

void Level::setTimeOfDay(float hour)
{
    const double angle = (std::clamp(hour, 6.0F, 18.0F) - 6) / 12 * std::numbers::pi;
    const auto height = static_cast<float>(std::round(std::sin(angle) * 100) / 100);
    sunRotation = {0, std::sin(angle / 2), 0, std::cos(angle / 2)};
    sunIntensity = 100 * height;
    sunColor = {1, std::lerp(0.55F, 1.0F, height), std::lerp(0.25F, 0.95F, height), 1};
}

int Level::lightDarkRoads(float spacing, float power)
{
    constexpr int mostOnOneRoad = 1000;
    constexpr float poleHeight = 4.25F;
    int added = 0;
    for (Road& road : roads) {
        const auto isOnRoad = [&road](const std::unique_ptr<Light>& light) {
            const auto* street = dynamic_cast<const StreetLight*>(light.get());
            return street && street->road == &road;
        };
        if (road.points.empty() || std::ranges::any_of(lights, isOnRoad))
            continue;
        const double gaps = road.length() / spacing;
        if (!(gaps >= 0 && gaps < mostOnOneRoad))
            throw std::invalid_argument("the spacing is too small for " + road.name);
        for (int i = 0; i <= static_cast<int>(gaps); ++i, ++added) {
            const Vec2 place = road.pointAt(i * double{spacing});
            auto light = std::make_unique<StreetLight>();
            light->name = road.name + ' ' + std::to_string(i + 1);
            light->power = power;
            light->placement.position = {place.x, place.y, poleHeight};
            light->road = &road;
            lights.push_back(std::move(light));
        }
    }
    return added;
}

int Level::countCreatures(Difficulty difficulty) const
{
    const auto scale = scaling.find(difficulty);
    double sum = 0;
    for (const SpawnWave& wave : waves)
        sum += std::round(wave.count * (scale == scaling.end() ? 1.0 : scale->second));
    return static_cast<int>(std::fmin(sum, std::numeric_limits<int>::max()));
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
