#include "formats/schema/verdict.h"

#include <algorithm>
#include <utility>

namespace inspeqt::detail::schema {

namespace {

using Kind = Fault::Kind;

bool isOfKindOrValue(const Problem& problem)
{
    return problem.depth() == 0
        && (problem.fault().kind == Kind::Type || problem.fault().kind == Kind::Value);
}

/// A member that must have one value tells the branches apart, and so does one with a tag's name.
bool isOfTag(const Problem& problem)
{
    if (problem.fault().kind != Kind::Value || problem.depth() != 1)
        return false;
    return problem.fault().expected.size() == 1 || isTagName(problem.path().front().text);
}

bool isOfUnknownMember(const Problem& problem)
{
    return problem.depth() == 1 && problem.fault().kind == Kind::Unexpected;
}

/// How far a value is from a branch; the smaller the nearer.
struct Distance
{
    explicit Distance(const Verdict& verdict)
        : problems(verdict.problems.size())
    {
        for (const Problem& problem : verdict.problems) {
            if (isOfKindOrValue(problem))
                isOfAnotherKind = true;
            else if (isOfTag(problem))
                hasAnotherTag = true;
            else if (isOfUnknownMember(problem)
                     || (problem.depth() == 0 && problem.fault().kind == Kind::Missing))
                ++wrongMembers;
        }
    }

    bool isFar() const { return isOfAnotherKind || hasAnotherTag; }
    auto operator<=>(const Distance&) const = default;

