#include "expression/scalartext.h"

#include "types/failure.h"
#include "types/literals.h"
#include "types/names.h"
#include "types/wrapping.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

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
    std::array<char, 64> buffer{};
    const auto [end, error] =
        std::to_chars(buffer.data(), buffer.data() + buffer.size(), static_cast<Real>(value),
                      isPlain ? std::chars_format::fixed : std::chars_format::scientific);
    return {buffer.data(), end};
}

std::string realText(ObjectRef value)
{
    if (const StringOps* spelling = TypeData::of(*value.type()).spelling) {
        std::string buffer;
        return std::string(spelling->load(value.address(), buffer));
    }
    const int bits = shapeOf(*value.type()).number->bits;
    const long double real = loadReal(value);
    if (bits == 32)
        return shortestText<float>(real);
    return bits == 64 ? shortestText<double>(real) : shortestText<long double>(real);
}

Integer enumeratorValue(const Type& type, const Enumerator& enumerator)
{
    return shapeOf(type).number->isSigned
        ? Integer::fromSigned(enumerator.value)
        : Integer{false, static_cast<std::uint64_t>(enumerator.value)};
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
    throw Failure(excerpt(text) + " is not a number");
}

template <class Real>
long double parseReal(std::string_view text, const Type& type)
{
    const std::string_view digits =
        text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
    Real real = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), real);
    if (digits.empty() || error == std::errc::invalid_argument
        || end != digits.data() + digits.size())
        notANumber(text);
    if (error != std::errc())
        throw Failure(excerpt(text) + " is outside the range of " + type.name());
    return real;
}

Value parseRealValue(std::string_view text, const Type& type)
{
    if (const StringOps* spelling = TypeData::of(type).spelling) {
        Value value(type);
        spelling->store(value.ref().address(), text);
        return value;
    }
    const int bits = shapeOf(type).number->bits;
    if (bits == 32)
        return makeNumber(type, parseReal<float>(text, type));
    return makeNumber(
        type, bits == 64 ? parseReal<double>(text, type) : parseReal<long double>(text, type));
}

/// The plain digits of a decimal such as "1.50e2".
std::string wholeDigits(std::string_view number, std::string_view text)
{
    const std::size_t e = std::min(number.find_first_of("eE"), number.size());
    std::string digits(number.substr(0, e));
    long long shift = 0;
    if (e < number.size()) {
        const std::string_view power =
            number.substr(e + (number.substr(e + 1).starts_with('+') ? 2 : 1));
        int exponent = 0;
        const auto [end, error] =
            std::from_chars(power.data(), power.data() + power.size(), exponent);
        if (error != std::errc() || end != power.data() + power.size())
            notANumber(text);
        shift = exponent;
    }
    if (const std::size_t point = digits.find('.'); point != std::string::npos) {
        digits.erase(point, 1);
        shift -= static_cast<long long>(digits.size() - point);
    }
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos)
        notANumber(text);
    if (digits.find_first_not_of('0') == std::string::npos)
        return "0";
    for (; shift < 0; ++shift) {
        if (digits.back() != '0')
            throw Failure(excerpt(text) + " is not a whole number");
        digits.pop_back();
    }
    // Twenty-one more digits overflow whatever stands before them.
    return digits.append(static_cast<std::size_t>(std::min(shift, 21LL)), '0');
}

const Enumerator* findEnumerator(const Type& type, std::string_view name)
{
    if (const std::size_t colons = name.rfind("::"); colons != std::string_view::npos) {
        if (unqualified(name.substr(0, colons)) == unqualified(type.name()))
            name = name.substr(colons + 2);
    }
    const auto find = [&](auto matches) -> const Enumerator* {
        const auto found =
            std::find_if(type.enumerators().begin(), type.enumerators().end(), matches);
        return found == type.enumerators().end() ? nullptr : &*found;
    };
    const Enumerator* found = find([&](const Enumerator& e) { return e.name == name; });
    found =
        found ? found : find([&](const Enumerator& e) { return hasFormerName(e.metadata, name); });
    found =
        found ? found : find([&](const Enumerator& e) { return equalsIgnoringCase(e.name, name); });
    return found
        ? found
        : find([&](const Enumerator& e) { return equalsIgnoringCase(e.displayName(), name); });
}

