#include "values/text/scalartext.h"

#include "base/characters.h"
#include "base/exactnumber.h"
#include "base/names.h"
#include "base/realtext.h"
#include "types/wrapping.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>
#include <locale>
#include <sstream>

namespace inspeqt::detail {
namespace {

template <class Real>
std::string shortestText(long double value)
{
    if (std::isnan(value))
        return "nan";
    // People write 100000, not 1e+05, although that is shorter.
    const long double size = std::fabs(value);
    const bool isPlain =
        size == 0 || (size >= 0.999e-5L && size < (sizeof(Real) == 4 ? 1e9L : 1e16L));
    const auto format = isPlain ? std::chars_format::fixed : std::chars_format::scientific;
    char buffer[64];
    return {buffer, std::to_chars(buffer, std::end(buffer), static_cast<Real>(value), format).ptr};
}

std::string longDoubleText(long double value)
{
    std::string text = shortestText<long double>(value);
    long double back = 0;
    if (std::isnan(value) || (readReal(text, back) == std::errc() && back == value))
        return text;
    // libc++ prints only a double's digits.
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    stream.precision(std::numeric_limits<long double>::max_digits10);
    stream << value;
    return stream.str();
}

std::string realText(ObjectRef value)
{
    const int bits = shapeOf(*value.type()).number->bits;
    const long double real = loadReal(value);
    if (bits == 32)
        return shortestText<float>(real);
    return bits == 64 ? shortestText<double>(real) : longDoubleText(real);
}

std::uint64_t widthMask(const Type& type)
{
    return ~std::uint64_t(0) >> (64 - shapeOf(type).number->bits);
}

std::string enumText(ObjectRef value)
{
    const Type& type = *value.type();
    const Integer number = loadInteger(value);
    for (const Enumerator& enumerator : type.enumerators()) {
        if (enumeratorValue(type, enumerator) == number)
            return enumerator.name;
    }
    if (!type.isFlags())
        return number.text();

    // Single bits are named first, then masks for what is left, and the rest is a number.
    std::string text;
    std::uint64_t rest = number.bits() & widthMask(type);
    for (const bool single : {true, false}) {
        for (const Enumerator& enumerator : type.enumerators()) {
            const std::uint64_t mask =
                static_cast<std::uint64_t>(enumerator.value) & widthMask(type);
            if (mask != 0 && std::has_single_bit(mask) == single && (rest & mask) == mask) {
                text.append(text.empty() ? "" : "|").append(enumerator.name);
                rest &= ~mask;
            }
        }
    }
    if (rest != 0 || text.empty())
        text.append(text.empty() ? "" : "|").append(std::to_string(rest));
    return text;
}

[[noreturn]] void notANumber(std::string_view text)
{
    throwInvalidText(excerpt(text) + " is not a number");
}

template <class Real>
Value parseReal(std::string_view text, const Type& type)
{
    const std::string_view digits =
        text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
    Real real = 0;
    const std::errc error = readReal(digits, real);
    if (error == std::errc::invalid_argument)
        notANumber(text);
    if (error != std::errc())
        throwInvalidText(excerpt(text) + " is outside the range of " + type.name());
    return makeNumber(type, static_cast<long double>(real));
}

/// Returns the value of an unsigned decimal such as "1.50e2"; empty if it needs more than 64 bits.
/// `text` is what a failure quotes.
std::optional<std::uint64_t> wholeMagnitude(std::string_view number, std::string_view text)
{
    std::string_view rest = number;
    std::size_t digits = takeDigits(rest).size();
    digits += takeOneOf(rest, ".") ? takeDigits(rest).size() : 0;
    if (digits == 0 || !readExponent(rest))
        notANumber(text);
    const ExactNumber exact(number);
    if (!exact.isInteger())
        throwInvalidText(excerpt(text) + " is not a whole number");
    return exact.magnitude();
}

const Enumerator* findEnumerator(const Type& type, std::string_view name)
{
    if (const std::size_t colons = name.rfind("::"); colons != std::string_view::npos) {
        if (unqualified(name.substr(0, colons)) == unqualified(type.name()))
            name = name.substr(colons + 2);
    }
    const auto all = type.enumerators();
    auto found = std::ranges::find(all, name, &Enumerator::name);
    const auto elseFind = [&](auto matches) {
        found = found == all.end() ? std::ranges::find_if(all, matches) : found;
    };
    elseFind([&](const Enumerator& e) { return hasFormerName(e.metadata, name); });
    elseFind([&](const Enumerator& e) { return equalsIgnoringCase(e.name, name); });
    elseFind([&](const Enumerator& e) { return equalsIgnoringCase(e.displayName(), name); });
    return found == all.end() ? nullptr : &*found;
}

Integer parseEnumerator(std::string_view text, const Type& type)
{
    if (const Enumerator* enumerator = findEnumerator(type, text))
        return enumeratorValue(type, *enumerator);
    if (!text.empty() && std::string_view("+-0123456789").find(text.front()) != std::string::npos)
        return parseInteger(text);
    constexpr std::size_t mostListed = 12;
    std::string names;
    for (std::size_t i = 0; i < std::min(type.enumerators().size(), mostListed); ++i)
        names += (i == 0 ? "; it has " : ", ") + type.enumerators()[i].name;
    throwInvalidText(excerpt(text) + " is not a value of " + type.name() + names
                     + (type.enumerators().size() > mostListed ? " and more" : ""));
}

Value parseEnum(std::string_view text, const Type& type)
{
    if (!type.isFlags())
        return makeNumber(type, parseEnumerator(text, type));
    std::uint64_t bits = 0;
    for (std::size_t start = 0; !text.empty() && start <= text.size();) {
        const std::size_t bar = std::min(text.find('|', start), text.size());
        const Integer flag = parseEnumerator(trimmed(text.substr(start, bar - start)), type);
        if (flag < minimumOf(type) || Integer{false, widthMask(type)} < flag)
            throwInvalidText(flag.text() + " has bits that " + type.name() + " cannot hold");
        bits |= flag.bits();
        start = bar + 1;
    }
    Value value(type);
    shapeOf(type).number->storeInteger(value.ref().address(), bits);
    return value;
}

} // namespace

Integer enumeratorValue(const Type& type, const Enumerator& enumerator)
{
    return shapeOf(type).number->isSigned
        ? Integer::fromSigned(enumerator.value)
        : Integer{false, static_cast<std::uint64_t>(enumerator.value)};
}

std::string scalarText(ObjectRef value)
{
    if (const StringOps* spelling = TypeData::of(*value.type()).spelling) {
        std::string buffer;
        return std::string(spelling->load(value.address(), buffer));
    }
    switch (value.type()->kind()) {
    case TypeKind::Bool:
        return loadInteger(value).magnitude ? "true" : "false";
    case TypeKind::Integer:
        return loadInteger(value).text();
    case TypeKind::Real:
        return realText(value);
    case TypeKind::Enum:
        return enumText(value);
    default:
        return loadString(value);
    }
}

Integer parseInteger(std::string_view text)
{
    std::string_view number = trimmed(text);
    const bool isNegative = number.starts_with('-');
    takeOneOf(number, "+-");
    const bool isHex = number.starts_with("0x") || number.starts_with("0X");
    std::optional<std::uint64_t> magnitude = 0;
    if (isHex || std::ranges::all_of(number, isDigit)) {
        const char* end = number.data() + number.size();
        const auto read =
            std::from_chars(number.data() + (isHex ? 2 : 0), end, *magnitude, isHex ? 16 : 10);
        if (read.ec == std::errc::result_out_of_range)
            magnitude.reset();
        else if (read.ec != std::errc() || read.ptr != end)
            notANumber(text);
    } else {
        magnitude = wholeMagnitude(number, text);
    }
    if (!magnitude)
        throwInvalidText(excerpt(text) + " is outside the range of every integer type");
    return {isNegative && *magnitude != 0, *magnitude};
}

bool isPlainNumber(std::string_view text)
{
    takeOneOf(text, "-");
    return (takeOneOf(text, "0") || !takeDigits(text).empty())
        && (!takeOneOf(text, ".") || !takeDigits(text).empty()) && readExponent(text);
}

Value parseScalar(std::string_view text, const Type& type)
{
    if (const Type* inner = wrappedType(type))
        return wrapped(type, parseScalar(text, *inner));
    if (type.kind() == TypeKind::String)
        return makeString(type, text);
    text = trimmed(text);
    if (const StringOps* spelling = TypeData::of(type).spelling) {
        Value value(type);
        spelling->store(value.ref().address(), text);
        return value;
    }
    if (type.kind() == TypeKind::Real) {
        const int bits = shapeOf(type).number->bits;
        if (bits == 32)
            return parseReal<float>(text, type);
        return bits == 64 ? parseReal<double>(text, type) : parseReal<long double>(text, type);
    }
    if (type.kind() == TypeKind::Enum)
        return parseEnum(text, type);
    if (type.kind() == TypeKind::Integer)
        return makeNumber(type, parseInteger(text));
    const bool isTrue = text == "1" || equalsIgnoringCase(text, "true");
    if (!isTrue && text != "0" && !equalsIgnoringCase(text, "false"))
        throwInvalidText(excerpt(text) + " is neither true nor false");
    return Value::of(isTrue);
}

} // namespace inspeqt::detail
