#include "values/text/cellnumbers.h"

#include "base/characters.h"
#include "base/names.h"
#include "base/quotedtext.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// Whether the text is a number with `point` before any fraction, and `group` between thousands.
bool isWrittenWith(std::string_view text, char point, char group)
{
    takeOneOf(text, "+-");
    const bool startsWithZero = text.starts_with('0');
    std::size_t digits = takeDigits(text).size();
    const bool isGrouped = text.starts_with(group);
    if (isGrouped && (digits == 0 || digits > 3 || startsWithZero))
        return false;
    while (takeOneOf(text, {&group, 1})) {
        if (takeDigits(text).size() != 3)
            return false;
    }
    if (takeOneOf(text, {&point, 1})) {
        const std::size_t fraction = takeDigits(text).size();
        // "1," and ",5" are more likely the start and the end of a list.
        if (point == ',' && (digits == 0 || fraction == 0))
            return false;
        digits += fraction;
    }
    return digits > 0 && (isGrouped ? text.empty() : readExponent(text).has_value());
}

bool hasMark(std::string_view text)
{
    return std::ranges::any_of(text, [](char c) { return c == '.' || c == ','; });
}

std::string withoutGroups(std::string_view text, char group)
{
    std::string plain(text);
    std::erase(plain, group);
    std::ranges::replace(plain, ',', '.');
    return plain;
}

/// A number that a spreadsheet has set with a minus sign, or with no-break spaces or apostrophes
/// between its thousands, without those. Empty for any other text.
std::string withoutTypography(std::string_view text)
{
    static constexpr std::string_view groups[] = {"\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x99", "'"};
    constexpr std::string_view minus = "\xE2\x88\x92";
    if (std::ranges::none_of(text, [](char c) { return c == '\'' || isContinuation(c); }))
        return {};
    const bool hasMinus = text.starts_with(minus);
    const std::size_t size = text.size();
    text.remove_prefix(hasMinus ? minus.size() : 0);
    const std::string_view start = text;
    takeOneOf(text, "-");
    const std::size_t digits = takeDigits(text).size();
    const auto skipGroup = [&] {
        const auto* const group =
            std::ranges::find_if(groups, [&](auto each) { return text.starts_with(each); });
        text.remove_prefix(group == std::end(groups) ? 0 : group->size());
        return group != std::end(groups);
    };
    std::string plain(start.substr(0, start.size() - text.size()));
    while (digits > 0 && digits <= 3 && skipGroup()) {
        plain += text.substr(0, 3);
        if (takeDigits(text).size() != 3)
            return {};
    }
    if (plain.size() + text.size() == size)
        return {};
    plain = (hasMinus ? "-" : "") + plain + std::string(text);
    return isWrittenWith(plain, '.', ',') || isWrittenWith(plain, ',', '.') ? plain : std::string();
}

struct BoolWords
{
    std::string_view yes;
    std::string_view no;
};

/// The pair that has the word; null if there is none.
const BoolWords* boolWordsWith(std::string_view word)
{
    static constexpr BoolWords pairs[] = {
        {"true", "false"},      {"wahr", "falsch"},      {"vrai", "faux"},  {"waar", "onwaar"},
        {"verdadero", "falso"}, {"verdadeiro", "falso"}, {"vero", "falso"},
    };
    // Only capitals are taken in translation, where "Faux" may be a word of the table's own.
    const bool isCapitals = std::ranges::all_of(word, isUpper);
    for (std::size_t i = 0; i < (isCapitals ? std::size(pairs) : 1); ++i) {
        if (equalsIgnoringCase(word, pairs[i].yes) || equalsIgnoringCase(word, pairs[i].no))
            return &pairs[i];
    }
    return nullptr;
}

} // namespace

bool MarkEvidence::add(std::string_view cell)
{
    if (const std::string plain = withoutTypography(cell); !plain.empty())
        return add(plain);
    const bool byPoint = isWrittenWith(cell, '.', ',');
    if (!hasMark(cell))
        return byPoint;
    const bool byComma = isWrittenWith(cell, ',', '.');
    if (byPoint && byComma)
        (cell.find(',') == notFound ? hasAmbiguousPoint : hasAmbiguousComma) = true;
    else if (byPoint || byComma)
        (byPoint ? hasPoint : hasComma) = true;
    return byPoint || byComma;
}

DecimalMark MarkEvidence::mark() const
{
    if (hasPoint)
        return hasComma ? DecimalMark::Mixed : DecimalMark::Point;
    return hasComma ? DecimalMark::Comma : DecimalMark::Unknown;
}

std::string plainNumber(std::string_view cell, DecimalMark mark)
{
    if (const std::string plain = withoutTypography(cell); !plain.empty())
        return plainNumber(plain, mark);
    if (!hasMark(cell))
        return std::string(cell);
    const bool byPoint = isWrittenWith(cell, '.', ',');
    const bool byComma = isWrittenWith(cell, ',', '.');
    if (byPoint != byComma)
        return withoutGroups(cell, byPoint ? ',' : '.');
    if (!byPoint)
        return std::string(cell);

    const char used = cell.find(',') == notFound ? '.' : ',';
    if (mark == DecimalMark::Mixed || (mark == DecimalMark::Unknown && used == ',')) {
        throwInvalidText(excerpt(cell) + " is ambiguous: its " + (used == ',' ? "comma" : "point")
                         + " may be a decimal mark or a thousands separator; write "
                         + std::string(cell) + "0 or " + withoutGroups(cell, used));
    }
    return withoutGroups(cell, mark == DecimalMark::Comma ? '.' : ',');
}

std::string markedNumber(std::string plain, DecimalMark mark)
{
    if (mark == DecimalMark::Unknown || mark == DecimalMark::Point)
        return plain;
    if (hasMark(plain) && isWrittenWith(plain, ',', '.'))
        plain += '0';
    if (mark == DecimalMark::Comma)
        std::ranges::replace(plain, '.', ',');
    return plain;
}

std::optional<bool> truthOf(std::string_view cell)
{
    const BoolWords* words = boolWordsWith(cell);
    return words ? std::optional(equalsIgnoringCase(cell, words->yes)) : std::nullopt;
}

std::string truthLike(bool truth, std::string_view sample)
{
    const BoolWords* words = boolWordsWith(sample);
    if (!words)
        return truth ? "true" : "false";
    // Three languages have this word, and each has another for its opposite.
    if (truth && sample == "FALSO")
        return "TRUE";
    std::string word(truth ? words->yes : words->no);
    for (std::size_t i = 0; i < word.size(); ++i) {
        if (isUpper(sample[i == 0 ? 0 : 1]))
            word[i] = toUpper(word[i]);
    }
    return word;
}

} // namespace inspeqt::detail
