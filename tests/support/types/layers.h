#pragma once

// Elements with members that are not reflected, and setters that do more than they are told.

#include <inspeqt/reflection.h>

#include <algorithm>
#include <map>

namespace layers {

IQ_STRUCT()
struct Sheet
{
    IQ_PROPERTY()
    std::string name;
    IQ_PROPERTY()
    int opacity = 100;
    std::vector<int> pixels;

    bool operator==(const Sheet&) const = default;
};

using Sheets = std::vector<Sheet>;

inline Sheets skyAndTree()
{
    return {{"sky", 100, {1}}, {"tree", 7, {2}}};
}

IQ_STRUCT()
struct Dot
{
    IQ_PROPERTY()
    int x = 0;
    IQ_PROPERTY()
    int y = 0;
    int serial = 0;

    bool operator==(const Dot&) const = default;
};

/// It cannot be copied.
IQ_STRUCT()
struct Mask
{
    IQ_PROPERTY()
    int rank = 0;
    std::unique_ptr<int> bits;
};

IQ_CLASS()
class Figure
{
public:
    virtual ~Figure() = default;
    virtual int corners() const = 0;
    void label(std::string text) { m_label = std::move(text); }
    const std::string& label() const { return m_label; }

private:
    std::string m_label;
};

IQ_CLASS()
class Polygon : public Figure
{
    IQ_BODY()
public:
    Polygon()
        : m_points{{1, 1, 1}}
    {
    }
    int corners() const override { return static_cast<int>(m_points.size()); }
    void add(Dot point) { m_points.push_back(point); }
    IQ_PROPERTY()
    int width = 1;

private:
    std::vector<Dot> m_points;
};

/// It claims to be copyable, and is not.
IQ_CLASS()
class Collage : public Figure
{
public:
    int corners() const override { return 0; }
    IQ_PROPERTY()
    int width = 1;

private:
    using Pieces = std::vector<std::unique_ptr<Sheet>>;
    Pieces m_pieces;
};

IQ_STRUCT()
struct Drawing
{
    IQ_PROPERTY()
    std::vector<std::unique_ptr<Figure>> figures;
};

IQ_STRUCT()
struct Picture
{
    IQ_PROPERTY()
    Sheets layers = skyAndTree();
    IQ_PROPERTY()
    std::vector<std::unique_ptr<Sheet>> boxed;
    IQ_PROPERTY()
    std::map<std::string, Sheet> named;
    IQ_PROPERTY()
    std::vector<int> numbers;
    IQ_PROPERTY()
    std::array<float, 3> position = {};
    IQ_PROPERTY()
    std::vector<std::vector<int>> rows;
    IQ_PROPERTY()
    std::vector<Dot> dots;

    IQ_FUNCTION(CallInEditor)
    void fadeLast() { layers.back().opacity -= 1; }
    IQ_FUNCTION(CallInEditor)
    void shiftDots()
    {
        for (Dot& dot : dots)
            ++dot.x;
    }
    IQ_FUNCTION(CallInEditor)
    void rotate()
    {
        layers.erase(layers.begin());
        layers.push_back({"moon", 100, {9}});
    }
};

IQ_STRUCT()
struct Wave
{
    IQ_PROPERTY(Setter)
    int count = 0;
    void setCount(int value)
    {
        count = value;
        const auto size = static_cast<std::size_t>(value);
        samples.resize(size);
        layers.resize(std::min(layers.size(), size));
        while (named.size() > size)
            named.erase(named.begin());
        current = std::min(current, value - 1);
    }
    IQ_PROPERTY()
    std::vector<float> samples;
    IQ_PROPERTY()
    Sheets layers;
    IQ_PROPERTY()
    std::map<int, Sheet> named;
    IQ_PROPERTY()
    int current = 0;

    IQ_PROPERTY(Setter)
    bool isMuted = true;
    void setIsMuted(bool value)
    {
        isMuted = value;
        if (isMuted)
            samples.clear();
    }