Integer parseEnumTerm(std::string_view text, const Type& type)
{
    if (const Enumerator* enumerator = findEnumerator(type, text))
        return enumeratorValue(type, *enumerator);
    if (!text.empty() && std::string_view("+-0123456789").find(text.front()) != std::string::npos)
        return parseInteger(text);
    constexpr std::size_t mostListed = 12;
    std::string names;
    for (std::size_t i = 0; i < std::min(type.enumerators().size(), mostListed); ++i)
        names += (i == 0 ? "; it has " : ", ") + type.enumerators()[i].name;
    throw Failure(excerpt(text) + " is not a value of " + type.name() + names
                  + (type.enumerators().size() > mostListed ? " and more" : ""));
}

Value parseEnum(std::string_view text, const Type& type)
{
    if (!type.isFlags())
        return makeNumber(type, parseEnumTerm(text, type));
    std::uint64_t bits = 0;
    for (std::size_t start = 0; !text.empty() && start <= text.size();) {
        const std::size_t bar = std::min(text.find('|', start), text.size());
        const Integer term = parseEnumTerm(trimmed(text.substr(start, bar - start)), type);
        if (term < minimumOf(type) || Integer{false, widthMask(type)} < term)
            throw Failure(term.text() + " has bits that " + type.name() + " cannot hold");
        bits |= term.bits();
        start = bar + 1;
    }
    Value value(type);
    shapeOf(type).number->storeInteger(value.ref().address(), bits);
    return value;
}

/// The length of the UTF-8 character at `at`; 0 if the bytes there are none.
std::size_t characterLength(std::string_view text, std::size_t at)
{
    const auto byte = [&](std::size_t i) {
        return at + i < text.size() ? static_cast<unsigned char>(text[at + i]) : 0U;
    };
    const unsigned first = byte(0);
    if (first < 0x80)
        return 1;
    if (first < 0xC2 || first > 0xF4)
        return 0;
    const std::size_t length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    const unsigned low = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
    const unsigned high = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
    bool valid = byte(1) >= low && byte(1) <= high;
    for (std::size_t i = 2; i < length; ++i)
        valid = valid && (byte(i) & 0xC0) == 0x80;
    return valid ? length : 0;
}

constexpr std::string_view escapeLetters = "\"\\nrtabfv";
constexpr std::string_view escapedCharacters = "\"\\\n\r\t\a\b\f\v";

/// `at` is just past the backslash.
void appendEscape(std::string& out, std::string_view text, std::size_t& at)
{
    const auto digits = [&](std::size_t most, int base) {
        const std::string_view part = text.substr(at, most);
        unsigned code = 0;
        const auto [end, error] =
            std::from_chars(part.data(), part.data() + part.size(), code, base);
        if (error != std::errc())
            throw Failure("the escape has no digits");
        at += static_cast<std::size_t>(end - part.data());
        return code;
    };
    const auto character = [&](unsigned code) {
        if (code >> 10 == 0x36 && text.substr(at).starts_with("\\u")) {
            at += 2;
            if (const unsigned low = digits(4, 16); low >> 10 == 0x37)
                return 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
        }
        if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
            throw Failure("the escape is not a character");
        return code;
    };
    if (text[at] >= '0' && text[at] <= '7') {
        out += static_cast<char>(digits(3, 8));
        return;
    }
    const char letter = text[at++];
    if (const std::size_t known = escapeLetters.find(letter); known != std::string_view::npos)
        out += escapedCharacters[known];
    else if (letter == '\'' || letter == '?' || letter == '/')
        out += letter;
    else if (letter == 'x')
        out += static_cast<char>(digits(2, 16));
    else if (letter == 'u' || letter == 'U')
        appendUtf8(out, character(digits(letter == 'u' ? 4 : 8, 16)));
    else
        throw Failure("a backslash in quotes must be written twice");
}

} // namespace

