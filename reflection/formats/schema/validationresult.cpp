#include "formats/schema/validationresult.h"

#include <algorithm>
#include <utility>

namespace inspeqt::detail::schema {

namespace {

using Kind = Violation::Kind;

/// One is enough to deny that a document is valid.
constexpr std::size_t mostUnchecked = 100;

void markAll(std::vector<bool>& marks, const std::vector<bool>& others)
{
    for (std::size_t i = others.size(); i-- > 0;) {
        if (others[i])
            mark(marks, i);
    }
}

} // namespace

void mark(std::vector<bool>& marks, std::size_t position)
{
    if (marks.size() <= position)
        marks.resize(position + 1);
    marks[position] = true;
}

Problem::Problem(Violation violation)
    : m_violation(std::make_shared<const Violation>(std::move(violation)))
{
}

Problem::Problem(std::shared_ptr<const Violation> violation)
    : m_violation(std::move(violation))
{
}

std::size_t Problem::footprint() const
{
    // With the blocks' overhead, its texts, and the copies that the results above it hold.
    return 400 + 150 * m_depth + sizeof(std::string) * m_violation->expected.size();
}

Problem Problem::withViolation(Violation violation) const
{
    Problem other = *this;
    other.m_violation = std::make_shared<const Violation>(std::move(violation));
    return other;
}

void Problem::prependStep(PathStep step, std::size_t position)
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

void ValidationResult::add(Problem problem)
{
    isValid = false;
    const auto isSame = [&](const Problem& other) {
        return other.isAt(problem)
            && (other.violation().cause == problem.violation().cause
                || (other.violation().kind == Kind::Type
                    && problem.violation().kind == Kind::Type));
    };
    constexpr std::size_t mostUnindexed = 16;
    if (problems.size() - byPlace.size() > mostUnindexed) {
        while (byPlace.size() < problems.size())
            byPlace.emplace(problems[byPlace.size()].placeHash(), byPlace.size());
    }
    const auto [first, last] = byPlace.equal_range(problem.placeHash());
    if (std::none_of(first, last, [&](const auto& entry) { return isSame(problems[entry.second]); })
        && std::ranges::none_of(std::span(problems).subspan(byPlace.size()), isSame)) {
        problemBytes += problem.footprint();
        problems.push_back(std::move(problem));
    }
}

void ValidationResult::addAll(std::vector<Problem>& others)
{
    isValid = isValid && others.empty();
    if (problems.empty()) {
        for (const Problem& problem : others)
            problemBytes += problem.footprint();
        return problems.swap(others);
    }
    for (Problem& problem : others)
        add(std::move(problem));
}

void ValidationResult::addUnchecked(Problem problem)
{
    isCertain = false;
    const auto isSame = [&](const Problem& other) {
        return &other.violation() == &problem.violation()
            || (other.isAt(problem) && other.violation().cause == problem.violation().cause);
    };
    if (unchecked.size() < mostUnchecked && std::ranges::none_of(unchecked, isSame))
        unchecked.push_back(std::move(problem));
}

void ValidationResult::takeAnnotations(const ValidationResult& other)
{
    isCertain = isCertain && other.isCertain;
    for (const Problem& problem : other.unchecked)
        addUnchecked(problem);
    markAll(evaluated, other.evaluated);
    markAll(declared, other.declared);
}

} // namespace inspeqt::detail::schema
