#include "model/problemindex.h"

#include "base/failure.h"
#include "datatable/deadhandles.h"
#include "edit/handles/schemaqueries.h"
#include "model/listing.h"
#include "model/messages.h"
#include "model/values.h"
#include "model/viewstate.h"

#include <set>

namespace inspeqt::detail {

namespace {

constexpr std::size_t mostMessagesAtRow = 20;

/// Returns the prefixes of the paths below `path`.
std::vector<std::string> prefixesBelow(const std::string& path)
{
    return path.empty() ? std::vector{path} : std::vector{path + '.', path + '['};
}

bool isMarkable(const Row& row)
{
    return !row.parent || (!row.steps.empty() && !row.path().empty());
}

/// The colour alone does not tell everyone how bad it is.
QString remarkText(const Diagnostic& problem)
{
    if (problem.severity == Diagnostic::Error)
        return problem.message;
    return (problem.severity == Diagnostic::Warning ? Tr::tr("Warning: %1") : Tr::tr("Note: %1"))
        .arg(problem.message);
}

} // namespace

std::optional<Diagnostic::Severity> ProblemCount::worst() const
{
    for (const auto severity : {Diagnostic::Error, Diagnostic::Warning, Diagnostic::Note}) {
        if (bySeverity[severity] > 0)
            return severity;
    }
    return std::nullopt;
}

ProblemCount& ProblemCount::operator+=(const ProblemCount& other)
{
    std::ranges::transform(bySeverity, other.bySeverity, bySeverity.begin(), std::plus());
    return *this;
}

ProblemCount& ProblemCount::operator-=(const ProblemCount& other)
{
    std::ranges::transform(bySeverity, other.bySeverity, bySeverity.begin(), std::minus());
    return *this;
}

void ProblemIndex::setGiven(std::vector<Diagnostic> problems)
{
    m_given = std::move(problems);
    sort();
}

void ProblemIndex::setFound(std::vector<Diagnostic> problems)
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
    for (std::vector<Diagnostic>* list : {&m_given, &m_found}) {
        for (Diagnostic& problem : std::exchange(*list, {})) {
            if (std::optional<std::string> path = remap.follow(problem.path))
                list->push_back({problem.severity, std::move(*path), std::move(problem.message)});
        }
    }
    sort();
}

void ProblemIndex::sort()
{
    m_byPath = m_given;
    m_byPath.insert(m_byPath.end(), m_found.begin(), m_found.end());
    // A host may well pass on what the schema has found.
    const auto whole = [](const Diagnostic& each) { return std::tie(each.path, each.message); };
    std::ranges::sort(m_byPath, [](const Diagnostic& a, const Diagnostic& b) {
        return std::tie(a.path, a.message, b.severity) < std::tie(b.path, b.message, a.severity);
    });
    m_byPath.erase(std::ranges::unique(m_byPath, {}, whole).begin(), m_byPath.end());
    m_positions.clear();
    m_countsBefore.assign(1, ProblemCount());
    for (const Diagnostic& problem : m_byPath) {
        ProblemCount count = m_countsBefore.back();
        ++count.bySeverity[problem.severity];
        m_countsBefore.push_back(count);
    }
}

std::span<const Diagnostic> ProblemIndex::startingWith(const std::string& prefix) const
{
    const auto first = std::ranges::lower_bound(m_byPath, prefix, {}, &Diagnostic::path);
    return {first, std::partition_point(first, m_byPath.end(), [&](const Diagnostic& each) {
                return each.path.starts_with(prefix);
            })};
}

std::span<const Diagnostic> ProblemIndex::exactly(const std::string& path) const
{
    return std::ranges::equal_range(m_byPath, path, {}, &Diagnostic::path);
}

std::vector<const Diagnostic*> ProblemIndex::listAt(const Row& row) const
{
    std::vector<const Diagnostic*> found;
    for (const auto severity : {Diagnostic::Error, Diagnostic::Warning, Diagnostic::Note}) {
        for (const Row* each : {&row, static_cast<const Row*>(row.headingToggle.get())}) {
            if (isEmpty() || !each || !isMarkable(*each))
                continue;
            for (const Diagnostic& problem : exactly(each->id())) {
                if (problem.severity == severity && found.size() < mostMessagesAtRow)
                    found.push_back(&problem);
            }
        }
    }
    return found;
}

QString ProblemIndex::at(const Row& row) const
{
    QStringList messages;
    for (const Diagnostic* problem : listAt(row))
        messages += problem->message;
    return messages.join(u'\n');
}

