#pragma once

#include <inspeqt/annotations.h>
#include <inspeqt/datatable.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace canvases {

IQ_STRUCT()
struct CanvasLayer
{
    IQ_PROPERTY()
    std::string name;
    IQ_PROPERTY()
    int opacity = 0;
    int pixels = 0;
};

IQ_STRUCT()
struct Canvas
{
    void setSorted(std::vector<CanvasLayer> given)
    {
        std::ranges::stable_sort(given, {}, &CanvasLayer::name);
        sorted = std::move(given);
    }
    bool setShares(const std::vector<int>& given)
    {
        if (std::accumulate(given.begin(), given.end(), 0) != 100)
            return false;
        shares = given;
        return true;
    }
    void setStops(std::vector<int> given)
    {
        std::ranges::sort(given);
        stops = std::move(given);
    }
    void setLength(int given)
    {
        length = given;
        wave.resize(static_cast<std::size_t>(length), 1);
    }
    void sortQueue() { std::ranges::stable_sort(queue, {}, &CanvasLayer::opacity); }

    IQ_FUNCTION(CallInEditor)
    void dropFirstAndFade()
    {
        layers.erase(layers.begin());
        for (CanvasLayer& layer : layers)
            --layer.opacity;
    }
    IQ_FUNCTION(CallInEditor)
    void replaceLast() { layers.back() = {"moon", 1, 0}; }
    IQ_FUNCTION()
    static void flip(std::vector<CanvasLayer>& given) { std::ranges::reverse(given); }

    IQ_PROPERTY()
    std::vector<CanvasLayer> layers = {{"sky", 100, 1}, {"tree", 7, 2}};
    IQ_PROPERTY(Setter)
    std::vector<CanvasLayer> sorted = {{"a", 1, 1}, {"b", 2, 2}};
    IQ_PROPERTY(OnChanged = sortQueue)
    std::vector<CanvasLayer> queue = {{"a", 1, 1}, {"b", 2, 2}, {"c", 3, 3}};
    IQ_PROPERTY()
    std::map<std::string, CanvasLayer> named = {{"a", {"sky", 100, 1}}, {"b", {"tree", 7, 2}}};
    IQ_PROPERTY()
    std::vector<std::unique_ptr<CanvasLayer>> owned;
    IQ_PROPERTY()
    std::vector<std::shared_ptr<CanvasLayer>> shared;
    IQ_PROPERTY()
    std::shared_ptr<CanvasLayer> favorite;
    IQ_PROPERTY()
    std::optional<CanvasLayer> mask = CanvasLayer{"mask", 1, 9};
    IQ_PROPERTY()
    CanvasLayer* current = nullptr;
    IQ_PROPERTY()
    inspeqt::DataTable table;
    IQ_PROPERTY()
    std::set<std::string> tags = {"x"};
    IQ_PROPERTY()
    std::vector<int> gears = {1, 2, 3};
    IQ_PROPERTY()
    std::array<int, 3> axis = {1, 0, 0};
    IQ_PROPERTY(Setter)
    std::vector<int> shares = {50, 50};
    IQ_PROPERTY(Setter)
    std::vector<int> stops = {1, 5};
    IQ_PROPERTY()
    std::vector<int> wave = {7, 8};
    IQ_PROPERTY(Setter)
    int length = 2;
};

} // namespace canvases
