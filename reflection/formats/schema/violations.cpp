#include "formats/schema/violations.h"

#include "base/characters.h"
#include "base/names.h"
#include "formats/schema/jsontext.h"
#include "values/text/scalartext.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

using Kind = Violation::Kind;

/// The first of a subschema's own keywords that a value breaks.
struct FailedKeyword
{
    enum class Keyword { None, Type, Values, Bound, Length, Pattern, PatternLimit };

    Keyword keyword = Keyword::None;
    /// The index of the value list or of the bound; or the text's length.
    std::size_t index = 0;
};

bool hasType(const SchemaNode& node, JsonView value)
{
    if (node.types & typeBit(value.kind()))
        return true;
    if (value.kind() != JsonKind::Number || !(node.types & integerBit))
        return false;
    return value.spelling().find_first_not_of("-0123456789") == std::string_view::npos
        || (!node.isIntegerBySpelling && ExactNumber(value.spelling()).isInteger());
}

bool isWithin(const ExactNumber& number, const Bound& bound)
{
    const auto order = bound.isUpper ? bound.number <=> number : number <=> bound.number;
    return bound.isExclusive ? std::is_gt(order) : std::is_gteq(order);
}

FailedKeyword failedTextKeyword(const SchemaNode& node, const std::string& text, Matcher& matcher)
{
    const std::size_t length = countCharacters(text);
    if (!node.length.contains(length))
        return {FailedKeyword::Keyword::Length, length};
    const std::optional<bool> matches = node.pattern ? matcher.search(*node.pattern, text) : true;
    if (!matches)
        return {FailedKeyword::Keyword::PatternLimit};
    return {*matches ? FailedKeyword::Keyword::None : FailedKeyword::Keyword::Pattern};
}

FailedKeyword failedKeyword(const SchemaNode& node, JsonView value, Matcher& matcher)
{
    for (std::size_t i = 0; i < node.valueLists.size(); ++i) {
        const ValueList& list = node.valueLists[i];
        if (!(list.types & typeBit(value.kind())) || !list.canonical.contains(canonicalText(value)))
            return {FailedKeyword::Keyword::Values, i};
    }
    if (!hasType(node, value))
        return {FailedKeyword::Keyword::Type};
    if (value.kind() == JsonKind::Number && !node.bounds.empty()) {
        const ExactNumber number(value.spelling());
        for (std::size_t i = 0; i < node.bounds.size(); ++i) {
            if (!isWithin(number, node.bounds[i]))
                return {FailedKeyword::Keyword::Bound, i};
        }
    }
    if (value.kind() == JsonKind::String && (node.pattern || node.length.isLimited()))
        return failedTextKeyword(node, value.string(), matcher);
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

Violation expectation(Kind kind, std::vector<std::string> expected, JsonView found)
{
    if (expected.empty())
        return {Kind::Type, "no value is allowed here"};
    const std::string start = "expected " + joinAlternatives(expected) + ", found ";
    // Which values are allowed is as secret as the value.
    return {kind, start + describeValue(found), std::move(expected),
            kind == Kind::Type ? start + typeNames(typesOf(found.kind())).front()
                               : "it is not one of the values that are allowed"};
}

Violation boundViolation(const Bound& bound, JsonView value)
{
    static constexpr const char* words[2][2] = {
        {" is below the minimum of ", " must be greater than "},
        {" is above the maximum of ", " must be less than "}};
    return violationOf(value,
                       words[bound.isUpper][bound.isExclusive] + std::string(bound.spelling));
}

Violation lengthViolation(std::size_t length, CountRange range)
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

Violation violationOf(JsonView value, const std::string& predicate)
{
    return {Kind::Other, describeValue(value) + predicate, {}, "the value" + predicate};
}

std::string describeValue(JsonView value)
{
    if (isContainerKind(value.kind()))
        return value.kind() == JsonKind::Array ? "an array" : "an object";
    return value.kind() == JsonKind::String ? excerpt(value.string())
                                            : shortened(value.spelling(), 40);
}

std::string joinAlternatives(const std::vector<std::string>& items)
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

std::optional<bool> passesAssertions(const SchemaNode& node, JsonView value, Matcher& matcher)
{
    const FailedKeyword::Keyword keyword = failedKeyword(node, value, matcher).keyword;
    if (keyword == FailedKeyword::Keyword::PatternLimit)
        return std::nullopt;
    return keyword == FailedKeyword::Keyword::None;
}

std::optional<Violation> assertionViolation(const SchemaNode& node, JsonView value,
                                            Matcher& matcher)
{
    const FailedKeyword failed = failedKeyword(node, value, matcher);
    std::vector<std::string> values;
    switch (failed.keyword) {
    case FailedKeyword::Keyword::None:
        break;
    case FailedKeyword::Keyword::Type:
        return expectation(Kind::Type, typeNames(node.types), value);
    case FailedKeyword::Keyword::Values:
        for (const JsonValue choice : node.valueLists[failed.index].values)
            values.push_back(isContainerKind(choice.kind()) ? shortened(jsonText(choice), 40)
                                                            : describeValue(choice));
        return expectation(Kind::Value, std::move(values), value);
    case FailedKeyword::Keyword::Bound:
        return boundViolation(node.bounds[failed.index], value);
    case FailedKeyword::Keyword::Length:
        return lengthViolation(failed.index, node.length);
    case FailedKeyword::Keyword::Pattern:
        return violationOf(value,
                           " does not match the pattern " + shortened(node.pattern->source(), 120));
    case FailedKeyword::Keyword::PatternLimit:
        return undecidedViolation(*node.pattern, value.string(), matcher);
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

std::string unexpectedCause(const SchemaNode& node, const std::string& key)
{
    for (const auto& [known, inner] : node.properties) {
        if (known != key && isNearMiss(known, key))
            return "this member is not allowed; did you mean " + excerpt(known) + '?';
    }
    return "this member is not allowed";
}

Violation notViolation(const SchemaNode& notSchema, JsonView value)
{
    if (value.kind() != JsonKind::Object)
        return violationOf(value, " is not allowed here");
    if (notSchema.required.empty() || !notSchema.properties.empty())
        return {Kind::Other, "this combination of members is not allowed"};
    std::string names;
    for (const std::string& key : notSchema.required)
        names += (names.empty() ? "" : " together with ") + excerpt(key);
    return {Kind::Other, "it may not have " + names};
}

Violation undecidedViolation(const Pattern& pattern, std::string_view text, Matcher& matcher)
{
    const std::string against = " against the pattern " + shortened(pattern.source(), 120);
    const std::string reason = matcher.isTooNewFor(pattern, text)
        ? ": one of its characters is unassigned, too new or lately revised, and so not supported"
        : " within the limits on matching";
    Violation violation = uncheckedViolation(against + reason);
    violation.secretSafeCause = uncheckedViolation(against).cause;
    return violation;
}

Violation uncheckedViolation(const std::string& reason)
{
    return {Kind::Unchecked, "it cannot be checked" + reason};
}

} // namespace inspeqt::detail::schema
