#pragma once

#include <inspeqt/annotations.h>
#include <inspeqt/datatable.h>

#include <map>
#include <set>

namespace armoury {

IQ_ENUM()
enum class Rarity { Common, Rare, Epic };

IQ_STRUCT()
struct Range
{
    IQ_PROPERTY()
    float low = 0;
    IQ_PROPERTY()
    float high = 1;
};

IQ_STRUCT()
struct Override
{
    IQ_PROPERTY()
    std::optional<std::optional<std::string>> note;
};

IQ_STRUCT()
struct Drop
{
    IQ_PROPERTY()
    std::string itemId;
    IQ_PROPERTY()
    int quantity = 1;
};

IQ_STRUCT()
struct Item
{
    IQ_PROPERTY()
    std::string title;
    IQ_PROPERTY(ClampMin = 0, ClampMax = 100)
    int damage = 1;
    IQ_PROPERTY()
    double maxWeight = 0;
    IQ_PROPERTY()
    bool stacks = false;
    IQ_PROPERTY()
    Rarity rarity = Rarity::Common;
    IQ_PROPERTY()
    Range reach;
    IQ_PROPERTY()
    std::vector<Drop> drops;
};

IQ_STRUCT()
struct Spell
{
    IQ_PROPERTY()
    int power = 0;
};

IQ_STRUCT()
struct Rack
{
    IQ_PROPERTY()
    std::vector<Rarity> takes;
};

IQ_STRUCT()
struct Belt
{
    IQ_PROPERTY()
    std::array<int, 3> slots{1, 1, 1};
};

IQ_STRUCT()
struct Outfit
{
    IQ_PROPERTY()
    Belt belt;
};

/// Its setter does not take back what its getter gives.
IQ_CLASS()
class Scale
{
    IQ_BODY()
public:
    int grams() const { return m_grams; }
    void setGrams(int grams) { m_grams = grams + 10; }

private:
    IQ_PROPERTY(Getter, Setter)
    int m_grams = 0;
};

/// A row with a property of each remaining kind.
IQ_STRUCT()
struct Chest
{
    IQ_PROPERTY()
    std::string label = "unnamed";
    IQ_PROPERTY()
    std::optional<std::string> note;
    IQ_PROPERTY()
    std::optional<double> chance;
    IQ_PROPERTY()
    std::map<std::string, int> stock;
    IQ_PROPERTY()
    std::set<int> levels;
    IQ_PROPERTY()
    std::array<int, 2> size{1, 1};
    IQ_PROPERTY()
    std::variant<int, std::string, Range> lock;
    IQ_PROPERTY()
    std::unique_ptr<Spell> trap;
    IQ_PROPERTY()
    std::uint64_t serial = 0;
};

IQ_CLASS()
class Door
{
    IQ_BODY()
public:
    int width() const { return m_width; }
    bool setWidth(int width)
    {
        m_width = width > 0 ? width : m_width;
        return width > 0;
    }

    IQ_PROPERTY()
    int height = 2;

private:
    IQ_PROPERTY(Getter, Setter)
    int m_width = 1;
};

IQ_STRUCT()
struct Shop
{
    IQ_PROPERTY()
    inspeqt::DataTable items{inspeqt::typeOf<Item>()};
    IQ_PROPERTY()
    inspeqt::DataTableRowHandle special{items};
    IQ_PROPERTY()
    inspeqt::DataTable anything;
    IQ_PROPERTY()
    Item draft;
    IQ_PROPERTY()
    Spell spell;
    IQ_PROPERTY()
    std::vector<Item> list;
};

} // namespace armoury
