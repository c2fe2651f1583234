#include "formats/schema/patterns/patterncharacters.h"

#include "base/characters.h"
#include "base/failure.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <span>

namespace inspeqt::detail::schema {

namespace {

constexpr unsigned lastCodePoint = 0x10FFFF;

struct CodeRange
{
    unsigned first;
    unsigned last;
};

constexpr CodeRange digitRanges[] = {{'0', '9'}};
constexpr CodeRange wordRanges[] = {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};
constexpr CodeRange spaceRanges[] = {
    {0x9, 0xD},       {0x20, 0x20},     {0xA0, 0xA0},     {0x1680, 0x1680}, {0x2000, 0x200A},
    {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}};

std::string escaped(unsigned code)
{
    char digits[8];
    return "\\x{" + std::string(digits, std::to_chars(digits, digits + 8, code, 16).ptr) + '}';
}

std::string rangeText(unsigned first, unsigned last)
{
    return first == last ? escaped(first) : escaped(first) + '-' + escaped(last);
}

std::string setText(std::span<const CodeRange> ranges, bool isNegated)
{
    std::string text;
    unsigned next = 0;
    for (const auto& [first, last] : ranges) {
        text += isNegated ? rangeText(next, first - 1) : rangeText(first, last);
        next = last + 1;
    }
    return isNegated ? text + rangeText(next, lastCodePoint) : text;
}

// Each entry has the names of one value or property. PCRE2 is given the first.

// clang-format off
constexpr std::string_view categories[] = {
    "C Other", "Cc Control cntrl", "Cf Format", "Cn Unassigned", "Co Private_Use", "Cs Surrogate",
    "L Letter", "LC Cased_Letter", "Ll Lowercase_Letter", "Lm Modifier_Letter", "Lo Other_Letter",
    "Lt Titlecase_Letter", "Lu Uppercase_Letter",
    "M Mark Combining_Mark", "Mc Spacing_Mark", "Me Enclosing_Mark", "Mn Nonspacing_Mark",
    "N Number", "Nd Decimal_Number digit", "Nl Letter_Number", "No Other_Number",
    "P Punctuation punct", "Pc Connector_Punctuation", "Pd Dash_Punctuation",
    "Pe Close_Punctuation", "Pf Final_Punctuation", "Pi Initial_Punctuation",
    "Po Other_Punctuation", "Ps Open_Punctuation",
    "S Symbol", "Sc Currency_Symbol", "Sk Modifier_Symbol", "Sm Math_Symbol", "So Other_Symbol",
    "Z Separator", "Zl Line_Separator", "Zp Paragraph_Separator", "Zs Space_Separator"};

/// PCRE2 lacks Changes_When_NFKC_Casefolded, and leaves characters out of Bidi_Mirrored.
constexpr std::string_view binaryProperties[] = {
    "Any", "ASCII", "ASCII_Hex_Digit AHex", "Alphabetic Alpha", "Bidi_Control Bidi_C",
    "Case_Ignorable CI", "Cased", "Changes_When_Casefolded CWCF", "Changes_When_Casemapped CWCM",
    "Changes_When_Lowercased CWL", "Changes_When_Titlecased CWT", "Changes_When_Uppercased CWU",
    "Dash", "Default_Ignorable_Code_Point DI", "Deprecated Dep", "Diacritic Dia", "Emoji",
    "Emoji_Component EComp", "Emoji_Modifier EMod", "Emoji_Modifier_Base EBase",
    "Emoji_Presentation EPres", "Extended_Pictographic ExtPict", "Extender Ext",
    "Grapheme_Base Gr_Base", "Grapheme_Extend Gr_Ext", "Hex_Digit Hex", "IDS_Binary_Operator IDSB",
    "IDS_Trinary_Operator IDST", "ID_Continue IDC", "ID_Start IDS", "Ideographic Ideo",
    "Join_Control Join_C", "Logical_Order_Exception LOE", "Lowercase Lower", "Math",
    "Noncharacter_Code_Point NChar", "Pattern_Syntax Pat_Syn", "Pattern_White_Space Pat_WS",
    "Quotation_Mark QMark", "Radical", "Regional_Indicator RI", "Sentence_Terminal STerm",
    "Soft_Dotted SD", "Terminal_Punctuation Term", "Unified_Ideograph UIdeo", "Uppercase Upper",
    "Variation_Selector VS", "White_Space WSpace space", "XID_Continue XIDC", "XID_Start XIDS"};
// clang-format on

/// Empty if no entry has the name.
std::string firstNameFor(std::string_view name, std::span<const std::string_view> entries)
{
    for (const std::string_view entry : entries) {
        for (std::size_t at = 0; at < entry.size();) {
            const std::string_view each = entry.substr(at, entry.find(' ', at) - at);
            if (each == name)
                return std::string(entry.substr(0, entry.find(' ')));
            at += each.size() + 1;
        }
    }
    return {};
}

/// PCRE2 has the list of scripts, but takes their names in any case.
bool isSpelledAsScript(std::string_view name)
{
    bool startsWord = true;
    for (const char character : name) {
        if (startsWord ? !isUpper(character) : !isLower(character) && character != '_')
            return name == "SignWriting";
        startsWord = character == '_';
    }
    return !startsWord;
}

/// Empty for a name that ECMAScript does not have, or that PCRE2 gives other characters.
std::string pcreName(std::string_view name)
{
    const std::size_t equals = name.find('=');
    if (equals == std::string_view::npos) {
        const std::string category = firstNameFor(name, categories);
        return category.empty() ? firstNameFor(name, binaryProperties) : category;
    }
    const std::string_view key = name.substr(0, equals);
    const std::string value(name.substr(equals + 1));
    if (key == "General_Category" || key == "gc")
        return firstNameFor(value, categories);
    if (!isSpelledAsScript(value))
        return {};
    if (key == "Script" || key == "sc")
        return "sc:" + value;
    // PCRE2 counts a character among these two even where it has extensions.
    constexpr std::string_view shared[] = {"Common Zyyy", "Inherited Zinh Qaai"};
    if ((key == "Script_Extensions" || key == "scx") && firstNameFor(value, shared).empty())
        return "scx:" + value;
    return {};
}

} // namespace

bool PatternReader::take(std::string_view text)
{
    const bool isNext = rest.starts_with(text);
    rest.remove_prefix(isNext ? text.size() : 0);
    return isNext;
}

std::string PatternReader::takeCharacterSet()
{
    if (take("."))
        return R"([^\n\r\x{2028}\x{2029}])";
    if (take("["))
        return takeClass();
    const ClassItem item = takeClassItem();
    return item.code ? item.text : '[' + item.text + ']';
}

std::string PatternReader::takeClass()
{
    const std::string_view start = rest;
    const bool isNegated = take("^");
    std::string items;
    while (!take("]")) {
        const ClassItem first = takeClassItem();
        items += first.text;
        if (rest.starts_with("-]") || !take("-"))
            continue;
        const ClassItem last = takeClassItem();
        const bool isRange = first.code && last.code;
        if (isRange && *first.code > *last.code)
            throw Failure("a range of characters is out of order");
        items += (isRange ? "-" : escaped('-')) + last.text;
    }
    const std::string_view spelling = start.substr(0, start.size() - rest.size());
    if (spelling.ends_with(":]") && spelling.find("[:") < spelling.size() - 3)
        throw Failure("ECMAScript has no POSIX classes");
    const bool isEmpty = items.empty();
    return (isNegated != isEmpty ? "[^" : "[") + (isEmpty ? rangeText(0, lastCodePoint) : items)
        + ']';
}

PatternReader::ClassItem PatternReader::takeClassItem()
{
    if (rest.empty())
        throw Failure("a [ is not closed");
    const bool isEscape = take("\\");
    if (isEscape && rest.empty())
        throw Failure("it ends with a backslash");
    if (const char letter = rest.front(); isEscape && takeOneOf(rest, "dDsSwWpP")) {
        switch (toLower(letter)) {
        case 'd':
            return {setText(digitRanges, isUpper(letter)), {}};
        case 's':
            return {setText(spaceRanges, isUpper(letter)), {}};
        case 'w':
            return {setText(wordRanges, isUpper(letter)), {}};
        default:
            return {takeProperty(isUpper(letter)), {}};
        }
    }
    const unsigned code = isEscape ? takeCharacterEscape() : takeCodePoint();
    return {escaped(code), code};
}

std::string PatternReader::takeProperty(bool isNegated)
{
    const std::string_view name = take("{") ? rest.substr(0, rest.find('}')) : "";
    rest.remove_prefix(name.size());
    if (name.empty() || !take("}"))
        throw Failure("\\p needs a property's name in braces");
    hasReadProperty = true;
    if (name == "Assigned")
        return isNegated ? "\\p{Cn}" : "\\P{Cn}";
    const std::string known = pcreName(name);
    if (known.empty())
        throw Failure("it names a Unicode property that is unknown or not supported");
    return (isNegated ? "\\P{" : "\\p{") + (known == "LC" ? "L&" : known) + '}';
}

unsigned PatternReader::takeCodePoint()
{
    const auto lead = static_cast<unsigned char>(rest.front());
    const int length = std::max(1, std::countl_one(lead));
    const std::string_view bytes = rest.substr(0, static_cast<std::size_t>(length));
    unsigned code = length == 1 ? lead : lead & (0x7FU >> length);
    for (const char byte : bytes.substr(1))
        code = code << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
    rest.remove_prefix(bytes.size());
    return code;
}

unsigned PatternReader::takeCharacterEscape()
{
    constexpr std::string_view letters = "bfnrtv";
    constexpr std::string_view controls = "\b\f\n\r\t\v";
    const char letter = rest.front();
    if (!isUpper(letter) && !isLower(letter) && !isDigit(letter))
        return takeCodePoint();
    rest.remove_prefix(1);
    const char next = rest.empty() ? '\0' : rest.front();
    if (const std::size_t found = letters.find(letter); found != std::string_view::npos)
        return static_cast<unsigned char>(controls[found]);
    if (letter == '0' && !isDigit(next))
        return 0;
    if (letter == 'c' && (isUpper(next) || isLower(next)))
        return takeCodePoint() % 32;
    if (letter == 'x')
        return takeHex(2);
    if (letter == 'u')
        return takeUnicodeEscape();
    throw Failure(std::string("ECMAScript has no such escape as this \\") + letter);
}

unsigned PatternReader::takeUnicodeEscape()
{
    if (take("{")) {
        const unsigned code = takeHex(rest.find('}'));
        if (code > lastCodePoint)
            throw Failure("an escape is past the last code point");
        take("}");
        return code;
    }
    const unsigned code = takeHex(4);
    if (code >> 10 != 0x36 || !rest.starts_with("\\u") || rest.starts_with("\\u{"))
        return code;
    const std::string_view afterFirstHalf = rest;
    take("\\u");
    if (const unsigned low = takeHex(4); low >> 10 == 0x37)
        return 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
    rest = afterFirstHalf;
    return code;
}

unsigned PatternReader::takeHex(std::size_t digits)
{
    unsigned code = 0;
    const std::string_view hex = rest.substr(0, digits);
    const auto [stop, error] = std::from_chars(hex.data(), hex.data() + hex.size(), code, 16);
    if (digits > rest.size() || stop != hex.data() + hex.size() || error != std::errc())
        throw Failure("an escape lacks its hexadecimal digits");
    rest.remove_prefix(digits);
    return code;
}

} // namespace inspeqt::detail::schema
