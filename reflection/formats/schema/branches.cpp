#include "formats/schema/branches.h"

#include <algorithm>
#include <utility>

namespace inspeqt::detail::schema {

namespace {

using Kind = Violation::Kind;
using Branches = std::vector<const ValidationResult*>;

bool isOfKindOrValue(const Problem& problem)
{
    return problem.depth() == 0
        && (problem.violation().kind == Kind::Type || problem.violation().kind == Kind::Value);
}

/// Whether the problem is a wrong tag: a member that tells the branches apart, because it must have
/// one value or has a name such as "type".
bool isOfTag(const Problem& problem)
{
    if (problem.violation().kind != Kind::Value || problem.depth() != 1)
        return false;
    return problem.violation().expected.size() == 1 || isTagName(problem.path().front().text);
}

/// How many missing and unknown members of the value itself the problem stands for.
std::size_t wrongMembersIn(const Problem& problem)
{
    const Violation& violation = problem.violation();
    if (problem.depth() == 0)
        return violation.kind == Kind::Missing ? 1 : violation.wrongMembers;
    return problem.depth() == 1 && violation.kind == Kind::Unexpected ? 1 : 0;
}

/// The members that some branch names and finds no fault with.
std::vector<bool> acceptedMembers(const std::vector<ValidationResult>& branches)
{
    std::vector<bool> accepted;
    for (const ValidationResult& branch : branches) {
        std::vector<bool> own = branch.declared;
        for (const Problem& problem : branch.problems) {
            if (problem.depth() == 1 && problem.positionAt(0) < own.size())
                own[problem.positionAt(0)] = false;
        }
        accepted.resize(std::max(accepted.size(), own.size()));
        for (std::size_t i = 0; i < own.size(); ++i)
            accepted[i] = accepted[i] || own[i];
    }
    return accepted;
}

/// How far a value is from a branch; the smaller the nearer.
struct Distance
{
    Distance(const ValidationResult& result, const std::vector<bool>& accepted)
        : minusKnownMembers(-std::count(result.declared.begin(), result.declared.end(), true))
        , problems(result.problems.size())
    {
        for (const Problem& problem : result.problems) {
            isOfAnotherKind = isOfAnotherKind || isOfKindOrValue(problem);
            if (isOfTag(problem) && problem.positionAt(0) < accepted.size())
                hasAnotherTag = hasAnotherTag || accepted[problem.positionAt(0)];
            if (const std::size_t wrong = wrongMembersIn(problem))
                wrongMembers += wrong;
            else
                minusDepth = std::min(minusDepth, -static_cast<std::ptrdiff_t>(problem.depth()));
        }
    }

    bool isFar() const { return isOfAnotherKind || hasAnotherTag; }
    auto operator<=>(const Distance&) const = default;