    IQ_PROPERTY(Setter, NoSideEffects)
    int gain = 0;
    void setGain(int value) { gain = value; }
    IQ_PROPERTY(Getter, Setter)
    int watched = 0;
    int getWatched() const
    {
        ++reads;
        return watched;
    }
    void setWatched(int value) { watched = value; }
    mutable int reads = 0;
};

IQ_STRUCT()
struct Ranking
{
    IQ_PROPERTY(Setter)
    Sheets layers = {{"tree", 7, {2}}, {"hill", 50, {3}}, {"sky", 100, {1}}};
    void setLayers(Sheets value)
    {
        layers = std::move(value);
        std::ranges::stable_sort(layers, {}, &Sheet::opacity);
    }
    IQ_PROPERTY(Setter)
    std::vector<Dot> dots;
    void setDots(std::vector<Dot> value)
    {
        dots = std::move(value);
        std::ranges::stable_sort(dots, {}, &Dot::x);
    }
    IQ_PROPERTY(OnChanged = sortMasks)
    std::vector<Mask> masks;
    void sortMasks() { std::ranges::stable_sort(masks, {}, &Mask::rank); }
    IQ_PROPERTY(Setter)
    int maskLimit = 9;
    void setMaskLimit(int value)
    {
        maskLimit = value;
        masks.resize(std::min(masks.size(), static_cast<std::size_t>(value)));
    }
};

using Boxes = std::vector<std::unique_ptr<Sheet>>;

/// Each takes at most two, and lets the argument die otherwise.
IQ_STRUCT()
struct Shelves
{
    IQ_PROPERTY(Setter)
    Boxes answering;
    bool setAnswering(Boxes value)
    {
        if (value.size() <= 2)
            answering = std::move(value);
        return !answering.empty();
    }
    IQ_PROPERTY(Setter)
    Boxes throwing;
    void setThrowing(Boxes value)
    {
        if (value.size() > 2)
            throw std::length_error("refused");
        throwing = std::move(value);
    }
    IQ_PROPERTY(Setter)
    Boxes silent;
    void setSilent(Boxes value)
    {
        if (value.size() <= 2)
            silent = std::move(value);
    }
    IQ_PROPERTY(Setter)
    std::vector<Mask> masks;
    void setMasks(std::vector<Mask> value)
    {
        if (value.size() > 2)
            throw std::length_error("refused");
        masks = std::move(value);
    }
};

IQ_STRUCT()
struct Fragile
{
    IQ_PROPERTY(OnChanged = check)
    std::vector<int> numbers;
    IQ_PROPERTY(OnChanged = check)
    int level = 0;
    void check() const
    {
        if (isBroken)
            throw std::runtime_error("the device is off");
    }
    bool isBroken = false;
};

IQ_STRUCT()
struct Table
{
    IQ_PROPERTY()
    std::vector<int> values = std::vector<int>(20'000, 1);
    IQ_PROPERTY()
    std::vector<std::string> names = std::vector<std::string>(20'000, "a");
};

IQ_STRUCT()
struct Tables
{
    IQ_PROPERTY()
    Table table;
};

IQ_STRUCT()
struct Cursor
{
    IQ_PROPERTY()
    Sheet* at = nullptr;
    IQ_PROPERTY()
    std::vector<Sheet*> seen;
};

IQ_STRUCT()
struct Holder
{
    IQ_PROPERTY()
    std::weak_ptr<Sheet> inner;
    IQ_PROPERTY(Instanced)
    std::shared_ptr<Sheet> layer = std::make_shared<Sheet>();
};

IQ_STRUCT()
struct Watched
{
    IQ_PROPERTY()
    Holder holder;
    IQ_PROPERTY()
    std::weak_ptr<Sheet> watcher;
    IQ_PROPERTY()
    std::vector<std::shared_ptr<Sheet>> shared;

    IQ_PROPERTY(Setter)
    Boxes sorted;
    void setSorted(Boxes value)
    {
        sorted = std::move(value);
        std::ranges::stable_sort(sorted, {},
                                 [](const auto& layer) { return layer ? layer->opacity : 0; });
    }
    IQ_PROPERTY()
    Sheet* active = nullptr;
};

} // namespace layers
