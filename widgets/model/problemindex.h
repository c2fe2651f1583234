#pragma once

#include <QString>

#include <map>

#include <inspeqt/propertyhandle.h>

namespace inspeqt::detail {

class PathRemap;
struct Row;

/// Something wrong at a path, in plain text.
struct ValueProblem
{
    std::string path;
    QString message;
};

/// The problems of the selected objects by path, spelled as by rowSteps(). Some are "given" by the
/// host, and others "found" by a schema. A row that has one is said to be marked.
class ProblemIndex
{
public:
    bool isEmpty() const { return m_byPath.empty(); }
    void setGiven(std::vector<ValueProblem> problems);
    void setFound(std::vector<ValueProblem> problems);
    /// Drops the host's problems at and below `path`.
    void forget(std::string_view path);
    void follow(const PathRemap& remap);

    /// One message a line. The empty path is the object as a whole.
    QString at(std::string_view path) const;
    QString at(const Row& row) const;
    /// Counts the problems below the row, whether their rows are listed or not.
    int countUnder(const Row& row) const;
    /// Each marked path once, in the order in which they were reported.
    std::vector<std::string> paths() const;

private:
    void sort();
    std::span<const ValueProblem> exactly(const std::string& path) const;
    /// Those whose paths start with `prefix`.
    std::span<const ValueProblem> startingWith(const std::string& prefix) const;
    int countInRange(const Row& range) const;

    std::vector<ValueProblem> m_given;
    std::vector<ValueProblem> m_found;
    std::vector<ValueProblem> m_byPath;
    /// For each container that shows ranges, the sorted positions of its marks.
    mutable std::map<std::string, std::vector<std::size_t>> m_positions;
};

/// The host's problems with their paths as rows spell them. One whose path leads nowhere goes to
/// the nearest value on the way, and names its own path.
std::vector<ValueProblem> placeProblems(const std::vector<Result>& problems,
                                        const PropertyHandle& root);
/// Returns what the first object's schema finds wrong, and any handle on a deleted table row.
std::vector<ValueProblem> problemsFound(const PropertyHandle& root);

} // namespace inspeqt::detail
