#include "base/realtext.h"

#include "base/characters.h"
#include "base/names.h"

#include <cmath>
#include <cstdlib>
#include <limits>
#include <optional>

namespace inspeqt::detail {
namespace {

/// The number as the C library takes it, with no sign and no point, since the locale decides that:
/// "1.25e3" is "125e1". Empty if it is no number.
std::optional<std::string> withoutPoint(std::string_view text, std::chars_format format)
{
    const bool isHex = format == std::chars_format::hex;
    const auto takeRun = [&] {
        const std::string_view run =
            text.substr(0, text.find_first_not_of(isHex ? "0123456789abcdefABCDEF" : "0123456789"));
        text.remove_prefix(run.size());
        return run;
    };
    std::string digits(takeRun());
    const std::string_view fraction = takeOneOf(text, ".") ? takeRun() : std::string_view();
    digits += fraction;

    const std::optional<std::int64_t> given = readExponent(text, isHex ? "pP" : "eE");
    if (digits.empty() || !given)
        return std::nullopt;
    const std::int64_t exponent = *given - std::ssize(fraction) * (isHex ? 4 : 1);
    return (isHex ? "0x" + digits + 'p' : digits + 'e') + std::to_string(exponent);
}

template <class Real>
std::errc readWithCLibrary(std::string_view text, Real& value, std::chars_format format)
{
    const bool isNegative = takeOneOf(text, "-");
    Real size = std::numeric_limits<Real>::infinity();
    if (equalsIgnoringCase(text, "nan")) {
        size = std::numeric_limits<Real>::quiet_NaN();
    } else if (!equalsIgnoringCase(text, "inf") && !equalsIgnoringCase(text, "infinity")) {
        const std::optional<std::string> plain = withoutPoint(text, format);
        if (!plain)
            return std::errc::invalid_argument;
        if constexpr (std::is_same_v<Real, float>)
            size = std::strtof(plain->c_str(), nullptr);
        else if constexpr (std::is_same_v<Real, double>)
            size = std::strtod(plain->c_str(), nullptr);
        else
            size = std::strtold(plain->c_str(), nullptr);
        const bool saysZero = plain->find_first_not_of("0x") == plain->find_last_of("ep");
        if (std::isinf(size) || (size == 0 && !saysZero))
            return std::errc::result_out_of_range;
    }
    value = isNegative ? -size : size;
    return {};
}

} // namespace

template <class Real>
std::errc readReal(std::string_view text, Real& value, std::chars_format format)
{
#ifdef __cpp_lib_to_chars
    if constexpr (!std::is_same_v<Real, long double>) {
        const char* begin = text.data();
        const char* end = begin + text.size();
        Real read = 0;
        const std::from_chars_result outcome = std::from_chars(begin, end, read, format);
        if (outcome.ec == std::errc() && outcome.ptr == end && !std::isnan(read)) {
            value = read;
            return {};
        }
    }
#endif
    return readWithCLibrary(text, value, format);
}

template IQ_REFLECTION_EXPORT std::errc readReal(std::string_view, float&, std::chars_format);
template IQ_REFLECTION_EXPORT std::errc readReal(std::string_view, double&, std::chars_format);
template IQ_REFLECTION_EXPORT std::errc readReal(std::string_view, long double&, std::chars_format);

} // namespace inspeqt::detail
