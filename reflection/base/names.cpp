#include "base/names.h"

#include "base/characters.h"

#include <algorithm>
#include <cstdlib>
#include <memory>

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

namespace inspeqt::detail {
namespace {

bool startsWord(std::string_view name, std::size_t i)
{
    const char previous = name[i - 1];
    const bool lowerFollows = i + 1 < name.size() && isLower(name[i + 1]);
    if (isUpper(name[i]))
        return isLower(previous) || (lowerFollows && (isUpper(previous) || isDigit(previous)));
    return isDigit(name[i]) && isLower(previous) && i > 1;
}

} // namespace

std::string inWords(std::string_view name)
{
    if (!isIdentifier(name))
        return std::string(name);
    if (name.size() > 2 && name[0] == 'b' && isUpper(name[1]))
        name.remove_prefix(1);
    std::string words;
    bool atStart = true;
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (name[i] == '_') {
            atStart = true;
            continue;
        }
        atStart = atStart || startsWord(name, i);
        if (atStart && !words.empty())
            words += ' ';
        words += atStart ? toUpper(name[i]) : name[i];
        atStart = false;
    }
    return words.empty() ? std::string(name) : words;
}

std::string_view unqualified(std::string_view typeName)
{
    const std::size_t separator = typeName.substr(0, typeName.find('<')).rfind("::");
    return separator == std::string_view::npos ? typeName : typeName.substr(separator + 2);
}

std::string pointeeName(const std::type_info& pointerType)
{
    std::string name = pointerType.name();
#if __has_include(<cxxabi.h>)
    const std::unique_ptr<char, decltype(&std::free)> readable(
        abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), &std::free);
    if (readable)
        name = readable.get();
#endif
    for (const std::string_view noise : {"__cxx11::", "__1::", "(anonymous namespace)::", "class ",
                                         "struct ", "enum ", " __ptr64"}) {
        for (std::size_t at = name.find(noise); at != std::string::npos; at = name.find(noise, at))
            name.erase(at, noise.size());
    }
    if (const std::size_t star = name.rfind('*'); star != std::string::npos)
        name.erase(star, 1);
    return std::string(trimmed(name));
}

bool equalsIgnoringCase(std::string_view a, std::string_view b)
{
    return std::ranges::equal(a, b, [](char x, char y) { return toUpper(x) == toUpper(y); });
}

std::string_view trimmed(std::string_view text)
{
    while (!text.empty() && isWhiteSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isWhiteSpace(text.back()))
        text.remove_suffix(1);
    return text.empty() ? std::string_view() : text;
}

std::string tidyCategory(std::string_view text)
{
    std::string category;
    while (!text.empty()) {
        const std::size_t bar = text.find('|');
        if (const std::string_view name = trimmed(text.substr(0, bar)); !name.empty())
            category.append(category.empty() ? "" : "|").append(name);
        text = bar == std::string_view::npos ? std::string_view() : text.substr(bar + 1);
    }
    return category;
}

bool isIdentifier(std::string_view text)
{
    return !text.empty() && !isDigit(text.front()) && std::ranges::all_of(text, [](char c) {
        return isUpper(c) || isLower(c) || isDigit(c) || c == '_';
    });
}

std::string counted(std::size_t count, std::string_view one, std::string_view many)
{
    return std::to_string(count) + ' ' + std::string(count == 1 ? one : many);
}

} // namespace inspeqt::detail
