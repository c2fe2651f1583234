#include "formats/schema/violations.h"

#include "base/characters.h"
#include "base/names.h"
#include "formats/schema/jsontext.h"
#include "values/text/scalartext.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

using Kind = Fault::Kind;

/// The first of a rule's own keywords that a value breaks.
struct Breach
{
    enum class Keyword { None, Type, Values, Bound, Length, Pattern, PatternLimit };

    Keyword keyword = Keyword::None;
    /// Of the list or the bound; or the length.
    std::size_t index = 0;
};

bool hasType(const Rule& rule, JsonView value)
{
    if (rule.types & typeBit(value.kind()))
        return true;
    if (value.kind() != JsonKind::Number || !(rule.types & integerBit))
        return false;
    return value.spelling().find_first_not_of("-0123456789") == std::string_view::npos
        || (!rule.judgesSpelling && ExactNumber(value.spelling()).isInteger());
}

bool isWithin(const ExactNumber& number, const Bound& bound)
{
    const auto order = bound.isUpper ? bound.number <=> number : number <=> bound.number;
    return bound.isExclusive ? std::is_gt(order) : std::is_gteq(order);
}

Breach breachOfText(const Rule& rule, const std::string& text, Matcher& matcher)
{
    const std::size_t length = countCharacters(text);
    if (!rule.length.contains(length))
        return {Breach::Keyword::Length, length};
    const std::optional<bool> matches = rule.pattern ? matcher.search(*rule.pattern, text) : true;
    if (!matches)
        return {Breach::Keyword::PatternLimit};
    return {*matches ? Breach::Keyword::None : Breach::Keyword::Pattern};
}

Breach breachOf(const Rule& rule, JsonView value, Matcher& matcher)
{
    for (std::size_t i = 0; i < rule.valueLists.size(); ++i) {
        const ValueList& list = rule.valueLists[i];
        if (!(list.types & typeBit(value.kind())) || !list.canonical.contains(canonicalText(value)))
            return {Breach::Keyword::Values, i};
    }
    if (!hasType(rule, value))
        return {Breach::Keyword::Type};
    if (value.kind() == JsonKind::Number && !rule.bounds.empty()) {
        const ExactNumber number(value.spelling());
        for (std::size_t i = 0; i < rule.bounds.size(); ++i) {
            if (!isWithin(number, rule.bounds[i]))
                return {Breach::Keyword::Bound, i};
        }
    }
    if (value.kind() == JsonKind::String && (rule.pattern || rule.length.isLimited()))
        return breachOfText(rule, value.string(), matcher);
    return {};
}

std::string shortened(std::string_view text, std::size_t most)
{
    if (text.size() <= most)
        return std::string(text);
    while (most > 0 && isContinuation(text[most]))
        --most;
    return std::string(text.substr(0, most)) + "...";
}

std::vector<std::string> typeNames(TypeSet types)
{
    static constexpr std::pair<JsonKind, const char*> names[] = {
        {JsonKind::String, "a string"}, {JsonKind::Number, "a number"},
        {JsonKind::Bool, "a boolean"},  {JsonKind::Object, "an object"},
        {JsonKind::Array, "an array"},  {JsonKind::Null, "null"}};
    std::vector<std::string> found;
    for (const auto& [kind, name] : names) {
        if (types & typesOf(kind))
            found.emplace_back(types & typeBit(kind) ? name : "an integer");
    }
    return found;
}

Fault expectation(Kind kind, std::vector<std::string> expected, JsonView found)
{
    if (expected.empty())
        return {Kind::Type, "no value is allowed here"};
    const std::string start = "expected " + listed(expected) + ", found ";
    // Which values are allowed is as secret as the value.
    return {kind, start + described(found), std::move(expected),
            kind == Kind::Type ? start + typeNames(typesOf(found.kind())).front()
                               : "it is not one of the values that are allowed"};
}

Fault boundFault(const Bound& bound, JsonView value)
{
    static constexpr const char* words[2][2] = {
        {" is below the minimum of ", " must be greater than "},
        {" is above the maximum of ", " must be less than "}};
    return faultOf(value, words[bound.isUpper][bound.isExclusive] + std::string(bound.spelling));
}

Fault lengthFault(std::size_t length, CountRange range)
{
    return {Kind::Other,
            countCause(length, range, "character", "characters"),
            {},
            length < range.least
                ? "it needs at least " + counted(range.least, "character", "characters")
                : "it may have at most " + counted(range.most, "character", "characters")};
}

