#include "base/characters.h"

namespace inspeqt::detail {

void appendUtf8(std::string& text, unsigned code)
{
    const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text +=
        static_cast<char>(trailing == 0 ? code : (0xFF80U >> trailing) | (code >> (6 * trailing)));
    for (int i = trailing - 1; i >= 0; --i)
        text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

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

unsigned surrogateAt(std::string_view text, std::size_t at)
{
    if (text[at] != '\xED' || at + 2 >= text.size() || (text[at + 1] & 0xE0) != 0xA0
        || !isContinuation(text[at + 2]))
        return 0;
    return static_cast<unsigned>(0xD000 | (text[at + 1] & 0x3F) << 6 | (text[at + 2] & 0x3F));
}

bool isValidUtf8(std::string_view text, Surrogates surrogates)
{
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t length = characterLength(text, at);
        if (length == 0 && (surrogates == Surrogates::Refused || !surrogateAt(text, at)))
            return false;
        at += length == 0 ? 3 : length;
    }
    return true;
}

std::size_t countLineEnds(std::string_view text)
{
    std::size_t count = 0;
    for (std::size_t i = 0; i < text.size(); ++i)
        count += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r')) ? 1 : 0;
    return count;
}

} // namespace inspeqt::detail
