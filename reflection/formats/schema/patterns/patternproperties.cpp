#include "formats/schema/patterns/patternproperties.h"

#include "base/characters.h"
#include "base/failure.h"

#include <algorithm>
#include <span>

namespace inspeqt::detail::schema {

namespace {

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

/// Empty for a name that is not supported.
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

std::string propertyEscape(std::string_view name, bool isNegated)
{
    if (name == "Assigned")
        return propertyEscape("Cn", !isNegated);
    const std::string known = pcreName(name);
    if (known.empty())
        throw Failure("it names a Unicode property that is unknown or not supported");
    return (isNegated ? "\\P{" : "\\p{") + (known == "LC" ? "L&" : known) + '}';
}

} // namespace inspeqt::detail::schema
