#pragma once

// The types of the files in stored/. Like those files they never change; a later version of a
// format gets types and a folder of its own.

#include <inspeqt/annotations.h>
#include <inspeqt/datatable.h>
#include <inspeqt/instancedstruct.h>

#include <array>
#include <chrono>
#include <filesystem>
#include <list>
#include <map>
#include <set>
#include <unordered_map>
#include <variant>

namespace stored {

IQ_ENUM()
enum class Tide { Ebb = -1, Slack, Flood };

IQ_ENUM(Flags)
enum class Signals : std::uint8_t { Horn = 1, Lamp = 2 };

IQ_STRUCT()
struct Point
{
    IQ_PROPERTY()
    float x = 0;
    IQ_PROPERTY()
    float y = 0;

    bool operator<(const Point& other) const { return x != other.x ? x < other.x : y < other.y; }
};

IQ_CLASS()
struct Vessel
{
    virtual ~Vessel() = default;
    IQ_PROPERTY()
    std::string name;
};

IQ_CLASS()
struct Tug : Vessel
{
    IQ_PROPERTY()
    int pull = 0;
    /// It hides the base's.
    IQ_PROPERTY()
    std::string name;
};

/// Every kind of value that stands alone.
IQ_STRUCT()
struct Berth
{
    IQ_PROPERTY()
    bool open = false;
    IQ_PROPERTY()
    std::int64_t lowest = 0;
    IQ_PROPERTY()
    std::uint64_t highest = 0;
    IQ_PROPERTY()
    float depth = 0;
    IQ_PROPERTY()
    std::vector<double> readings;
    IQ_PROPERTY()
    long double wide = 0;
    IQ_PROPERTY()
    std::string text;
    IQ_PROPERTY()
    std::string formula;
    IQ_PROPERTY()
    std::filesystem::path chart;
    IQ_PROPERTY()
    std::chrono::milliseconds delay{0};
    IQ_PROPERTY()
    std::vector<Tide> tides;
    IQ_PROPERTY()
    Signals shown = Signals::Horn;
    IQ_PROPERTY()
    Point place;
    IQ_PROPERTY()
    std::pair<int, std::string> pair;
    IQ_PROPERTY()
    std::array<int, 2> size{};
    IQ_PROPERTY()
    std::vector<bool> bits;
    IQ_PROPERTY()
    std::list<Point> route;
    IQ_PROPERTY()
    std::map<std::string, int> fees;
    IQ_PROPERTY()
    std::unordered_map<int, std::string> byNumber;
    IQ_PROPERTY()
    std::map<Point, Tide> byPlace;
    IQ_PROPERTY()
    std::set<std::string> tags;
    IQ_PROPERTY()
    std::optional<int> set;
    IQ_PROPERTY()
    std::optional<int> unset = 1;
    IQ_PROPERTY()
    std::optional<std::optional<int>> nested;
    IQ_PROPERTY()
    std::vector<std::variant<std::monostate, bool, int, std::int64_t, std::uint8_t, double,
                             std::string, Point, std::vector<int>, std::map<std::string, float>>>
        choices;
    IQ_PROPERTY()
    std::unique_ptr<Point> owned;
    IQ_PROPERTY()
    std::vector<std::unique_ptr<Vessel>> vessels;
    IQ_PROPERTY()
    inspeqt::InstancedStruct cargo;
};

/// And those that need a whole document.
IQ_STRUCT()
struct Harbour
{
    IQ_PROPERTY()
    Berth berth;
    IQ_PROPERTY()
    std::string bytes;
    IQ_PROPERTY()
    std::map<std::string, int> byBytes;
    IQ_PROPERTY()
    std::shared_ptr<Vessel> pilot;
    IQ_PROPERTY()
    std::shared_ptr<Vessel> onDuty;
    IQ_PROPERTY()
    std::weak_ptr<Vessel> watched;
    IQ_PROPERTY()
    Point* next = nullptr;
    IQ_PROPERTY()
    inspeqt::DataTable buoys{inspeqt::typeOf<Point>()};
    IQ_PROPERTY()
    inspeqt::DataTableRowHandle nearest{buoys};
};

} // namespace stored
