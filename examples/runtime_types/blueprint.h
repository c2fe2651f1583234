#pragma once

#include <inspeqt/annotations.h>
#include <inspeqt/result.h>
#include <inspeqt/type.h>

#include <optional>
#include <string>
#include <vector>

namespace variables {

IQ_ENUM()
enum class Kind { Switch, Count, Number, Text, Choice, Color, Point };

IQ_ENUM()
enum class Quantity { One, Optional, List, ByName };

/// One variable, as a designer describes it.
IQ_STRUCT()
struct Variable
{
    IQ_PROPERTY()
    std::string name = "New variable";
    IQ_PROPERTY()
    Kind kind = Kind::Number;
    IQ_PROPERTY()
    Quantity quantity = Quantity::One;
    IQ_PROPERTY()
    std::string category = "General";
    /// What a new object holds, as value text.
    IQ_PROPERTY(DisplayName = "Default")
    std::string initial = {};

    IQ_PROPERTY(EditCondition = "kind == Count || kind == Number", EditConditionHides)
    std::optional<double> minimum = {};
    IQ_PROPERTY(EditCondition = "kind == Count || kind == Number", EditConditionHides)
    std::optional<double> maximum = {};
    IQ_PROPERTY(EditCondition = "kind == Count || kind == Number", EditConditionHides)
    std::string units = {};
    IQ_PROPERTY(EditCondition = "kind == Choice", EditConditionHides)
    std::vector<std::string> choices = {};
};

/// A class that exists only as data.
IQ_STRUCT()
struct Blueprint
{
    IQ_PROPERTY()
    std::string name;
    IQ_PROPERTY(TitleProperty = name)
    std::vector<Variable> variables;
};

Blueprint sampleBlueprint();

/// Makes the struct that the blueprint describes. A failure names the variable.
inspeqt::Result makeType(const Blueprint& blueprint, const inspeqt::Type*& type);

} // namespace variables