std::vector<Problem> ProblemIndex::remarksAt(const Row& row) const
{
    std::vector<Problem> remarks;
    for (const Diagnostic* problem : listAt(row)) {
        if (remarks.empty() || remarks.back().severity != problem->severity)
            remarks.push_back({.message = remarkText(*problem), .severity = problem->severity});
        else
            remarks.back().message += u'\n' + remarkText(*problem);
    }
    return remarks;
}

ProblemCount ProblemIndex::countOf(std::span<const Diagnostic> run) const
{
    if (run.empty())
        return {};
    const auto first = static_cast<std::size_t>(run.data() - m_byPath.data());
    ProblemCount count = m_countsBefore[first + run.size()];
    count -= m_countsBefore[first];
    return count;
}

ProblemCount ProblemIndex::countAt(const Row& row) const
{
    if (isEmpty())
        return {};
    ProblemCount count = isMarkable(row) ? countOf(exactly(row.id())) : ProblemCount();
    if (row.headingToggle)
        count += countAt(*row.headingToggle);
    return count;
}

ProblemCount ProblemIndex::countUnder(const Row& row) const
{
    if (isEmpty() || row.button())
        return {};
    if (row.kind == Row::Kind::Range)
        return countInRange(row);
    ProblemCount count;
    if (row.isValue() || row.isGroupPart()) {
        for (const std::string& prefix : prefixesBelow(row.id()))
            count += countOf(startingWith(prefix));
        if (row.id().empty())
            count -= countOf(exactly({}));
        if (row.headingToggle)
            count -= countAt(*row.headingToggle);
        return count;
    }
    for (const auto& child : row.madeChildren()) {
        count += countAt(*child);
        count += countUnder(*child);
    }
    return count;
}

ProblemCount ProblemIndex::countInRange(const Row& range) const
{
    const Path container = range.fullPath();
    const auto [known, isNew] = m_positions.try_emplace(pathText(container));
    auto& positions = known->second;
    if (isNew) {
        for (const std::string& prefix : prefixesBelow(known->first)) {
            for (const Diagnostic& problem : startingWith(prefix)) {
                tryRun([&] {
                    const Path steps = parsePath(problem.path);
                    if (steps.size() > container.size())
                        positions[problem.severity].push_back(
                            placeIn(range.handle(), steps[container.size()]).position);
                });
            }
        }
        for (std::vector<std::size_t>& each : positions)
            std::ranges::sort(each);
    }
    ProblemCount count;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        count.bySeverity[i] =
            static_cast<int>(std::ranges::lower_bound(positions[i], range.first + range.count)
                             - std::ranges::lower_bound(positions[i], range.first));
    }
    return count;
}

std::vector<std::string> ProblemIndex::paths() const
{
    std::vector<std::string> all;
    std::set<std::string_view> seen;
    for (const std::vector<Diagnostic>* list : {&m_given, &m_found}) {
        for (const Diagnostic& problem : *list) {
            if (seen.insert(problem.path).second)
                all.push_back(problem.path);
        }
    }
    return all;
}

std::vector<Diagnostic> placeProblems(const std::vector<Diagnostic>& problems,
                                      const InspectorContext& context)
{
    std::vector<Diagnostic> placed;
    placed.reserve(problems.size());
    for (const auto& [severity, path, message] : problems) {
        const std::optional<PartialPath> route = resolvePartly(context, path);
        const bool isThere = route && route->beyond.empty();
        placed.push_back({std::clamp(severity, Diagnostic::Note, Diagnostic::Error),
                          route ? pathText(route->found) : std::string(),
                          isThere ? message : oneLine(path) + QLatin1String(": ") + message});
    }
    return placed;
}

std::vector<Diagnostic> diagnosticsOf(const std::vector<Result>& results)
{
    std::vector<Diagnostic> all;
    for (const Result& result : results) {
        if (!result)
            all.push_back(
                {Diagnostic::Error, result.path(), QString::fromStdString(result.cause())});
        for (const Result::Warning& warning : result.warningDetails())
            all.push_back(
                {Diagnostic::Warning, warning.path, QString::fromStdString(warning.cause)});
    }
    return all;
}

std::vector<Diagnostic> problemsFound(const PropertyHandle& root)
{
    std::vector<Diagnostic> found;
    for (const std::vector<Result>& problems : {schemaProblems(root), deadRowHandles(root)}) {
        for (const Result& problem : problems)
            found.push_back(
                {Diagnostic::Error, problem.path(), QString::fromStdString(problem.cause())});
    }
    return found;
}

} // namespace inspeqt::detail
