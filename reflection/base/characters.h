#pragma once

// Tests, encodes and scans the characters of UTF-8 text. Unlike <cctype>, it ignores the locale.

#include <inspeqt/detail/export.h>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace inspeqt::detail {

/// Short for npos.
inline constexpr std::size_t notFound = std::string_view::npos;

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

constexpr bool isUpper(char c)
{
    return c >= 'A' && c <= 'Z';
}

constexpr bool isLower(char c)
{
    return c >= 'a' && c <= 'z';
}

constexpr bool isWhiteSpace(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

constexpr char toUpper(char c)
{
    return isLower(c) ? static_cast<char>(c - 'a' + 'A') : c;
}

constexpr char toLower(char c)
{
    return isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}

/// An ASCII letter, an underscore, or a part of any character beyond ASCII.
constexpr bool startsName(char c)
{
    return isLower(c) || isUpper(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

/// Any byte of a character but its first.
constexpr bool isContinuation(char c)
{
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80;
}

inline std::size_t countCharacters(std::string_view text)
{
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, isContinuation));
}

constexpr std::string_view withoutByteOrderMark(std::string_view text)
{
    return text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

/// Removes the leading digits from the text, and returns them.
constexpr std::string_view takeDigits(std::string_view& text)
{
    std::size_t count = 0;
    while (count < text.size() && isDigit(text[count]))
        ++count;
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
}

/// Removes the text's first byte if it is one of `bytes`, and returns whether it was.
constexpr bool takeOneOf(std::string_view& text, std::string_view bytes)
{
    for (const char c : bytes) {
        if (text.starts_with(c)) {
            text.remove_prefix(1);
            return true;
        }
    }
    return false;
}

/// Reads what may end a number: an exponent such as `e-12`, or nothing, which is 0. Empty for any
/// other text. The result stops at 2^56, which no text has enough digits to make up for.
constexpr std::optional<std::int64_t> readExponent(std::string_view text,
                                                   std::string_view letters = "eE")
{
    if (!takeOneOf(text, letters))
        return text.empty() ? std::optional<std::int64_t>(0) : std::nullopt;
    const int sign = text.starts_with('-') ? -1 : 1;
    takeOneOf(text, "+-");
    const std::string_view digits = takeDigits(text);
    std::int64_t size = 0;
    for (const char digit : digits)
        size = std::min(std::int64_t{1} << 56, size * 10 + (digit - '0'));
    return digits.empty() || !text.empty() ? std::nullopt : std::optional(sign * size);
}

template <class Words = std::initializer_list<std::string_view>>
bool isOneOf(std::string_view word, const Words& words)
{
    return std::find(std::begin(words), std::end(words), word) != std::end(words);
}

/// Appends the bytes of a code point.
void appendUtf8(std::string& text, unsigned code);
/// Returns the length in bytes of the character at `at`, or 0 if no valid one starts there.
std::size_t characterLength(std::string_view text, std::size_t at);
/// Returns the lone UTF-16 surrogate that the three bytes at `at` encode, or 0 if they are none.
unsigned surrogateAt(std::string_view text, std::size_t at);

enum class Surrogates { Refused, Allowed };
IQ_REFLECTION_EXPORT bool isValidUtf8(std::string_view text,
                                      Surrogates surrogates = Surrogates::Refused);

/// Counts LF, CR and CRLF, each as one.
IQ_REFLECTION_EXPORT std::size_t countLineEnds(std::string_view text);

} // namespace inspeqt::detail
