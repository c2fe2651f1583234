#include "base/literals.h"

#include "base/characters.h"
#include "base/failure.h"
#include "base/quotedtext.h"
#include "base/realtext.h"

#include <algorithm>
#include <charconv>
#include <cstdint>

namespace inspeqt::detail {
namespace {

StringLiteral readPlain(std::string_view text, std::size_t quote)
{
    StringLiteral literal;
    for (std::size_t at = quote + 1; at < text.size();) {
        const std::size_t start = at++;
        if (text[start] == '"') {
            literal.length = at;
            return literal;
        }
        if (text[start] != '\\')
            literal.value += text[start];
        else if (!tryRun([&] { readEscape(text, at, EscapeSyntax::Cpp, literal.value); }))
            return {{}, start, R"(this is no valid escape; write \\ for a backslash)"};
    }
    return {{}, 0, "this quote is never closed"};
}

StringLiteral readRaw(std::string_view text, std::size_t quote)
{
    const std::size_t open = text.find('(', quote);
    if (open != notFound) {
        const std::string closer =
            ')' + std::string(text.substr(quote + 1, open - quote - 1)) + '"';
        if (const std::size_t close = text.find(closer, open); close != notFound)
            return {
                std::string(text.substr(open + 1, close - open - 1)), close + closer.size(), {}};
    }
    return {{}, 0, "this raw string is never closed"};
}

std::string_view withoutSuffix(std::string_view number, std::string_view letters)
{
    const std::size_t length = number.find_last_not_of(letters) + 1;
    return number.size() - length <= 3 ? number.substr(0, length) : number;
}

std::optional<std::string> plainInteger(std::string_view digits, int base)
{
    std::uint64_t value = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    if (error != std::errc() || end != digits.data() + digits.size())
        return std::nullopt;
    return std::to_string(value);
}

std::optional<std::string> plainReal(std::string_view digits, std::chars_format format)
{
    double value = 0;
    if (readReal(digits, value, format) != std::errc() || digits.find_first_of("-iInN") == 0)
        return std::nullopt;
    if (digits.find_first_not_of("0123456789.") == notFound) { // its own digits are the most exact
        if (digits.ends_with('.'))
            digits.remove_suffix(1);
        return (digits.starts_with('.') ? "0" : "") + std::string(digits);
    }
    char buffer[400];
    return std::string(
        buffer, std::to_chars(buffer, std::end(buffer), value, std::chars_format::fixed).ptr);
}

std::optional<std::string> plainMagnitude(std::string_view number)
{
    constexpr std::string_view integerSuffixes = "uUlLzZ";
    constexpr std::string_view realSuffixes = "fFlL";
    if (number.starts_with("0x") || number.starts_with("0X")) {
        number.remove_prefix(2);
        if (number.find_first_of("pP") != notFound)
            return plainReal(withoutSuffix(number, realSuffixes), std::chars_format::hex);
        return plainInteger(withoutSuffix(number, integerSuffixes), 16);
    }
    if (number.starts_with("0b") || number.starts_with("0B"))
        return plainInteger(withoutSuffix(number.substr(2), integerSuffixes), 2);
    const std::string_view digits = withoutSuffix(number, integerSuffixes);
    if (std::optional<std::string> integer = plainInteger(digits, 10))
        return digits.starts_with('0') && integer->size() > 1 ? std::nullopt : integer;
    return plainReal(withoutSuffix(number, realSuffixes), std::chars_format::general);
}

} // namespace

std::optional<StringLiteral> readStringLiteral(std::string_view text)
{
    std::size_t quote = text.starts_with("u8") ? 2 : 0;
    const bool isRaw = text.substr(quote).starts_with('R');
    quote += isRaw ? 1 : 0;
    if (!text.substr(quote).starts_with('"'))
        return std::nullopt;
    return isRaw ? readRaw(text, quote) : readPlain(text, quote);
}

std::optional<std::string> plainDecimal(std::string_view number)
{
    const bool isNegative = number.starts_with('-');
    if (isNegative || number.starts_with('+'))
        number.remove_prefix(std::min(number.find_first_not_of(' ', 1), number.size()));
    if (number.starts_with('\'') || number.ends_with('\''))
        return std::nullopt;
    std::string digits(number);
    std::erase(digits, '\'');
    std::optional<std::string> magnitude = plainMagnitude(digits);
    if (magnitude && isNegative && magnitude->find_first_not_of("0.") != notFound)
        magnitude->insert(0, 1, '-');
    return magnitude;
}

} // namespace inspeqt::detail
