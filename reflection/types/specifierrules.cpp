// The keys that Inspeqt knows, and what their values may be.

#include "base/characters.h"
#include "base/literals.h"
#include "base/names.h"
#include "types/specifierkeys.h"
#include "types/specifiers.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace inspeqt::detail {
namespace {

enum class Takes {
    Flag,
    Text,
    TextOrNothing, ///< `""` is a value.
    List,
    Category,
    Title,
    Function,
    FunctionOrFlag,
    Number,
    Positive,
    Whole,
    Count,
};

constexpr unsigned bit(SpecifierSite site)
{
    return 1U << static_cast<unsigned>(site);
}

constexpr unsigned onClass = bit(SpecifierSite::Class);
constexpr unsigned onEnum = bit(SpecifierSite::Enum);
constexpr unsigned onProperty = bit(SpecifierSite::Property);
constexpr unsigned onFunction = bit(SpecifierSite::Function);
constexpr unsigned onValue = onProperty | onClass;
constexpr unsigned onMember = onProperty | onFunction;
constexpr unsigned anywhere = ~0U;

struct Key
{
    std::string_view name;
    Takes takes = Takes::Flag;
    unsigned sites = onProperty;
};

constexpr Key knownKeys[] = {
    {keys::Category, Takes::Category, anywhere},
    {keys::DisplayName, Takes::TextOrNothing, anywhere},
    {keys::ToolTip, Takes::TextOrNothing, anywhere},
    {keys::Icon, Takes::TextOrNothing, anywhere},
    {keys::DisplayPriority, Takes::Whole, onMember},
    {keys::AdvancedDisplay, Takes::Flag, onMember},
    {keys::ShowOnlyInnerProperties, Takes::Flag, onValue},
    {keys::HeadingToggle},
    {keys::HideCategories, Takes::List, onClass},
    {keys::PrioritizeCategories, Takes::List, onClass},
    {keys::AutoCollapseCategories, Takes::List, onClass},

    {keys::EditAnywhere},
    {keys::VisibleAnywhere},
    {keys::ReadOnly},
    {keys::Hidden, Takes::Flag, anywhere},
    {keys::EditDefaultsOnly},
    {keys::EditInstanceOnly},
    {keys::VisibleDefaultsOnly},
    {keys::VisibleInstanceOnly},
    {keys::Getter, Takes::FunctionOrFlag},
    {keys::Setter, Takes::FunctionOrFlag},
    {keys::OnChanged, Takes::Function},
    {keys::Validator, Takes::Function},
    {keys::EditCondition, Takes::Text, onMember},
    {keys::EditConditionHides, Takes::Flag, onMember},
    {keys::InlineEditConditionToggle},
    {keys::NoPreview, Takes::Flag, onValue},
    {keys::Transient, Takes::Flag, onValue},
    {keys::NonTransactional},
    {keys::NoSideEffects},
    {keys::NoResetToDefault},
    {keys::FormerName, Takes::List, anywhere},

    {keys::ClampMin, Takes::Number, onValue},
    {keys::ClampMax, Takes::Number, onValue},
    {keys::UIMin, Takes::Number, onValue},
    {keys::UIMax, Takes::Number, onValue},
    {keys::Delta, Takes::Positive, onValue},
    {keys::SliderExponent, Takes::Positive, onValue},
    {keys::Multiple, Takes::Positive, onValue},
    {keys::Units, Takes::TextOrNothing, onValue},
    {keys::DisplayUnits, Takes::Text, onValue},
    {keys::Decimals, Takes::Count, onValue},

    {keys::Flags, Takes::Flag, onEnum},
    {keys::Bitmask},
    {keys::BitmaskEnum, Takes::Text},
    {keys::ValidEnumValues, Takes::List},
    {keys::InvalidEnumValues, Takes::List},

    {keys::MultiLine},
    {keys::PasswordField},
    {keys::MaxLength, Takes::Count},
    {keys::GetOptions, Takes::Function},
    {keys::AllowOtherValues},
    {keys::FilePathFilter, Takes::Text},
    {keys::Directory},
    {keys::Texture},
    {keys::Editor, Takes::Text, onValue | onEnum},
    {keys::HideAlphaChannel, Takes::Flag, onValue},
    {keys::AllowPreserveRatio, Takes::Flag, onValue},

    {keys::TitleProperty, Takes::Title, onValue},
    {keys::EditFixedSize},
    {keys::EditFixedOrder},
    {keys::ReadOnlyKeys},
    {keys::Instanced},
    {keys::FixedType},
    {keys::NoClear},
    {keys::AllowedClasses, Takes::List},
    {keys::BaseStruct, Takes::Text},
    {keys::Abstract, Takes::Flag, onClass},

    {keys::CallInEditor, Takes::Flag, onFunction},
    {keys::NativeEvent, Takes::Flag, onFunction},
    {keys::BlueprintNativeEvent, Takes::Flag, onFunction},
    {keys::Pure, Takes::Flag, onFunction},
    {keys::FunctionLibrary, Takes::Flag, onClass},
    {keys::CustomThunk, Takes::Flag, onFunction},
    {keys::CustomStructureParam, Takes::List, onFunction},
    {keys::ArrayParm, Takes::List, onFunction},
    {keys::ArrayTypeDependentParams, Takes::List, onFunction},
    {keys::MapParam, Takes::List, onFunction},
    {keys::MapKeyParam, Takes::List, onFunction},
    {keys::MapValueParam, Takes::List, onFunction},
    {keys::SetParam, Takes::List, onFunction},
    {keys::AutoCreateRefTerm, Takes::List, onFunction},
};

const Key* findKey(std::string_view name)
{
    const auto found = std::ranges::find_if(
        knownKeys, [name](const Key& key) { return equalsIgnoringCase(key.name, name); });
    return found == std::end(knownKeys) ? nullptr : found;
}

/// Counts the letters that must be added, dropped, changed or swapped with the next.
std::size_t editDistance(std::string_view a, std::string_view b)
{
    const auto same = [&](std::size_t i, std::size_t j) {
        return equalsIgnoringCase(a.substr(i - 1, 1), b.substr(j - 1, 1));
    };
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    std::vector<std::size_t> above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        const std::vector<std::size_t> twoAbove = above;
        above = row;
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
                row[j] = std::min(row[j], twoAbove[j - 2] + 1);
        }
    }
    return row.back();
}

