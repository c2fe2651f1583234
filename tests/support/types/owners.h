#pragma once

// Classes that own what cannot be copied, and lists of pointers to what the host owns.

#include "support/types/layers.h"

#include <set>

namespace owners {

IQ_STRUCT()
struct Heap
{
    IQ_PROPERTY()
    layers::Boxes boxes;
};

/// Each setter takes at most two, and lets its argument die otherwise.
IQ_STRUCT()
struct Piles
{
    IQ_PROPERTY(Setter)
    Heap pile;
    void setPile(Heap value)
    {
        if (value.boxes.size() <= 2)
            pile = std::move(value);
    }
    IQ_PROPERTY(Setter)
    std::optional<Heap> spare = Heap();
    void setSpare(std::optional<Heap> value)
    {
        if (!value || value->boxes.size() <= 2)
            spare = std::move(value);
    }
    IQ_PROPERTY(Setter)
    layers::Mask mask;
    void setMask(layers::Mask value)
    {
        if (value.rank <= 2)
            mask = std::move(value);
    }
};

IQ_STRUCT()
struct Deck
{
    IQ_PROPERTY()
    layers::Sheets sheets = layers::skyAndTree();
    IQ_FUNCTION(CallInEditor)
    void draw() { sheets.erase(sheets.begin()); }
};

IQ_STRUCT()
struct Game
{
    IQ_PROPERTY(Setter)
    Deck deck;
    void setDeck(const Deck& value) { deck = value; }
    IQ_FUNCTION()
    static void flip(layers::Sheets& sheets) { std::ranges::reverse(sheets); }
};

/// Its implicit copy constructor would have the memory freed twice.
IQ_CLASS()
class Buffer
{
public:
    virtual ~Buffer() { delete[] m_bytes; }
    IQ_PROPERTY()
    int size = 1;

private:
    char* m_bytes = new char[1];
};

IQ_CLASS()
class NamedBuffer : public Buffer
{
public:
    IQ_PROPERTY()
    std::string name;
};

IQ_STRUCT()
struct Buffers
{
    IQ_PROPERTY()
    std::vector<std::unique_ptr<Buffer>> all;
    IQ_PROPERTY(Setter)
    int level = 0;
    void setLevel(int value) { level = value; }
};

IQ_STRUCT()
struct Party
{
    IQ_PROPERTY()
    std::vector<layers::Figure*> members;
    int serial = 0;
};

IQ_STRUCT()
struct Roster
{
    IQ_PROPERTY()
    int round = 0;
    IQ_PROPERTY()
    std::vector<layers::Figure*> figures;
    IQ_PROPERTY()
    std::set<layers::Figure*> marked;
    IQ_PROPERTY()
    std::vector<Party> parties;
    IQ_FUNCTION(CallInEditor)
    void unmark() { marked.clear(); }
    IQ_FUNCTION(CallInEditor)
    void disband() { parties.clear(); }
};

/// Its setter changes a sibling of each kind.
IQ_STRUCT()
struct Mixer
{
    IQ_PROPERTY(Setter)
    bool isOn = true;
    void setIsOn(bool value)
    {
        isOn = value;
        flags.resize(3);
        tags.erase(tags.begin(), tags.lower_bound(4000));
        std::swap(pair[0], pair[1]);
        maybe.reset();
        either = 1;
        rows.removeRow("sky");
    }
    IQ_PROPERTY()
    std::vector<bool> flags = std::vector<bool>(5000, true);
    IQ_PROPERTY()
    std::set<int> tags = {1, 2, 5000};
    IQ_PROPERTY()
    layers::Sheet pair[2] = {layers::skyAndTree()[0], layers::skyAndTree()[1]};
    IQ_PROPERTY()
    std::optional<layers::Sheet> maybe = pair[0];
    IQ_PROPERTY()
    std::variant<int, layers::Sheet> either = pair[1];
    IQ_PROPERTY()
    inspeqt::DataTable rows{inspeqt::typeOf<layers::Sheet>()};
};

} // namespace owners
