#include "base/decimal.h"

#include "base/realtext.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace inspeqt::detail {
namespace {

constexpr int maxDecimals = 30;

template <class... Format>
std::string printed(double number, Format... format)
{
    char buffer[std::numeric_limits<double>::max_exponent10 + maxDecimals + 8];
    return {buffer, std::to_chars(buffer, std::end(buffer), number, format...).ptr};
}

/// The places of a finite number's first and last digits: 2 and -1 for 123.4.
struct Places
{
    int first = 0;
    int last = 0;
};

Places placesOf(double number)
{
    const std::string text = printed(std::abs(number), std::chars_format::scientific);
    const std::size_t mark = text.find('e');
    const int first = std::stoi(text.substr(mark + 1));
    return {first, first - (mark > 1 ? static_cast<int>(mark) - 2 : 0)};
}

double roundedAtPlace(double number, int place)
{
    const int digits = placesOf(number).first - place + 1;
    if (digits > 0)
        return roundedToDigits(number, digits);
    const double unit = readDouble("1e" + std::to_string(place));
    return std::abs(number) * 2 >= unit ? std::copysign(unit, number) : 0;
}

} // namespace

std::string decimalText(double number)
{
    const double size = std::abs(number);
    const bool isPlain = size == 0 || (size >= 1e-6 && size < 1e15);
    return printed(number, isPlain ? std::chars_format::fixed : std::chars_format::scientific);
}

std::string fixedText(double number, int decimals)
{
    if (!(std::abs(number) < 1e15))
        return decimalText(number);
    std::string text =
        printed(number, std::chars_format::fixed, std::clamp(decimals, 0, maxDecimals));
    if (text.front() == '-' && readDouble(text) == 0)
        text.erase(0, 1);
    return text;
}

double readDouble(std::string_view text)
{
    double number = 0;
    const bool isRead = readReal(text, number) == std::errc();
    return isRead ? number : std::numeric_limits<double>::quiet_NaN();
}

double roundedToDigits(double number, int significantDigits)
{
    const double rounded = readDouble(
        printed(number, std::chars_format::scientific, std::min(significantDigits, 17) - 1));
    return std::isnan(rounded) ? number : rounded;
}

double powerOfTenBelow(double number)
{
    return std::isnormal(number) ? readDouble("1e" + std::to_string(placesOf(number).first)) : 1;
}

double decimalSum(double a, double b)
{
    const double sum = a + b;
    if (!std::isfinite(sum) || a == 0 || b == 0 || sum == 0)
        return sum;
    const Places left = placesOf(a);
    const Places right = placesOf(b);
    const int last = std::min(left.last, right.last);
    const int digits = std::max(left.first, right.first) - last + 1;
    return digits <= std::numeric_limits<double>::digits10 ? roundedAtPlace(sum, last) : sum;
}

double withoutNoise(double number, double scale)
{
    constexpr int keptDigits = 12;
    scale = std::max(std::abs(scale), std::abs(number));
    if (!std::isfinite(scale) || !std::isnormal(number))
        return number;
    const double rounded = roundedAtPlace(number, placesOf(scale).first - keptDigits + 1);
    const double noise = 3 * std::numeric_limits<double>::epsilon() * scale;
    return std::abs(rounded - number) <= noise ? rounded : number;
}

} // namespace inspeqt::detail
