#pragma once

#include <inspeqt/annotations.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

namespace boards {

IQ_STRUCT()
struct Item
{
    IQ_PROPERTY()
    std::string name;
    IQ_PROPERTY()
    int weight = 0;
    IQ_PROPERTY()
    std::vector<Item> children;

    /// What no edit may lose, or give to another item.
    int serial = 0;

    // Only the model reads these.
    int id = 0;
    /// The id of the item that this one is a duplicate of.
    int original = 0;
    std::string key;
};
using Items = std::vector<Item>;

IQ_STRUCT()
struct Board
{
    static constexpr int refusedWeight = -1;
    /// Goes into the samples that setCount() makes, so that no two look alike.
    static inline int batch = 0;

    bool setRanked(std::vector<Item> given)
    {
        if (std::ranges::count(given, refusedWeight, &Item::weight) > 0)
            return false;
        std::ranges::stable_sort(given, {}, &Item::weight);
        ranked = std::move(given);
        return true;
    }
    bool setCount(int given)
    {
        if (given < 0)
            return false;
        const std::size_t kept = samples.size();
        count = given;
        samples.resize(static_cast<std::size_t>(count));
        for (std::size_t i = kept; i < samples.size(); ++i) {
            samples[i].weight = -10'000 * (batch + 1) - static_cast<int>(i);
            samples[i].name = "sample" + std::to_string(samples[i].weight);
        }
        return true;
    }
    IQ_FUNCTION(CallInEditor)
    void load()
    {
        for (Item& item : items)
            item.weight += 1'000'000;
    }
    IQ_FUNCTION(CallInEditor)
    void reverse() { std::ranges::reverse(items); }

    IQ_PROPERTY()
    std::vector<Item> items;
    IQ_PROPERTY(Setter)
    std::vector<Item> ranked;
    IQ_PROPERTY()
    std::vector<Item> samples;
    IQ_PROPERTY(Setter)
    int count = 0;
    IQ_PROPERTY()
    std::map<std::string, Item> named;
};

IQ_STRUCT()
struct Table
{
    IQ_PROPERTY()
    std::vector<int> cells = std::vector<int>(10'050);
};

} // namespace boards