const Key* nearestKey(std::string_view name)
{
    const Key* nearest = nullptr;
    std::size_t fewest = name.size() < 8 ? 2 : 3;
    for (const Key& key : knownKeys) {
        if (name.size() > key.name.size() + 2)
            continue;
        if (const std::size_t count = editDistance(name, key.name); count < fewest) {
            fewest = count;
            nearest = &key;
        }
    }
    return nearest;
}

constexpr std::array siteNames = {"a class", "an enum", "an enumerator", "a property",
                                  "a function"};

bool isBool(std::string_view text)
{
    return equalsIgnoringCase(text, "true") || equalsIgnoringCase(text, "false");
}

bool isFunctionName(std::string name)
{
    std::ranges::replace_if(name, [](char c) { return (c & 0x80) != 0; }, '_');
    return isIdentifier(name);
}

bool tidyCategoryValue(std::string& category)
{
    const std::string tidy = tidyCategory(category);
    // It leaves out an empty name, which here is a mistake.
    if (tidy.empty() || std::ranges::count(tidy, '|') != std::ranges::count(category, '|'))
        return false;
    category = tidy;
    return true;
}

bool tidyNumber(std::string& value, Takes takes)
{
    std::optional<std::string> number = plainDecimal(trimmed(value));
    if (!number)
        return false;
    if (takes == Takes::Whole || takes == Takes::Count) {
        const std::size_t point = std::min(number->find('.'), number->size());
        if (number->find_first_not_of(".0", point) != notFound)
            return false;
        number->resize(point);
    }
    if (number->starts_with('-') && (takes == Takes::Positive || takes == Takes::Count))
        return false;
    if (takes == Takes::Positive && number->find_first_not_of("0.") == notFound)
        return false;
    value = *number;
    return true;
}

/// Gives the value its usual spelling. For a wrong one, returns what the key takes.
std::string_view tidyValue(std::string& value, Takes takes)
{
    switch (takes) {
    case Takes::Flag:
        return isBool(value) ? "" : "no value, true or false";
    case Takes::TextOrNothing:
        return "";
    case Takes::Text:
    case Takes::List:
        return trimmed(value).empty() ? "some text" : "";
    case Takes::Category:
        return tidyCategoryValue(value) ? "" : "a name, or names parted by |";
    case Takes::Title:
        return !value.empty() && std::ranges::count(value, '{') == std::ranges::count(value, '}')
            ? ""
            : "a member's name, or text with names in {braces}";
    case Takes::Function:
    case Takes::FunctionOrFlag:
        return isFunctionName(value) ? "" : "the name of a member function";
    case Takes::Number:
        return tidyNumber(value, takes) ? "" : "a number, such as 10 or -0.5";
    case Takes::Positive:
        return tidyNumber(value, takes) ? "" : "a number above 0";
    case Takes::Whole:
        return tidyNumber(value, takes) ? "" : "a whole number";
    case Takes::Count:
        return tidyNumber(value, takes) ? "" : "a whole number, 0 or more";
    }
    return "";
}