std::string scalarText(ObjectRef value)
{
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
    Integer integer;
    integer.isNegative = number.starts_with('-');
    if (integer.isNegative || number.starts_with('+'))
        number.remove_prefix(1);
    const bool isHex = number.starts_with("0x") || number.starts_with("0X");
    const std::string digits = isHex ? std::string(number.substr(2)) : wholeDigits(number, text);
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(),
                                              integer.magnitude, isHex ? 16 : 10);
    if (error == std::errc::result_out_of_range)
        throw Failure(excerpt(text) + " is outside the range of every integer type");
    if (error != std::errc() || end != digits.data() + digits.size())
        notANumber(text);
    integer.isNegative = integer.isNegative && integer.magnitude != 0;
    return integer;
}

bool isPlainNumber(std::string_view text)
{
    const auto take = [&text](std::string_view any) {
        const bool isThere = !text.empty() && any.find(text.front()) != std::string_view::npos;
        text.remove_prefix(isThere ? 1 : 0);
        return isThere;
    };
    const auto takeDigits = [&text] {
        const std::size_t count = std::min(text.find_first_not_of("0123456789"), text.size());
        text.remove_prefix(count);
        return count > 0;
    };
    take("-");
    if ((!take("0") && !takeDigits()) || (take(".") && !takeDigits()))
        return false;
    if (!take("eE"))
        return text.empty();
    take("+-");
    return takeDigits() && text.empty();
}

Value parseScalar(std::string_view text, const Type& type)
{
    if (const Type* inner = wrappedType(type))
        return wrapped(type, parseScalar(text, *inner));
    if (type.kind() == TypeKind::String)
        return makeString(type, text);
    text = trimmed(text);
    if (type.kind() == TypeKind::Real)
        return parseRealValue(text, type);
    if (type.kind() == TypeKind::Enum)
        return parseEnum(text, type);
    if (type.kind() == TypeKind::Integer)
        return makeNumber(type, parseInteger(text));
    const bool isTrue = text == "1" || equalsIgnoringCase(text, "true");
    if (!isTrue && text != "0" && !equalsIgnoringCase(text, "false"))
        throw Failure(excerpt(text) + " is neither true nor false");
    return Value::of(isTrue);
}

std::string quote(std::string_view text)
{
    std::string out = "\"";
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t length = characterLength(text, at);
        const auto byte = static_cast<unsigned char>(text[at]);
        if (const std::size_t known = escapedCharacters.find(text[at]);
            known != std::string::npos) {
            out += {'\\', escapeLetters[known]};
        } else if (length == 0 || byte < 0x20 || byte == 0x7F) {
            // Octal, because C's \x would swallow a hexadecimal digit that follows.
            const auto digit = [&](int shift) {
                return static_cast<char>('0' + ((byte >> shift) & 7));
            };
            out += {'\\', digit(6), digit(3), digit(0)};
        } else {
            out += text.substr(at, length);
        }
        at += std::max<std::size_t>(length, 1);
    }
    return out + '"';
}

std::string unquote(std::string_view text, std::size_t& position)
{
    std::string out;
    for (std::size_t at = position + 1; at < text.size();) {
        const char c = text[at++];
        if (c == '"') {
            position = at;
            return out;
        }
        if (c == '\\' && at < text.size())
            appendEscape(out, text, at);
        else
            out += c;
    }
    throw Failure("the quote is not closed");
}

std::string excerpt(std::string_view text)
{
    std::size_t end = 0;
    while (end < std::min<std::size_t>(text.size(), 40))
        end += std::max<std::size_t>(characterLength(text, end), 1);
    return quote(std::string(text.substr(0, end)) + (end < text.size() ? "..." : ""));
}

bool isValidUtf8(std::string_view text)
{
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t length = characterLength(text, at);
        if (length == 0)
            return false;
        at += length;
    }
    return true;
}

} // namespace inspeqt::detail
