#pragma once

#include <inspeqt/annotations.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace buttons {

IQ_STRUCT()
struct Fuse
{
    IQ_FUNCTION(CallInEditor)
    void blow() { isWhole = false; }

    IQ_PROPERTY()
    bool isWhole = true;
};

IQ_STRUCT()
struct Heater
{
    /// Cuts the power.
    IQ_FUNCTION(CallInEditor, Category = "Heat", EditCondition = "power > 0")
    void switchOff() { power = 0; }

    IQ_FUNCTION(CallInEditor, Category = "Heat")
    int boost(int factor = 2, const std::vector<int>& extras = {})
    {
        power *= factor;
        for (const int extra : extras)
            power += extra;
        if (power > 1000)
            throw std::runtime_error("that is too hot");
        return power;
    }

    IQ_FUNCTION(CallInEditor, Category = "Care")
    std::string describe() const { return std::to_string(power) + " W"; }

    IQ_FUNCTION()
    void noButton() { power = -1; }

    IQ_PROPERTY(Category = "Heat")
    int power = 10;
    IQ_PROPERTY(Category = "Care")
    int m_factor = 7;
    IQ_PROPERTY(Category = "Care")
    std::vector<Fuse> fuses = std::vector<Fuse>(20);
};

} // namespace buttons