bool checkKnown(ParsedSpecifiers& parsed, WrittenSpecifier& specifier, const Key& key,
                SpecifierSite site)
{
    specifier.key = key.name;
    if (!(key.sites & bit(site))) {
        const char* place = siteNames[static_cast<std::size_t>(site)];
        parsed.problems.push_back(
            {specifier.keyOffset, specifier.key + " has no effect on " + place, false});
    }
    if (!specifier.value) {
        if (key.takes == Takes::Flag || key.takes == Takes::FunctionOrFlag)
            return true;
        parsed.problems.push_back({specifier.keyOffset, specifier.key + " needs a value"});
        return false;
    }
    const std::string_view wanted = tidyValue(*specifier.value, key.takes);
    if (!wanted.empty()) {
        parsed.problems.push_back({specifier.valueOffset,
                                   specifier.key + " takes " + std::string(wanted) + ", not \""
                                       + *specifier.value + '"'});
    }
    return wanted.empty();
}

void checkUnknown(ParsedSpecifiers& parsed, WrittenSpecifier& specifier)
{
    if (const Key* nearest = nearestKey(specifier.key)) {
        parsed.problems.push_back(
            {specifier.keyOffset,
             "unknown key " + specifier.key + "; did you mean " + std::string(nearest->name) + '?',
             false, nearest->name});
    }
    if (specifier.value && !specifier.isQuoted)
        specifier.value = plainDecimal(*specifier.value).value_or(*specifier.value);
}

std::size_t indexOf(const ParsedSpecifiers& parsed, std::string_view key)
{
    for (std::size_t i = 0; i < parsed.entries.size(); ++i) {
        if (equalsIgnoringCase(parsed.entries[i].key, key))
            return i;
    }
    return notFound;
}

} // namespace

bool takesList(std::string_view key)
{
    const Key* known = findKey(key);
    return known && known->takes == Takes::List;
}

std::string_view knownKey(std::string_view key)
{
    const Key* known = findKey(key);
    return known ? known->name : std::string_view();
}

void addSpecifier(ParsedSpecifiers& parsed, WrittenSpecifier specifier, SpecifierSite site)
{
    const Key* key = findKey(specifier.key);
    if (!key)
        checkUnknown(parsed, specifier);
    else if (!checkKnown(parsed, specifier, *key, site))
        return;

    const std::string value = specifier.value.value_or("");
    const std::size_t earlier = indexOf(parsed, specifier.key);
    if (earlier == notFound) {
        parsed.entries.push_back({specifier.key, value});
        parsed.offsets.push_back(specifier.keyOffset);
    } else if (takesList(specifier.key)) {
        parsed.entries[earlier].value += ',' + value;
    } else if (parsed.entries[earlier].value != value) {
        parsed.problems.push_back(
            {specifier.keyOffset, specifier.key + " is given twice, with different values"});
    }
}

void checkCombination(ParsedSpecifiers& parsed)
{
    const Metadata metadata(parsed.entries);
    const auto report = [&](const std::string& key, const std::string& rest) -> SpecifierProblem& {
        parsed.problems.push_back({parsed.offsets[indexOf(parsed, key)], key + rest});
        return parsed.problems.back();
    };

    using Pair = std::pair<std::string, std::string>;
    for (const auto& [low, high] :
         {Pair(keys::ClampMin, keys::ClampMax), Pair(keys::UIMin, keys::UIMax)}) {
        const std::optional<double> minimum = metadata.number(low);
        const std::optional<double> maximum = metadata.number(high);
        if (minimum && maximum && *minimum > *maximum) {
            report(low,
                   " (" + std::string(metadata.value(low)) + ") is above " + high + " ("
                       + std::string(metadata.value(high)) + ')');
        }
    }

    std::string access;
    for (const char* key :
         {keys::EditAnywhere, keys::EditDefaultsOnly, keys::EditInstanceOnly, keys::VisibleAnywhere,
          keys::VisibleDefaultsOnly, keys::VisibleInstanceOnly}) {
        if (metadata.flag(key) && !access.empty())
            report(key, " contradicts " + access);
        else if (metadata.flag(key))
            access = key;
    }

    for (const auto& [key, needed] : {Pair(keys::EditConditionHides, keys::EditCondition),
                                      Pair(keys::DisplayUnits, keys::Units)}) {
        if (metadata.flag(key) && !metadata.contains(needed))
            report(key, " has no effect without " + needed).isError = false;
    }
}

} // namespace inspeqt::detail
