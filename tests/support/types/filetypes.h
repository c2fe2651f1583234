#pragma once

#include <inspeqt/annotations.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

namespace files {

IQ_ENUM()
enum class Mode { Off = -1, Slow, Fast IQ_META(FormerName = "Quick") };

IQ_ENUM(Flags)
enum class Rights : std::uint8_t { Read = 1, Write = 2 };

IQ_STRUCT()
struct Cell
{
    IQ_PROPERTY()
    int x = 0;
    IQ_PROPERTY()
    int y = 0;

    bool operator<(const Cell& other) const { return x != other.x ? x < other.x : y < other.y; }
};

IQ_STRUCT()
struct Scalars
{
    IQ_PROPERTY()
    bool flag = false;
    IQ_PROPERTY()
    std::int8_t tiny = 0;
    IQ_PROPERTY()
    std::int64_t low = 0;
    IQ_PROPERTY()
    std::uint64_t high = 0;
    IQ_PROPERTY()
    float single = 0;
    IQ_PROPERTY()
    double real = 0;
    IQ_PROPERTY()
    long double wide = 0;
    IQ_PROPERTY()
    std::string text;
    IQ_PROPERTY()
    Mode mode = Mode::Slow;
    IQ_PROPERTY()
    Rights rights = Rights::Read;
    IQ_PROPERTY()
    std::chrono::milliseconds delay{0};
};

IQ_STRUCT()
struct Containers
{
    IQ_PROPERTY()
    std::vector<bool> bits;
    IQ_PROPERTY()
    std::array<int, 3> triple = {};
    IQ_PROPERTY()
    std::map<std::string, int> named;
    IQ_PROPERTY()
    std::unordered_map<int, std::string> numbered;
    IQ_PROPERTY()
    std::map<Cell, int> cells;
    IQ_PROPERTY()
    std::set<int> ids;
    IQ_PROPERTY()
    std::optional<std::optional<int>> nested;
    IQ_PROPERTY()
    std::variant<std::monostate, Cell, std::string> choice;
};

IQ_CLASS()
struct Figure
{
    virtual ~Figure() = default;
    virtual int corners() const = 0;

    IQ_PROPERTY()
    std::string label;
};

IQ_CLASS(FormerName = "Round")
struct Circle : Figure
{
    int corners() const override { return 0; }

    IQ_PROPERTY()
    int radius = 1;
};

IQ_CLASS()
struct Square : Figure
{
    int corners() const override { return 4; }

    IQ_PROPERTY()
    int side = 1;
};

IQ_STRUCT()
struct Item
{
    IQ_PROPERTY()
    std::string name;
    IQ_PROPERTY(ClampMin = 0, ClampMax = 10, FormerName = "amount")
    int count = 0;
};

IQ_STRUCT()
struct Store
{
    IQ_PROPERTY()
    Item* favourite = nullptr;
    IQ_PROPERTY(FormerName = "stock")
    std::vector<Item> items;
    IQ_PROPERTY()
    std::map<std::string, Item> shelves;
    IQ_PROPERTY()
    std::map<int, Item> bins;
    IQ_PROPERTY()
    std::unique_ptr<Figure> sign;
    IQ_PROPERTY()
    std::shared_ptr<Item> first;
    IQ_PROPERTY()
    std::shared_ptr<Item> second;
    IQ_PROPERTY()
    std::weak_ptr<Item> watcher;
    IQ_PROPERTY(Transient)
    int visits = 0;
};

IQ_STRUCT()
struct Family
{
    IQ_PROPERTY()
    std::weak_ptr<Family> parent;
    IQ_PROPERTY()
    std::shared_ptr<Family> favourite;
    IQ_PROPERTY(Instanced)
    std::vector<std::shared_ptr<Family>> children;
    IQ_PROPERTY()
    std::set<Family*> rivals;
};

IQ_STRUCT()
struct Chain
{
    IQ_PROPERTY()
    std::unique_ptr<Chain> next;
};

IQ_STRUCT()
struct Gauge
{
    float shownAmount() const { return amount + 100; }
    int limit() const
    {
        if (isBroken)
            throw std::runtime_error("the gauge is broken");
        return m_limit;
    }
    bool setLimit(int limit)
    {
        if (limit > 100)
            return false;
        m_limit = limit;
        return true;
    }

    IQ_PROPERTY(Getter = shownAmount)
    float amount = 1;
    IQ_PROPERTY(Getter, Setter)
    int m_limit = 10;
    IQ_PROPERTY(VisibleAnywhere)
    int serial = 0;
    bool isBroken = false;
};

IQ_STRUCT()
struct Dimmer
{
    int level() const { return m_level; }
    void setLevel(int level) { m_level = level < most ? level : most; }

    IQ_PROPERTY()
    int most = 100;
    IQ_PROPERTY(Getter, Setter)
    int m_level = 0;
};

struct Foreign
{
    int secret = 0;
};

IQ_STRUCT()
struct Crate
{
    IQ_PROPERTY()
    std::vector<Item> contents{{"straw", 1}};
    IQ_PROPERTY(Transient)
    Foreign cache;
    IQ_PROPERTY()
    std::map<std::string, std::vector<Foreign>> labels;
};

IQ_STRUCT()
struct Stamp
{
    IQ_PROPERTY()
    Foreign ink;
    IQ_PROPERTY()
    Foreign pad;
};

} // namespace files
