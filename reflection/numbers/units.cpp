#include "numbers/units.h"

#include "base/decimal.h"
#include "base/names.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace inspeqt::detail {
namespace {

using enum UnitFamily;

// A family's first units are those that a message suggests.
constexpr Unit units[] = {
    {Length, "m", "meters metres", 1},
    {Length, "cm", "centimeters centimetres", 1e-2},
    {Length, "mm", "millimeters millimetres", 1e-3},
    {Length, "µm", "um μm micrometers micrometres microns", 1e-6},
    {Length, "nm", "nanometers nanometres", 1e-9},
    {Length, "km", "kilometers kilometres", 1e3},
    {Length, "in", "inch inches", 0.0254},
    {Length, "ft", "foot feet", 0.3048},
    {Length, "yd", "yards", 0.9144},
    {Length, "mi", "miles", 1609.344},
    {Length, "ly", "lightyears", 9460730472580800.0},

    {Angle, "°", "deg degrees", std::numbers::pi / 180},
    {Angle, "rad", "radians", 1},
    {Angle, "mrad", "milliradians", 1e-3},
    {Angle, "turn", "turns revolutions", 2 * std::numbers::pi},

    {Mass, "kg", "kilograms", 1},
    {Mass, "g", "grams", 1e-3},
    {Mass, "mg", "milligrams", 1e-6},
    {Mass, "µg", "ug μg micrograms", 1e-9},
    {Mass, "t", "tonnes metrictons", 1e3},
    {Mass, "oz", "ounces", 0.028349523125},
    {Mass, "lb", "lbs pounds", 0.45359237},
    {Mass, "st", "stones", 6.35029318},

    {Time, "s", "secs seconds", 1},
    {Time, "min", "mins minutes", 60},
    {Time, "ms", "milliseconds", 1e-3},
    {Time, "µs", "us μs microseconds", 1e-6},
    {Time, "ns", "nanoseconds", 1e-9},
    {Time, "h", "hr hrs hours", 3600},
    {Time, "d", "days", 86400},
    {Time, "wk", "weeks", 604800},
    {Time, "mo", "months", 2629746},
    {Time, "yr", "years", 31556952},

    {Speed, "m/s", "meterspersecond metrespersecond", 1},
    {Speed, "km/h", "kmh kph kilometersperhour kilometresperhour", 1 / 3.6},
    {Speed, "cm/s", "centimeterspersecond centimetrespersecond", 1e-2},
    {Speed, "mm/s", "millimeterspersecond millimetrespersecond", 1e-3},
    {Speed, "km/s", "kilometerspersecond kilometrespersecond", 1e3},
    {Speed, "ft/s", "feetpersecond", 0.3048},
    {Speed, "mph", "mi/h milesperhour", 0.44704},
    {Speed, "kn", "knots", 1852.0 / 3600},

    {Temperature, "°C", "C degC celsius", 1},
    {Temperature, "K", "kelvins", 1, 273.15},
    {Temperature, "°F", "F degF fahrenheit farenheit", 5.0 / 9, 32},

    {Frequency, "Hz", "hertz", 1},
    {Frequency, "kHz", "kilohertz", 1e3},
    {Frequency, "MHz", "megahertz", 1e6},
    {Frequency, "mHz", "millihertz", 1e-3},
    {Frequency, "GHz", "gigahertz", 1e9},
    {Frequency, "rpm", "revolutionsperminute", 1.0 / 60},

    {DataSize, "MB", "megabytes", 1e6},
    {DataSize, "MiB", "mebibytes", 0x1p20},
    {DataSize, "B", "bytes", 1},
    {DataSize, "bit", "bits", 0.125},
    {DataSize, "kB", "KB kilobytes", 1e3},
    {DataSize, "GB", "gigabytes", 1e9},
    {DataSize, "TB", "terabytes", 1e12},
    {DataSize, "KiB", "kibibytes", 0x1p10},
    {DataSize, "GiB", "gibibytes", 0x1p30},
    {DataSize, "TiB", "tebibytes", 0x1p40},
};

enum class Case { Sensitive, Insensitive };

bool isSpelled(const Unit& unit, std::string_view name, Case symbols)
{
    constexpr std::size_t longestSymbol = 2;
    if (symbols == Case::Sensitive ? name == unit.symbol : equalsIgnoringCase(name, unit.symbol))
        return true;
    for (std::string_view rest = unit.names; !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find(' '));
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
        const bool isWord = word.size() > longestSymbol;
        if (isWord || symbols == Case::Insensitive ? equalsIgnoringCase(name, word) : name == word)
            return true;
        const bool isPlural = word.size() > 3 && word.ends_with('s');
        if (isPlural && equalsIgnoringCase(name, word.substr(0, word.size() - 1)))
            return true;
    }
    return false;
}

} // namespace

const Unit* findUnit(std::string_view name)
{
    if (name.empty())
        return nullptr;
    for (const Unit& unit : units) {
        if (isSpelled(unit, name, Case::Sensitive))
            return &unit;
    }
    return nullptr;
}

const Unit* findUnit(std::string_view name, UnitFamily family)
{
    for (const Case symbols : {Case::Sensitive, Case::Insensitive}) {
        for (const Unit& unit : units) {
            if (unit.family == family && isSpelled(unit, name, symbols))
                return &unit;
        }
    }
    return nullptr;
}

double unitRatio(const Unit& from, const Unit& to)
{
    const double ratio = from.size / to.size;
    // A ratio such as 2^40 is exact, though it is long.
    return ratio == std::trunc(ratio) ? ratio : withoutNoise(ratio);
}

double shiftedZero(double scaled, const Unit& from, const Unit& to)
{
    if (from.zero == to.zero)
        return scaled;
    const double origin = from.zero * unitRatio(from, to);
    return withoutNoise(scaled - origin + to.zero, std::max({std::abs(scaled), origin, to.zero}));
}

double convertUnits(double reading, const Unit& from, const Unit& to)
{
    return shiftedZero(withoutNoise(reading * unitRatio(from, to)), from, to);
}

std::string_view familyName(UnitFamily family)
{
    constexpr std::string_view names[] = {"a length",    "an angle",   "a mass",
                                          "a time",      "a speed",    "a temperature",
                                          "a frequency", "a data size"};
    return names[static_cast<std::size_t>(family)];
}

std::string wrongUnitMessage(std::string_view name, const Unit& expected)
{
    const Unit* other = std::ranges::find_if(units, [&](const Unit& unit) {
        return unit.family == expected.family && &unit != &expected;
    });
    const auto [first, second] = std::minmax({&expected, other});
    return std::string(name) + " is not " + std::string(familyName(expected.family)) + ". Try "
        + std::string(first->symbol) + " or " + std::string(second->symbol) + '.';
}

} // namespace inspeqt::detail
