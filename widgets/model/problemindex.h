#pragma once

#include <QString>

#include <array>
#include <map>

#include <inspeqt/diagnostic.h>
#include <inspeqt/propertyhandle.h>

namespace inspeqt::detail {

class PathRemap;
struct InspectorContext;
struct Problem;
struct Row;

/// How many problems there are of each severity.
struct ProblemCount
{
    int total() const { return bySeverity[0] + bySeverity[1] + bySeverity[2]; }
    /// None if there is no problem.
    std::optional<Diagnostic::Severity> worst() const;
    ProblemCount& operator+=(const ProblemCount& other);
    ProblemCount& operator-=(const ProblemCount& other);
    bool operator==(const ProblemCount&) const = default;

    std::array<int, 3> bySeverity = {};
};

/// The problems of the selected objects by path, spelled as by rowSteps(). Some are "given" by the
/// host, and others "found" by a schema. A row that has one is said to be marked.
class ProblemIndex
{
public:
    bool isEmpty() const { return m_byPath.empty(); }
    void setGiven(std::vector<Diagnostic> problems);
    void setFound(std::vector<Diagnostic> problems);
    /// Drops the host's problems at and below `path`.
    void forget(std::string_view path);
    void follow(const PathRemap& remap);

    /// One message a line, the worst first. A heading has those of its check box too, and the root
    /// those of the object as a whole.
    QString at(const Row& row) const;
    /// The same as they are shown: a Problem for each severity, which all but an error name.
    std::vector<Problem> remarksAt(const Row& row) const;
    ProblemCount countAt(const Row& row) const;
    /// Counts the problems below the row, whether their rows are listed or not.
    ProblemCount countUnder(const Row& row) const;
    /// Each marked path once, in the order in which they were reported.
    std::vector<std::string> paths() const;

private:
    void sort();
    std::span<const Diagnostic> exactly(const std::string& path) const;
    /// Those whose paths start with `prefix`.
    std::span<const Diagnostic> startingWith(const std::string& prefix) const;
    std::vector<const Diagnostic*> listAt(const Row& row) const;
    /// `run` is a stretch of `m_byPath`.
    ProblemCount countOf(std::span<const Diagnostic> run) const;
    ProblemCount countInRange(const Row& range) const;

    std::vector<Diagnostic> m_given;
    std::vector<Diagnostic> m_found;
    std::vector<Diagnostic> m_byPath;
    /// For each place in `m_byPath`, and for its end, the problems before it.
    std::vector<ProblemCount> m_countsBefore = {ProblemCount()};
    /// For each container that shows ranges, the sorted positions of its marks of each severity.
    mutable std::map<std::string, std::array<std::vector<std::size_t>, 3>> m_positions;
};

/// The host's problems with their paths as rows spell them. One whose path leads nowhere goes to
/// the nearest value on the way, and names its own path.
std::vector<Diagnostic> placeProblems(const std::vector<Diagnostic>& problems,
                                      const InspectorContext& context);
/// The failures as errors, and all the warnings.
std::vector<Diagnostic> diagnosticsOf(const std::vector<Result>& results);
/// Returns what the first object's schema finds wrong, and any handle on a deleted table row.
std::vector<Diagnostic> problemsFound(const PropertyHandle& root);

} // namespace inspeqt::detail
