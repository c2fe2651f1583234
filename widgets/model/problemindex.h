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

/// What is wrong with the selected objects, by path: what the host has said, and what a schema has
/// found. Paths are spelled as rows spell them.
class ProblemIndex
{
public:
    bool isEmpty() const { return m_byPath.empty(); }
    void setGiven(std::vector<ValueProblem> problems);
    void setFound(std::vector<ValueProblem> problems);
    /// Drops what the host has said of a value and of all in it.
    void forget(std::string_view path);
    void follow(const PathRemap& remap);

    /// One message a line. The empty path is the object as a whole.
    QString at(std::string_view path) const;
    QString at(const Row& row) const;
    /// How many lie in the rows under this one, whether those are listed or not.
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
/// What the first object's guide finds wrong now.
std::vector<ValueProblem> problemsFound(const PropertyHandle& root);

} // namespace inspeqt::detail
