#include "model/problemindex.h"

#include "base/failure.h"
#include "datatable/deadhandles.h"
#include "edit/handles/schemaqueries.h"
#include "model/listing.h"
#include "model/values.h"
#include "model/viewstate.h"

#include <set>

namespace inspeqt::detail {

namespace {

constexpr qsizetype mostMessagesAtRow = 20;

/// Returns the prefixes of the paths below `path`.
std::vector<std::string> prefixesBelow(const std::string& path)
{
    return path.empty() ? std::vector{path} : std::vector{path + '.', path + '['};
}

bool isMarkable(const Row& row)
{
    return !row.steps.empty() && !row.path().empty();
}

} // namespace

void ProblemIndex::setGiven(std::vector<ValueProblem> problems)
{
    m_given = std::move(problems);
    sort();
}

void ProblemIndex::setFound(std::vector<ValueProblem> problems)
{
    m_found = std::move(problems);
    sort();
}

void ProblemIndex::forget(std::string_view path)
{
    if (std::erase_if(m_given, [&](const auto& each) { return liesWithin(each.path, path); }) > 0)
        sort();
}

void ProblemIndex::follow(const PathRemap& remap)
{
    if (isEmpty())
        return;
    for (std::vector<ValueProblem>* list : {&m_given, &m_found}) {
        for (ValueProblem& problem : std::exchange(*list, {})) {
            if (std::optional<std::string> path = remap.follow(problem.path))
                list->push_back({std::move(*path), std::move(problem.message)});
        }
    }
    sort();
}

void ProblemIndex::sort()
{
    m_byPath = m_given;
    m_byPath.insert(m_byPath.end(), m_found.begin(), m_found.end());
    // A host may well pass on what the schema has found.
    const auto whole = [](const ValueProblem& each) { return std::tie(each.path, each.message); };
    std::ranges::sort(m_byPath, {}, whole);
    m_byPath.erase(std::ranges::unique(m_byPath, {}, whole).begin(), m_byPath.end());
    m_positions.clear();
}

std::span<const ValueProblem> ProblemIndex::startingWith(const std::string& prefix) const
{
    const auto first = std::ranges::lower_bound(m_byPath, prefix, {}, &ValueProblem::path);
    return {first, std::partition_point(first, m_byPath.end(), [&](const ValueProblem& each) {
                return each.path.starts_with(prefix);
            })};
}

std::span<const ValueProblem> ProblemIndex::exactly(const std::string& path) const
{
    return std::ranges::equal_range(m_byPath, path, {}, &ValueProblem::path);
}

QString ProblemIndex::at(std::string_view path) const
{
    QStringList messages;
    for (const ValueProblem& problem : exactly(std::string(path))) {
        if (messages.size() == mostMessagesAtRow)
            break;
        messages += problem.message;
    }
    return messages.join(u'\n');
}

QString ProblemIndex::at(const Row& row) const
{
    return !isEmpty() && isMarkable(row) ? at(row.id()) : QString();
}

int ProblemIndex::countUnder(const Row& row) const
{
    if (isEmpty() || row.button())
        return 0;
    if (row.kind == Row::Kind::Range)
        return countInRange(row);
    std::size_t count = 0;
    if (row.isValue() || row.isGroupPart()) {
        for (const std::string& prefix : prefixesBelow(row.id()))
            count += startingWith(prefix).size();
        return static_cast<int>(count - (row.id().empty() ? exactly({}).size() : 0));
    }
    for (const auto& child : row.madeChildren()) {
        count += isMarkable(*child) ? exactly(child->id()).size() : 0;
        count += static_cast<std::size_t>(countUnder(*child));
    }
    return static_cast<int>(count);
}

int ProblemIndex::countInRange(const Row& range) const
{
    const Path container = range.fullPath();
    const auto [known, isNew] = m_positions.try_emplace(pathText(container));
    std::vector<std::size_t>& positions = known->second;
    if (isNew) {
        for (const std::string& prefix : prefixesBelow(known->first)) {
            for (const ValueProblem& problem : startingWith(prefix)) {
                tryRun([&] {
                    const Path steps = parsePath(problem.path);
                    if (steps.size() > container.size())
                        positions.push_back(
                            placeIn(range.handle(), steps[container.size()]).position);
                });
            }
        }
        std::ranges::sort(positions);
    }
    return static_cast<int>(std::ranges::lower_bound(positions, range.first + range.count)
                            - std::ranges::lower_bound(positions, range.first));
}

std::vector<std::string> ProblemIndex::paths() const
{
    std::vector<std::string> all;
    std::set<std::string_view> seen;
    for (const std::vector<ValueProblem>* list : {&m_given, &m_found}) {
        for (const ValueProblem& problem : *list) {
            if (seen.insert(problem.path).second)
                all.push_back(problem.path);
        }
    }
    return all;
}

std::vector<ValueProblem> placeProblems(const std::vector<Result>& problems,
                                        const PropertyHandle& root)
{
    std::vector<ValueProblem> placed;
    placed.reserve(problems.size());
    for (const Result& problem : problems) {
        if (problem)
            continue;
        const std::string& path = problem.path();
        const QString message = QString::fromStdString(problem.cause());
        const std::optional<PartialPath> route = resolvePartly(root, path);
        const bool isThere = route && route->beyond.empty();
        placed.push_back({route ? pathText(route->found) : std::string(),
                          isThere ? message : oneLine(path) + QLatin1String(": ") + message});
    }
    return placed;
}

std::vector<ValueProblem> problemsFound(const PropertyHandle& root)
{
    std::vector<ValueProblem> found;
    for (const std::vector<Result>& problems : {schemaProblems(root), deadRowHandles(root)}) {
        for (const Result& problem : problems)
            found.push_back({problem.path(), QString::fromStdString(problem.cause())});
    }
    return found;
}

} // namespace inspeqt::detail
