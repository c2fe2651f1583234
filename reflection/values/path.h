#pragma once

// Paths such as `lights[3].color`, as steps and as text.

#include <inspeqt/detail/export.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace inspeqt::detail {

struct PathStep
{
    enum class Kind {
        Member,   ///< `.name`; printed as `["name"]` where it is no identifier.
        Index,    ///< `[3]`
        String,   ///< `["text"]`; `text` is unquoted.
        Literal,  ///< `[(x=1,y=2)]`; `text` is value text.
        Position, ///< `[#3]`, an entry by position, for keys that have no value text.
        Contents, ///< Into a pointer, an optional or a variant. It is never printed.
        Key,      ///< From a map's entry to its key. It is never printed.
    };

    Kind kind = Kind::Member;
    std::string text;
    std::size_t index = 0;

    static PathStep member(std::string name) { return {Kind::Member, std::move(name), 0}; }
    static PathStep element(std::size_t index) { return {Kind::Index, {}, index}; }
    static PathStep contents() { return {Kind::Contents, {}, 0}; }

    bool operator==(const PathStep&) const = default;
};

/// A walk makes a path canonical: it puts in every Contents step and spells each key one way.
using Path = std::vector<PathStep>;

/// Throws Failure, which gives the column.
IQ_REFLECTION_EXPORT Path parsePath(std::string_view text);
IQ_REFLECTION_EXPORT std::string pathText(std::span<const PathStep> path);
IQ_REFLECTION_EXPORT void appendStep(std::string& text, const PathStep& step);
IQ_REFLECTION_EXPORT bool startsWith(std::span<const PathStep> path,
                                     std::span<const PathStep> prefix);
/// Returns the path with one more step.
inline Path withStep(Path path, PathStep step)
{
    path.push_back(std::move(step));
    return path;
}
/// Returns the path with more steps.
inline Path withSteps(Path path, std::span<const PathStep> steps)
{
    path.insert(path.end(), steps.begin(), steps.end());
    return path;
}

/// Returns the first `count` steps.
inline Path firstSteps(std::span<const PathStep> path, std::size_t count)
{
    return {path.begin(), path.begin() + static_cast<std::ptrdiff_t>(count)};
}
/// Throws the exception being handled again, as a Failure of the same kind at `path`.
[[noreturn]] void rethrowAt(std::span<const PathStep> path);

} // namespace inspeqt::detail
