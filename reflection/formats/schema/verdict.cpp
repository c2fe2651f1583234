#include "formats/schema/verdict.h"

#include "expression/scalartext.h"
#include "formats/jsontypes.h"
#include "types/names.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

using Kind = Problem::Kind;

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
    const auto length = static_cast<std::size_t>(
        std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; }));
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
    while (most > 0 && (text[most] & 0xC0) == 0x80)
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

Problem expectation(Kind kind, std::vector<std::string> expected, const std::string& found)
{
    if (expected.empty())
        return {Kind::Type, "no value is allowed here"};
    std::string cause = "expected " + listed(expected) + ", found " + found;
    return {kind, std::move(cause), std::move(expected)};
}

std::string boundCause(const Bound& bound, JsonView value)
{
    static constexpr const char* words[2][2] = {
        {" is below the minimum of ", " must be greater than "},
        {" is above the maximum of ", " must be less than "}};
    return described(value) + words[bound.isUpper][bound.isExclusive] + std::string(bound.spelling);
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

/// How far a value is from a branch; the smaller the nearer.
struct Distance
{
    explicit Distance(const Verdict& verdict)
        : problems(verdict.problems.size())
    {
        for (const Problem& problem : verdict.problems) {
            const std::size_t depth = problem.steps.size();
            if (depth == 0 && (problem.kind == Kind::Type || problem.kind == Kind::Value))
                isOfAnotherKind = true;
            else if (isTag(problem))
                hasAnotherTag = true;
            else if (problem.kind == (depth == 0 ? Kind::Missing : Kind::Unexpected) && depth <= 1)
                ++wrongMembers;
        }
    }

    /// A member that must have one value tells the branches apart, and so does one with a tag's
    /// name.
    static bool isTag(const Problem& problem)
    {
        if (problem.kind != Kind::Value || problem.steps.size() != 1)
            return false;
        const std::string& key = problem.steps[0].text;
        return problem.expected.size() == 1 || key == "type" || key == "$type" || key == "kind";
    }

    auto operator<=>(const Distance&) const = default;

    bool isOfAnotherKind = false;
    bool hasAnotherTag = false;
    std::size_t wrongMembers = 0;
    std::size_t problems = 0;
};

/// What the branches would each take in the place of the one problem `model`; empty unless each has
/// a like problem there.
std::vector<std::string> alternativesTo(const Problem& model,
                                        const std::vector<const Verdict*>& branches)
{
    std::vector<std::string> all;
    std::unordered_set<std::string_view> seen;
    for (const Verdict* branch : branches) {
        const auto like = std::find_if(
            branch->problems.begin(), branch->problems.end(), [&](const Problem& problem) {
                return problem.positions == model.positions && !problem.expected.empty()
                    && (problem.kind == Kind::Missing) == (model.kind == Kind::Missing);
            });
        if (like == branch->problems.end())
            return {};
        for (const std::string& item : like->expected) {
            if (seen.insert(item).second)
                all.push_back(item);
        }
    }
    return all;
}

/// One problem that stands for several branches, as in `expected 1, 2 or 3, found 4`.
std::optional<Problem> merged(Problem model, const std::vector<const Verdict*>& branches)
{
    std::vector<std::string> expected = alternativesTo(model, branches);
    if (expected.empty() || expected == model.expected)
        return expected.empty() ? std::nullopt : std::optional(std::move(model));
    if (model.kind == Kind::Missing)
        model.cause = "it needs the member " + listed(expected);
    else
        model.cause.replace(0, ("expected " + listed(model.expected)).size(),
                            "expected " + listed(expected));
    model.expected = std::move(expected);
    return model;
}

} // namespace

void Verdict::add(Problem problem)
{
    isValid = false;
    const auto isSame = [&](const Problem& other) {
        return other.positions == problem.positions && other.cause == problem.cause;
    };
    if (problems.size() <= mostProblems && std::none_of(problems.begin(), problems.end(), isSame))
        problems.push_back(std::move(problem));
}

void Verdict::markEvaluated(std::size_t position)
{
    if (evaluated.size() <= position)
        evaluated.resize(position + 1);
    evaluated[position] = true;
}

