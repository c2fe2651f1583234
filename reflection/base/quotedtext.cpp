// Strings in quotes. This needs no types, so the header tool compiles it in too.

#include "base/characters.h"
#include "base/failure.h"
#include "base/literals.h"
#include "values/text/scalartext.h"

#include <charconv>

namespace inspeqt::detail {
namespace {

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
        valid = valid && isContinuation(static_cast<char>(byte(i)));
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
        if (c == text[position]) {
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