/// Whether a slip of one letter, or of case, makes one of the other.
bool isNearMiss(std::string_view a, std::string_view b)
{
    if (equalsIgnoringCase(a, b))
        return true;
    if (std::min(a.size(), b.size()) < 4)
        return false;
    for (; !a.empty() && !b.empty() && a.front() == b.front(); b.remove_prefix(1))
        a.remove_prefix(1);
    for (; !a.empty() && !b.empty() && a.back() == b.back(); b.remove_suffix(1))
        a.remove_suffix(1);
    return std::max(a.size(), b.size()) == 1
        || (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

} // namespace

Fault faultOf(JsonView value, const std::string& predicate)
{
    return {Kind::Other, described(value) + predicate, {}, "the value" + predicate};
}

std::string described(JsonView value)
{
    if (isContainerKind(value.kind()))
        return value.kind() == JsonKind::Array ? "an array" : "an object";
    return value.kind() == JsonKind::String ? excerpt(value.string())
                                            : shortened(value.spelling(), 40);
}

std::string listed(const std::vector<std::string>& items)
{
    constexpr std::size_t most = 12;
    const std::size_t shown = items.size() > most ? most - 2 : items.size();
    std::string text;
    for (std::size_t i = 0; i < shown; ++i)
        text.append(i == 0 ? "" : i + 1 == items.size() ? " or " : ", ").append(items[i]);
    if (shown < items.size())
        text += " or one of " + std::to_string(items.size() - shown) + " more";
    return text;
}

std::optional<bool> satisfiesOwn(const Rule& rule, JsonView value, Matcher& matcher)
{
    const Breach::Keyword keyword = breachOf(rule, value, matcher).keyword;
    if (keyword == Breach::Keyword::PatternLimit)
        return std::nullopt;
    return keyword == Breach::Keyword::None;
}

std::optional<Fault> ownFault(const Rule& rule, JsonView value, Matcher& matcher)
{
    const Breach breach = breachOf(rule, value, matcher);
    std::vector<std::string> values;
    switch (breach.keyword) {
    case Breach::Keyword::None:
        break;
    case Breach::Keyword::Type:
        return expectation(Kind::Type, typeNames(rule.types), value);
    case Breach::Keyword::Values:
        for (const JsonValue choice : rule.valueLists[breach.index].values)
            values.push_back(isContainerKind(choice.kind()) ? shortened(jsonText(choice), 40)
                                                            : described(choice));
        return expectation(Kind::Value, std::move(values), value);
    case Breach::Keyword::Bound:
        return boundFault(rule.bounds[breach.index], value);
    case Breach::Keyword::Length:
        return lengthFault(breach.index, rule.length);
    case Breach::Keyword::Pattern:
        return faultOf(value,
                       " does not match the pattern " + shortened(rule.pattern->source(), 120));
    case Breach::Keyword::PatternLimit:
        return undecidedFault(*rule.pattern, value.string(), matcher);
    }
    return std::nullopt;
}

std::string countCause(std::size_t count, CountRange range, std::string_view one,
                       std::string_view many)
{
    const std::string has = "it has " + counted(count, one, many);
    if (range.least == range.most)
        return has + ", and needs exactly " + std::to_string(range.least);
    return count < range.least ? has + ", and needs at least " + std::to_string(range.least)
                               : has + ", and may have at most " + std::to_string(range.most);
}

std::string unexpectedCause(const Rule& rule, const std::string& key)
{
    for (const auto& [known, inner] : rule.properties) {
        if (known != key && isNearMiss(known, key))
            return "this member is not allowed; did you mean " + excerpt(known) + '?';
    }
    return "this member is not allowed";
}

Fault negationFault(const Rule& negated, JsonView value)
{
    if (value.kind() != JsonKind::Object)
        return faultOf(value, " is not allowed here");
    if (negated.required.empty() || !negated.properties.empty())
        return {Kind::Other, "this combination of members is not allowed"};
    std::string names;
    for (const std::string& key : negated.required)
        names += (names.empty() ? "" : " together with ") + excerpt(key);
    return {Kind::Other, "it may not have " + names};
}

Fault undecidedFault(const Pattern& pattern, std::string_view text, Matcher& matcher)
{
    const std::string against = " against the pattern " + shortened(pattern.source(), 120);
    const std::string reason = matcher.isTooNewFor(pattern, text)
        ? ": one of its characters is unassigned, too new or lately revised, and so not supported"
        : " within the limits on matching";
    Fault fault = uncheckedFault(against + reason);
    fault.discreetCause = uncheckedFault(against).cause;
    return fault;
}

Fault uncheckedFault(const std::string& reason)
{
    return {Kind::Unchecked, "it cannot be checked" + reason};
}

} // namespace inspeqt::detail::schema
