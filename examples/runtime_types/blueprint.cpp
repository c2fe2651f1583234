#include "blueprint.h"

#include <inspeqt/qttypes.h>
#include <inspeqt/runtimetype.h>

#include <QColor>
#include <QPointF>

using namespace inspeqt;

namespace variables {
namespace {

const Type& choiceType(const Variable& variable, Result& result)
{
    RuntimeEnumBuilder choice(variable.name);
    std::int64_t value = 0;
    for (const std::string& name : variable.choices)
        choice.enumerator(name, value++);
    result = choice.build();
    return choice.type();
}

const Type& elementType(const Variable& variable, Result& result)
{
    switch (variable.kind) {
    case Kind::Switch:
        return typeOf<bool>();
    case Kind::Count:
        return typeOf<int>();
    case Kind::Number:
        return typeOf<double>();
    case Kind::Choice:
        return choiceType(variable, result);
    case Kind::Color:
        return typeOf<QColor>();
    case Kind::Point:
        return typeOf<QPointF>();
    default:
        return typeOf<std::string>();
    }
}

const Type& several(const Type& element, Quantity quantity)
{
    switch (quantity) {
    case Quantity::Optional:
        return optionalOf(element);
    case Quantity::List:
        return arrayOf(element);
    case Quantity::ByName:
        return mapOf(typeOf<std::string>(), element);
    default:
        return element; // NOLINT(bugprone-return-const-ref-from-parameter): types are never freed
    }
}

/// specifier() takes the designer's words as they are, so they need no quoting.
void describe(RuntimeFieldBuilder field, const Variable& variable)
{
    field.specifier("DisplayName", variable.name).specifier("Category", variable.category);
    if (!variable.initial.empty())
        field.defaultText(variable.initial);
    if (variable.kind != Kind::Count && variable.kind != Kind::Number)
        return;
    if (variable.minimum)
        field.specifier("ClampMin", Value::of(*variable.minimum).text());
    if (variable.maximum)
        field.specifier("ClampMax", Value::of(*variable.maximum).text());
    if (!variable.units.empty())
        field.specifier("Units", variable.units);
}

} // namespace

Blueprint sampleBlueprint()
{
    return {"Guard",
            {{"Health", Kind::Count, Quantity::One, "Combat", "80", 0, 100},
             {"Temper",
              Kind::Choice,
              Quantity::One,
              "Combat",
              "Wary",
              {},
              {},
              {},
              {"Calm", "Wary", "Hostile"}},
             {"Walking speed", Kind::Number, Quantity::One, "Movement", "1.4", 0, 8, "m/s"},
             {"Patrol", Kind::Point, Quantity::List, "Movement", "((x=0,y=0),(x=12,y=4))"},
             {"Cloak", Kind::Color, Quantity::One, "Look", "(red=47,green=111,blue=94,alpha=255)"},
             {"Greeting", Kind::Text, Quantity::One, "Look", "Who goes there?"}}};
}

Result makeType(const Blueprint& blueprint, const Type*& type)
{
    RuntimeStructBuilder builder(blueprint.name);
    for (const Variable& variable : blueprint.variables) {
        Result result;
        const Type& element = elementType(variable, result);
        if (!result)
            return result;
        describe(builder.field(variable.name, several(element, variable.quantity)), variable);
    }
    type = &builder.type();
    return builder.build();
}

} // namespace variables