    bool isOfAnotherKind = false;
    /// The tag is another branch's. One that no branch takes is misspelled, and rules none out.
    bool hasAnotherTag = false;
    std::size_t wrongMembers = 0;
    std::ptrdiff_t minusKnownMembers = 0;
    /// Of the deepest problem that is not a wrong member.
    std::ptrdiff_t minusDepth = 0;
    std::size_t problems = 0;
};

std::vector<Distance> distancesTo(const std::vector<ValidationResult>& branches)
{
    const std::vector<bool> accepted = acceptedMembers(branches);
    std::vector<Distance> distances;
    distances.reserve(branches.size());
    for (const ValidationResult& branch : branches)
        distances.emplace_back(branch, accepted);
    return distances;
}

std::size_t indexOfLeast(const std::vector<Distance>& distances)
{
    return static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin());
}

/// Returns the branch's problem at the place of `model` that lists what is expected; else null.
const Problem* problemLike(const Problem& model, const ValidationResult& branch)
{
    const auto like = std::ranges::find_if(branch.problems, [&](const Problem& problem) {
        return problem.isAt(model) && !problem.violation().expected.empty()
            && (problem.violation().kind == Kind::Missing)
            == (model.violation().kind == Kind::Missing);
    });
    return like == branch.problems.end() ? nullptr : &*like;
}

/// Returns one problem for several branches, as in `expected 1, 2 or 3, found 4`. Empty unless each
/// has a problem like `model`.
std::optional<Problem> merged(const Problem& model, const Branches& branches)
{
    if (branches.size() < 2 || model.violation().expected.empty())
        return std::nullopt;
    std::vector<std::string> expected;
    std::unordered_set<std::string_view> seen;
    for (const ValidationResult* branch : branches) {
        const Problem* like = problemLike(model, *branch);
        if (!like)
            return std::nullopt;
        for (const std::string& item : like->violation().expected) {
            if (seen.insert(item).second)
                expected.push_back(item);
        }
    }
    Violation violation = model.violation();
    if (violation.kind != Kind::Missing) {
        violation.cause.replace(violation.cause.find(' ') + 1,
                                joinAlternatives(violation.expected).size(),
                                joinAlternatives(expected));
        violation.secretSafeCause = "it is of none of the kinds and values that are allowed";
    } else if (expected != violation.expected) {
        violation.cause = "it needs the member " + joinAlternatives(expected);
    }
    violation.expected = std::move(expected);
    return model.withViolation(std::move(violation));
}

/// The problem of a wrong kind or a misspelled tag, if several branches have it. Until that is put
/// right, it is not known which form's other problems count.
std::optional<Problem> sharedMismatch(const std::vector<ValidationResult>& branches,
                                      const ValidationResult& nearest)
{
    auto model = std::ranges::find_if(nearest.problems, isOfKindOrValue);
    if (model == nearest.problems.end())
        model = std::ranges::find_if(nearest.problems, isOfTag);
    if (model == nearest.problems.end())
        return std::nullopt;
    Branches alike;
    for (const ValidationResult& branch : branches) {
        if (problemLike(*model, branch))
            alike.push_back(&branch);
    }
    return merged(*model, alike);
}

/// Returns the first branch's problems at whose places all the others have one too.
std::vector<Problem> commonProblems(const Branches& rivals)
{
    std::unordered_map<std::uint64_t, std::size_t> counts;
    for (std::size_t i = 0; i < rivals.size(); ++i) {
        for (const Problem& problem : rivals[i]->problems) {
            if (std::size_t& count = counts[problem.placeHash()]; count == i)
                ++count;
        }
    }
    std::vector<Problem> common;
    for (const Problem& problem : rivals.front()->problems) {
        if (problem.depth() > 0 && counts[problem.placeHash()] == rivals.size())
            common.push_back(problem);
    }
    return common;
}

Problem summaryOf(const ValidationResult& nearest, std::size_t wrongMembers, std::size_t forms)
{
    const Problem& first = *std::ranges::min_element(nearest.problems, &Problem::isBefore);
    if (first.depth() == 0 && first.violation().wrongMembers > 0)
        return first;
    const std::string cause = "it fits none of its " + std::to_string(forms) + " forms";
    const Result inNearest = Result::failure(pathText(first.path()), first.violation().cause);
    return Problem(Violation{Kind::Other,
                             cause + " (in the nearest, " + inNearest.message() + ')',
                             {},
                             cause,
                             wrongMembers});
}

} // namespace

std::size_t nearestBranch(const std::vector<ValidationResult>& branches)
{
    return indexOfLeast(distancesTo(branches));
}

std::vector<Problem> branchProblems(const std::vector<ValidationResult>& branches, JsonView value)
{
    const std::vector<Distance> distances = distancesTo(branches);
    const std::size_t index = indexOfLeast(distances);
    const ValidationResult& nearest = branches[index];
    const Distance& least = distances[index];
    Branches rivals;
    for (std::size_t i = 0; i < branches.size(); ++i) {
        if (distances[i] == least)
            rivals.push_back(&branches[i]);
    }
    std::optional<Problem> one = sharedMismatch(branches, nearest);
    if (!one && least.problems == 1)
        one = merged(nearest.problems.front(), rivals);
    if (one)
        return {std::move(*one)};
    if (least.isFar() || least.wrongMembers == 0 || value.kind() != JsonKind::Object)
        return nearest.problems;

    const bool isFormKnown = least.minusKnownMembers < 0 || least.minusDepth < 0
        || std::ranges::count_if(
               distances, [](const Distance& each) { return !each.isFar(); })
            == 1;
    if (rivals.size() == 1 && isFormKnown)
        return nearest.problems;
    if (std::vector<Problem> common = commonProblems(rivals); rivals.size() > 1 && !common.empty())
        return common;
    if (least.minusDepth < 0)
        return nearest.problems;
    // Where the members do not say which form was meant, none of them is at fault.
    return {summaryOf(nearest, least.wrongMembers, branches.size())};
}

} // namespace inspeqt::detail::schema
