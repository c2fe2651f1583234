// The arithmetic of arrow keys, scrubbing and the fill bar.

#include "base/decimal.h"
#include "base/failure.h"
#include "numbers/numberfielddata.h"
#include "types/specifierkeys.h"
#include "values/text/scalartext.h"
#include "values/text/spellednumber.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace inspeqt::detail {
namespace {

using Field = NumberField::Data;
constexpr Integer largestInteger{false, std::numeric_limits<std::uint64_t>::max()};

bool isLess(const Number& a, const Number& b)
{
    return std::is_lt(compareNumbers(a, b));
}

Integer nearestInteger(double number)
{
    return toInteger(std::round(number))
        .value_or(number < 0 ? negated(largestInteger) : largestInteger);
}

/// A specifier's number. An integer's is exact, where a double would round it.
std::optional<Number> specified(const Field& field, std::string_view key)
{
    const std::optional<double> number = field.metadata.number(key);
    if (!number || !std::isfinite(*number))
        return std::nullopt;
    Number exact = *number;
    if (field.isInteger() && std::abs(*number) >= 0x1p53)
        tryRun([&] { exact = parseInteger(field.metadata.value(key)); });
    return exact;
}

/// Returns a specifier's number, or 0 if it is absent or negative.
double positive(const Field& field, std::string_view key)
{
    return std::max(0.0, toDouble(specified(field, key).value_or(0.0)));
}

struct Limits
{
    Number low;
    Number high;

    void narrow(const std::optional<Number>& newLow, const std::optional<Number>& newHigh)
    {
        low = newLow ? clamped(*newLow) : low;
        high = newHigh ? clamped(*newHigh) : high;
    }

    Number clamped(const Number& number) const
    {
        return isLess(number, low) ? low : isLess(high, number) ? high : number;
    }
};

Limits hardLimits(const Field& field)
{
    const double largest = field.type->size() < sizeof(double) ? std::numeric_limits<float>::max()
                                                               : std::numeric_limits<double>::max();
    Limits limits = field.isInteger() ? Limits{minimumOf(*field.type), maximumOf(*field.type)}
                                      : Limits{-largest, largest};
    limits.narrow(specified(field, keys::ClampMin), specified(field, keys::ClampMax));
    return limits;
}

Limits sliderLimits(const Field& field)
{
    Limits limits = hardLimits(field);
    limits.narrow(specified(field, keys::UIMin), specified(field, keys::UIMax));
    return limits;
}

/// Maps values to positions on the bar, which go from 0 to 1 and on beyond its ends.
struct Slider
{
    static std::optional<Slider> of(const Field& field)
    {
        const bool isUnsigned = field.isInteger() && !minimumOf(*field.type).isNegative;
        const bool hasLow =
            specified(field, keys::UIMin) || specified(field, keys::ClampMin) || isUnsigned;
        const bool hasHigh = specified(field, keys::UIMax) || specified(field, keys::ClampMax);
        const Limits limits = sliderLimits(field);
        if (!hasLow || !hasHigh || !isLess(limits.low, limits.high))
            return std::nullopt;
        const double exponent = positive(field, keys::SliderExponent);
        Slider slider{limits.low, 0, exponent > 0 ? exponent : 1};
        slider.halfSpan = slider.halfWayTo(limits.high);
        return slider;
    }

    /// Halves, because the distance between two doubles may be more than a double holds.
    double halfWayTo(const Number& value) const
    {
        const Integer* end = std::get_if<Integer>(&value);
        const Integer* start = std::get_if<Integer>(&low);
        if (const auto way = end && start ? exactSum(*end, negated(*start)) : std::nullopt)
            return toDouble(*way) / 2;
        return toDouble(value) / 2 - toDouble(low) / 2;
    }

    double position(const Number& value) const
    {
        const double fraction = halfWayTo(value) / halfSpan;
        return fraction > 0 && fraction < 1 ? std::pow(fraction, 1 / exponent) : fraction;
    }

    /// How much the value changes from one position to another.
    double change(double from, double to) const
    {
        const auto fraction = [this](double x) {
            return x > 0 && x < 1 ? std::pow(x, exponent) : x;
        };
        return (fraction(to) - fraction(from)) * halfSpan * 2;
    }

