#include "base/quotedtext.h"

#include "base/characters.h"
#include "base/failure.h"

#include <charconv>

namespace inspeqt::detail {
namespace {

// JSON is written with the first seven, and other text with the first nine.
constexpr std::string_view escapeLetters = "\"\\nrtbfav'?/";
constexpr std::string_view escapedCharacters = "\"\\\n\r\t\b\f\a\v'?/";

/// Reads at most `most` digits of an escape, and moves `at` past them.
unsigned readEscapeDigits(std::string_view text, std::size_t& at, std::size_t most, int base)
{
    const std::string_view digits = text.substr(at, most);
    unsigned code = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), code, base);
    if (error != std::errc())
        throwInvalidText("the escape has no digits");
    at += static_cast<std::size_t>(end - digits.data());
    return code;
}

} // namespace

void readEscape(std::string_view text, std::size_t& at, EscapeSyntax syntax, std::string& out)
{
    const bool isCpp = syntax == EscapeSyntax::Cpp;
    const char letter = at < text.size() ? text[at] : '\0';
    const bool isOctal = letter >= '0' && letter <= '7';
    const bool isUnicode = letter == 'u' || letter == 'U';
    at += isOctal ? 0 : 1;
    if (!isOctal && !isUnicode && letter != 'x') {
        const std::size_t known = escapeLetters.find(letter);
        if (known == notFound || (isCpp && letter == '/'))
            throwInvalidText("a backslash in quotes must be written twice");
        out += escapedCharacters[known];
        return;
    }

    const std::size_t start = at;
    const std::size_t hexWidth = letter == 'u' ? 4 : letter == 'U' ? 8 : isCpp ? notFound : 2;
    unsigned code = readEscapeDigits(text, at, isOctal ? 3 : hexWidth, isOctal ? 8 : 16);
    if (!isCpp && code >> 10 == 0x36 && text.substr(at).starts_with("\\u")) {
        std::size_t next = at + 2;
        if (const unsigned low = readEscapeDigits(text, next, 4, 16); low >> 10 == 0x37) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
            at = next;
        }
    }
    const bool isSurrogate = code >= 0xD800 && code <= 0xDFFF;
    const bool suitsCpp = code != 0 && (isUnicode ? at - start == hexWidth : code <= 0xFF);
    if (code > 0x10FFFF || (isSurrogate && syntax != EscapeSyntax::Json) || (isCpp && !suitsCpp))
        throwInvalidText("the escape is not a character");
    if (isUnicode)
        appendUtf8(out, code);
    else
        out += static_cast<char>(code);
}

void appendQuoted(std::string& out, std::string_view text, EscapeSyntax syntax)
{
    const bool isJson = syntax == EscapeSyntax::Json;
    const auto appendCode = [&](unsigned code) {
        // Octal, because C's \x would swallow a hexadecimal digit that follows.
        const int bits = isJson ? 4 : 3;
        out += isJson ? "\\u" : "\\";
        for (int shift = isJson ? 12 : 6; shift >= 0; shift -= bits)
            out += "0123456789abcdef"[code >> shift & ((1U << bits) - 1)];
    };
    out += '"';
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const auto byte = static_cast<unsigned char>(c);
        const bool isPlain = byte < 0x7F ? byte >= ' ' && c != '"' && c != '\\'
                                         : isJson && surrogateAt(text, at) == 0;
        if (isPlain) {
            out += c;
        } else if (byte < 0x7F) {
            if (const std::size_t known = escapedCharacters.find(c); known < (isJson ? 7U : 9U))
                out += {'\\', escapeLetters[known]};
            else
                appendCode(byte);
        } else if (isJson) {
            appendCode(surrogateAt(text, at));
            at += 2;
        } else if (const std::size_t length = characterLength(text, at); length > 1) {
            out += text.substr(at, length);
            at += length - 1;
        } else {
            appendCode(byte);
        }
    }
    out += '"';
}

std::string quote(std::string_view text)
{
    std::string out;
    appendQuoted(out, text, EscapeSyntax::Text);
    return out;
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
            readEscape(text, at, EscapeSyntax::Text, out);
        else
            out += c;
    }
    throwInvalidText("the quote is not closed");
}

std::string excerpt(std::string_view text)
{
    std::size_t end = 0;
    while (end < std::min<std::size_t>(text.size(), 40))
        end += std::max<std::size_t>(characterLength(text, end), 1);
    return quote(std::string(text.substr(0, end)) + (end < text.size() ? "..." : ""));
}

void throwInvalidText(const std::string& cause)
{
    throw Failure(ResultKind::InvalidText, cause);
}

} // namespace inspeqt::detail