    bool isOfAnotherKind = false;
    bool hasAnotherTag = false;
    std::size_t wrongMembers = 0;
    std::size_t problems = 0;
};

/// What the branches would each take in the place of the problem `model`; empty unless each has a
/// like problem there.
std::vector<std::string> alternativesTo(const Problem& model,
                                        const std::vector<const Verdict*>& branches)
{
    const auto isLike = [&](const Problem& problem) {
        return problem.isAt(model) && !problem.fault().expected.empty()
            && (problem.fault().kind == Kind::Missing) == (model.fault().kind == Kind::Missing);
    };
    std::vector<std::string> all;
    std::unordered_set<std::string_view> seen;
    for (const Verdict* branch : branches) {
        const auto like = std::find_if(branch->problems.begin(), branch->problems.end(), isLike);
        if (like == branch->problems.end())
            return {};
        for (const std::string& item : like->fault().expected) {
            if (seen.insert(item).second)
                all.push_back(item);
        }
    }
    return all;
}

/// One problem that stands for several branches, as in `expected 1, 2 or 3, found 4`.
std::optional<Problem> merged(const Problem& model, const std::vector<const Verdict*>& branches)
{
    Fault fault = model.fault();
    std::vector<std::string> expected = alternativesTo(model, branches);
    if (expected.empty() || fault.expected.empty())
        return std::nullopt;
    if (fault.kind != Kind::Missing)
        fault.cause.replace(fault.cause.find(' ') + 1, listed(fault.expected).size(),
                            listed(expected));
    else if (expected != fault.expected)
        fault.cause = "it needs the member " + listed(expected);
    if (fault.kind != Kind::Missing)
        fault.discreetCause = "it is of none of the kinds and values that are allowed";
    fault.expected = std::move(expected);
    return model.withFault(std::move(fault));
}

/// The branches that are as near as the nearest, or if that is far, as far.
std::vector<const Verdict*> rivalsAt(const Distance& least, const std::vector<Verdict>& branches)
{
    std::vector<const Verdict*> rivals;
    for (const Verdict& branch : branches) {
        const Distance distance(branch);
        const bool takesNothing =
            distance.isOfAnotherKind && branch.problems.front().fault().expected.empty();
        if (least.isFar() ? distance.isOfAnotherKind == least.isOfAnotherKind && !takesNothing
                          : distance == least)
            rivals.push_back(&branch);
    }
    return rivals;
}

} // namespace

Problem::Problem(Fault fault)
    : m_fault(std::make_shared<const Fault>(std::move(fault)))
{
}

Problem Problem::withFault(Fault fault) const
{
    Problem other = *this;
    other.m_fault = std::make_shared<const Fault>(std::move(fault));
    return other;
}

void Problem::moveOut(PathStep step, std::size_t position)
{
    m_first = std::make_shared<const Step>(Step{std::move(step), position, std::move(m_first)});
    ++m_depth;
    m_placeHash = (m_placeHash + position + 1) * 0x9E3779B97F4A7C15;
    m_placeHash ^= m_placeHash >> 29;
}

Path Problem::path() const
{
    Path path;
    for (const Step* step = m_first.get(); step; step = step->next.get())
        path.push_back(step->step);
    return path;
}

std::size_t Problem::positionAt(std::size_t depth) const
{
    const Step* step = m_first.get();
    for (; depth > 0; --depth)
        step = step->next.get();
    return step->position;
}

bool Problem::isBefore(const Problem& other) const
{
    const Step* mine = m_first.get();
    const Step* theirs = other.m_first.get();
    for (; mine && theirs && mine->position == theirs->position; theirs = theirs->next.get())
        mine = mine->next.get();
    return theirs && (!mine || mine->position < theirs->position);
}

void Verdict::add(Problem problem)
{
    isValid = false;
    const auto isSame = [&](const Problem& other) {
        return other.isAt(problem)
            && (other.fault().cause == problem.fault().cause
                || (other.fault().kind == Kind::Type && problem.fault().kind == Kind::Type));
    };
    constexpr std::size_t mostUnindexed = 16;
    if (problems.size() - byPlace.size() > mostUnindexed) {
        while (byPlace.size() < problems.size())
            byPlace.emplace(problems[byPlace.size()].placeHash(), byPlace.size());
    }
    const auto [first, last] = byPlace.equal_range(problem.placeHash());
    if (std::none_of(first, last, [&](const auto& entry) { return isSame(problems[entry.second]); })
        && std::ranges::none_of(std::span(problems).subspan(byPlace.size()), isSame))
        problems.push_back(std::move(problem));
}

void Verdict::addAll(std::vector<Problem>& others)
{
    isValid = isValid && others.empty();
    if (problems.empty())
        return problems.swap(others);
    for (Problem& problem : others)
        add(std::move(problem));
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

std::size_t nearestBranch(const std::vector<Verdict>& branches)
{
    const std::vector<Distance> distances(branches.begin(), branches.end());
    return static_cast<std::size_t>(std::min_element(distances.begin(), distances.end())
                                    - distances.begin());
}

std::vector<Problem> branchProblems(const std::vector<Verdict>& branches, JsonView value)
{
    const Verdict& nearest = branches[nearestBranch(branches)];
    const Distance least(nearest);
    const std::vector<const Verdict*> rivals = rivalsAt(least, branches);
    for (const Problem& problem : nearest.problems) {
        const bool isTelling = least.isOfAnotherKind ? isOfKindOrValue(problem)
            : least.hasAnotherTag                    ? isOfTag(problem)
                                                     : least.problems == 1;
        if (auto one = isTelling && rivals.size() > 1 ? merged(problem, rivals) : std::nullopt)
            return {std::move(*one)};
    }
    if (least.isFar() || least.wrongMembers == 0 || value.kind() != JsonKind::Object)
        return nearest.problems;

    // Where the members do not say which form was meant, none of them is at fault.
    const auto isPossible = [](const Verdict& branch) { return !Distance(branch).isFar(); };
    const bool knowsNoMember =
        std::cmp_equal(std::ranges::count_if(nearest.problems, isOfUnknownMember), value.size());
    if (rivals.size() == 1 && !(knowsNoMember && std::ranges::count_if(branches, isPossible) > 1))
        return nearest.problems;
    const Problem& first = *std::ranges::min_element(nearest.problems, &Problem::isBefore);
    const std::string cause = "it fits none of its " + std::to_string(branches.size()) + " forms";
    const Result inNearest = Result::failure(pathText(first.path()), first.fault().cause);
    return {Problem(
        {Kind::Other, cause + " (in the nearest, " + inNearest.message() + ')', {}, cause})};
}

void sortAsInText(std::vector<Problem>& problems)
{
    std::stable_sort(problems.begin(), problems.end(),
                     [](const Problem& a, const Problem& b) { return a.isBefore(b); });
}

} // namespace inspeqt::detail::schema