    Number low;
    double halfSpan = 0;
    double exponent = 1;
};

/// Returns the factor from a difference in the stored units to one in the shown units.
double shownPerStored(const Field& field)
{
    return field.converts() ? unitRatio(*field.stored, *field.shown) : 1;
}

/// A step, in the stored units if the specifiers or the type dictate it, else in the shown ones.
struct NumberStep
{
    double size = 1;
    bool isStored = false;
};

/// `natural` is the step, in the shown units, that serves where no specifier gives one.
NumberStep stepFor(const Field& field, double natural, StepSize size)
{
    const double delta = positive(field, keys::Delta);
    const double multiple = positive(field, keys::Multiple);
    if (const std::optional<double> decimals = field.metadata.number(keys::Decimals))
        natural = std::max(natural, withoutNoise(std::pow(10, -std::clamp(*decimals, 0.0, 99.0))));
    if (delta == 0 && multiple == 0 && !field.isInteger())
        return {withoutNoise(natural * factorOf(size)), false};

    const double grain = field.isInteger() ? std::max(1.0, std::round(multiple)) : multiple;
    const double given = delta > 0 ? delta : multiple;
    const double normal = given > 0 ? given : std::max(grain, natural / shownPerStored(field));
    double step = normal * factorOf(size);
    if (grain > 0)
        step = std::max(1.0, std::round(step / grain)) * grain;
    return {field.isInteger() ? step : withoutNoise(step), true};
}

Number plus(const Field& field, const Number& start, double count, double step)
{
    const Integer* integer = std::get_if<Integer>(&start);
    if (!field.isInteger() || !integer)
        return decimalSum(toDouble(start), withoutNoise(count * step));
    const std::optional<Integer> change = exactProduct(nearestInteger(count), nearestInteger(step));
    const std::optional<Integer> sum = change ? exactSum(*integer, *change) : std::nullopt;
    return sum.value_or(count < 0 ? negated(largestInteger) : largestInteger);
}

/// The nearest whole multiple of `grain` that is not above the number.
Number multipleBelow(const Field& field, const Number& number, double grain)
{
    const Integer* integer = std::get_if<Integer>(&number);
    if (!integer || !field.isInteger())
        return withoutNoise(std::floor(withoutNoise(toDouble(number) / grain)) * grain);
    const std::uint64_t size = nearestInteger(grain).magnitude;
    const std::uint64_t rest = integer->magnitude % size;
    const std::uint64_t excess = integer->isNegative && rest != 0 ? size - rest : rest;
    return exactSum(*integer, negated({false, excess})).value_or(*integer);
}

Number multipleAbove(const Field& field, const Number& number, double grain)
{
    const Number below = multipleBelow(field, calculate(Operator::Subtract, number), grain);
    return toDouble(below) == 0 ? Number(Integer{}) : calculate(Operator::Subtract, below);
}

/// The value text for a move from `start` to `end`, within the limits and on a `Multiple`.
std::string constrained(const Field& field, const Number& start, Number end, const Limits& limits)
{
    end = limits.clamped(end);
    const double multiple = positive(field, keys::Multiple);
    const double grain = field.isInteger() ? std::max(1.0, std::round(multiple)) : multiple;
    if (grain > 0) {
        const Number below = multipleBelow(field, end, grain);
        const Number above = multipleAbove(field, end, grain);
        const bool takesBelow = isLess(limits.high, above)
            || (isLess(start, end) && !isLess(below, limits.low) && !isLess(below, start));
        end = limits.clamped(takesBelow ? below : above);
    }
    return field.valueOf(end);
}

/// Where a step is lost in a large real, rounding may even point the wrong way.
Number notBackwards(const Number& start, const Number& end, double direction)
{
    return (direction < 0 ? isLess(start, end) : isLess(end, start)) ? start : end;
}

Number startOf(const Field& field, std::string_view value)
{
    const Number number = field.numberOf(value);
    return std::isnan(toDouble(number)) ? 0.0 : number;
}

/// A step too small to change a large real goes to the next one there is.
double neighbour(const Field& field, double number, int direction)
{
    if (field.type->size() < sizeof(double))
        return std::nextafter(static_cast<float>(number), direction < 0 ? -HUGE_VALF : HUGE_VALF);
    return std::nextafter(number, direction < 0 ? -HUGE_VAL : HUGE_VAL);
}

std::string steppedValue(const Field& field, std::string_view value, int count, StepSize size)
{
    const std::optional<Slider> slider = Slider::of(field);
    const double natural =
        slider ? powerOfTenBelow(slider->halfSpan / 25 * shownPerStored(field)) : 1;
    const NumberStep step = stepFor(field, natural, size);
    const Number start = startOf(field, value);
    Number end = plus(field, start, count, step.size);
    if (!step.isStored && field.converts() && std::isfinite(readDouble(value)))
        end = field.toStored(toDouble(plus(field, field.readingOf(value), count, step.size)));

    const Limits limits = hardLimits(field);
    std::string text = constrained(field, start, notBackwards(start, end, count), limits);
    if (text == value && !field.isInteger() && positive(field, keys::Multiple) == 0)
        text = constrained(field, start, neighbour(field, toDouble(start), count), limits);
    return text;
}

/// A drag's change, in the stored units, and the step that it is rounded to.
struct Drag
{
    double change = 0;
    NumberStep step;
};

Drag dragAlong(const Field& field, const Slider& slider, const Number& start, double pixels,
               double width, StepSize size)
{
    const double from = slider.position(start);
    const double to = from + pixels / width;
    const double perPixel = slider.change(to, to + 1 / width) * shownPerStored(field);
    const double natural = powerOfTenBelow(withoutNoise(perPixel));
    return {slider.change(from, to), stepFor(field, natural, size)};
}

/// With no range to cross, a larger number moves faster.
Drag dragFreely(const Field& field, const Number& start, double pixels, StepSize size)
{
    const bool isDegrees = field.shown && field.shown->symbol == "°";
    const double pixelsPerStep = isDegrees ? 2 : 4;
    const double reading = std::abs(field.toShown(toDouble(start)));
    double natural = 1;
    if (!isDegrees && (!field.isInteger() || field.converts()))
        natural = powerOfTenBelow(std::max(reading, 10.0)) / 100;
    const NumberStep normal = stepFor(field, natural, StepSize::Normal);
    const double stored = normal.isStored ? normal.size : normal.size / shownPerStored(field);
    return {pixels / pixelsPerStep * stored, stepFor(field, natural, size)};
}

std::string scrubbedValue(const Field& field, std::string_view value, const ScrubDistance& distance,
                          double width)
{
    const Number start = hardLimits(field).clamped(startOf(field, value));
    const StepSize size = distance.size == StepSize::Fine ? StepSize::Fine : StepSize::Normal;
    const std::optional<Slider> slider = Slider::of(field);
    const auto [change, step] = slider
        ? dragAlong(field, *slider, start, distance.pixels, std::max(width, 1.0), size)
        : dragFreely(field, start, distance.pixels, size);
    const double scale = step.isStored ? 1 : shownPerStored(field);
    const double count = std::round(change * scale / step.size);
    if (count == 0 || std::isnan(count))
        return std::string(value);

    // A value that was typed in beyond the slider's range does not jump back when it is grabbed.
    Limits limits = sliderLimits(field);
    limits.low = isLess(start, limits.low) ? start : limits.low;
    limits.high = isLess(limits.high, start) ? start : limits.high;

    const double reached = toDouble(start) + change;
    Number end = plus(field, start, count, step.size);
    // A position on a bar gives a round number. Any other drag adds its steps to the value.
    if (!field.isInteger() && slider && positive(field, keys::Delta) == 0) {
        const double reading = step.isStored ? reached : field.toShown(reached);
        const double onGrid = withoutNoise(std::round(reading / step.size) * step.size) + 0.0;
        if (std::isfinite(onGrid))
            end = notBackwards(start, step.isStored ? onGrid : field.toStored(onGrid), count);
    } else if (!field.isInteger()) {
        if (!step.isStored && field.converts() && std::isfinite(readDouble(value))
            && !isLess(start, startOf(field, value)) && !isLess(startOf(field, value), start))
            end = field.toStored(toDouble(plus(field, field.readingOf(value), count, step.size)));
        else
            end = plus(field, start, count, step.size / scale);
        end = notBackwards(start, end, count);
    }
    if (slider) {
        const double position = slider->position(start) + distance.pixels / std::max(width, 1.0);
        if (position >= std::max(1.0, slider->position(limits.high)))
            end = limits.high;
        else if (position <= std::min(0.0, slider->position(limits.low)))
            end = limits.low;
    }
    return constrained(field, start, end, limits);
}

/// Applies `change` to the value as a plain number. A value that stays the same, or that `change`
/// refuses, keeps its spelling.
std::string respelled(const Field& field, std::string_view value,
                      FunctionRef<std::string(const std::string&)> change)
{
    try {
        const std::string plain = toPlainNumber(field.spelling, value);
        std::string changed = change(plain);
        if (changed == plain)
            return std::string(value);
        // 1.5 that is stepped or dragged to 2 stays a real for the program that reads it.
        if (field.spelling && plain.find('.') != std::string::npos && isSpelledWhole(changed))
            changed += ".0";
        return fromPlainNumber(field.spelling, changed);
    } catch (const Failure&) {
        return std::string(value);
    }
}

} // namespace

std::string NumberField::stepped(std::string_view value, int count, StepSize size) const
{
    return respelled(*d, value, [&](const std::string& plain) {
        return count == 0 ? plain : steppedValue(*d, plain, count, size);
    });
}

std::string NumberField::scrubbed(std::string_view start, const ScrubDistance& distance,
                                  double width) const
{
    return respelled(*d, start, [&](const std::string& plain) {
        return scrubbedValue(*d, plain, distance, width);
    });
}

std::optional<double> NumberField::fill(std::string_view value) const
{
    const std::optional<Slider> slider = Slider::of(*d);
    if (!slider)
        return std::nullopt;
    try {
        const Number number = d->numberOf(toPlainNumber(d->spelling, value));
        return std::isnan(toDouble(number)) ? 0 : std::clamp(slider->position(number), 0.0, 1.0);
    } catch (const Failure&) {
        return 0;
    }
}

} // namespace inspeqt::detail