void Verdict::takeAnnotations(const Verdict& other)
{
    isCertain = isCertain && other.isCertain;
    for (std::size_t i = other.evaluated.size(); i-- > 0;) {
        if (other.evaluated[i])
            markEvaluated(i);
    }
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

bool satisfiesOwn(const Rule& rule, JsonView value, Matcher& matcher)
{
    return breachOf(rule, value, matcher).keyword == Breach::Keyword::None;
}

std::optional<Problem> ownProblem(const Rule& rule, JsonView value, Matcher& matcher)
{
    const Breach breach = breachOf(rule, value, matcher);
    std::vector<std::string> values;
    switch (breach.keyword) {
    case Breach::Keyword::None:
        break;
    case Breach::Keyword::Type:
        return expectation(Kind::Type, typeNames(rule.types), described(value));
    case Breach::Keyword::Values:
        for (const JsonValue choice : rule.valueLists[breach.index].values)
            values.push_back(isContainerKind(choice.kind())
                                 ? shortened(documentText(documentTree(choice)), 40)
                                 : described(choice));
        return expectation(Kind::Value, std::move(values), described(value));
    case Breach::Keyword::Bound:
        return Problem{Kind::Other, boundCause(rule.bounds[breach.index], value)};
    case Breach::Keyword::Length:
        return Problem{Kind::Other,
                       countCause(breach.index, rule.length, "character", "characters")};
    case Breach::Keyword::Pattern:
        return Problem{Kind::Other,
                       described(value) + " does not match the pattern "
                           + shortened(rule.pattern->source(), 120)};
    case Breach::Keyword::PatternLimit:
        return Problem{Kind::Other, undecidedCause(*rule.pattern)};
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

std::string negationCause(const Rule& negated, JsonView value)
{
    if (value.kind() != JsonKind::Object)
        return described(value) + " is not allowed here";
    if (negated.required.empty() || !negated.properties.empty())
        return "this combination of members is not allowed";
    std::string names;
    for (const std::string& key : negated.required)
        names += (names.empty() ? "" : " together with ") + excerpt(key);
    return "it may not have " + names;
}

std::string undecidedCause(const Pattern& pattern)
{
    return "it cannot be checked against the pattern " + shortened(pattern.source(), 120)
        + " within the limits on matching";
}

std::size_t nearestBranch(const std::vector<Verdict>& branches)
{
    const std::vector<Distance> distances(branches.begin(), branches.end());
    return static_cast<std::size_t>(std::min_element(distances.begin(), distances.end())
                                    - distances.begin());
}

std::vector<Problem> branchProblems(std::vector<Verdict> branches, JsonView value)
{
    Verdict& nearest = branches[nearestBranch(branches)];
    const Distance least(nearest);
    const bool isFar = least.isOfAnotherKind || least.hasAnotherTag;
    std::vector<const Verdict*> rivals;
    for (const Verdict& branch : branches) {
        const Distance distance(branch);
        const bool takesNothing = distance.isOfAnotherKind && branch.problems[0].expected.empty();
        if (isFar ? distance.isOfAnotherKind == least.isOfAnotherKind && !takesNothing
                  : distance == least)
            rivals.push_back(&branch);
    }
    if (rivals.size() <= 1)
        return std::move(nearest.problems);
    for (const Problem& problem : nearest.problems) {
        const bool isTelling = least.isOfAnotherKind
            ? problem.steps.empty() && problem.kind <= Kind::Value
            : least.hasAnotherTag ? Distance::isTag(problem)
                                  : least.problems == 1;
        if (std::optional<Problem> one = isTelling ? merged(problem, rivals) : std::nullopt)
            return {std::move(*one)};
    }
    // Where several forms are as near and the trouble is the choice of members, no member is at
    // fault.
    if (isFar || least.wrongMembers == 0 || value.kind() != JsonKind::Object)
        return std::move(nearest.problems);
    const Result first = toResults(std::move(nearest.problems)).front();
    return {Problem{Kind::Other,
                    "it fits none of its " + std::to_string(branches.size())
                        + " forms; for one of the nearest, " + first.message()}};
}

std::vector<Result> toResults(std::vector<Problem> problems)
{
    const bool isCut = problems.size() > mostProblems;
    problems.resize(std::min(problems.size(), mostProblems));
    std::stable_sort(problems.begin(), problems.end(), [](const Problem& a, const Problem& b) {
        return std::lexicographical_compare(a.positions.rbegin(), a.positions.rend(),
                                            b.positions.rbegin(), b.positions.rend());
    });
    std::vector<Result> results;
    for (Problem& problem : problems) {
        std::reverse(problem.steps.begin(), problem.steps.end());
        results.push_back(Result::failure(pathText(problem.steps), std::move(problem.cause)));
    }
    if (isCut)
        results.push_back(
            Result::failure("there are more problems than these " + std::to_string(mostProblems)));
    return results;
}

} // namespace inspeqt::detail::schema
