#pragma once

// Keeps an object's pointers into itself right while its elements move.

#include "values/objectgraph.h"

namespace inspeqt::detail {

/// One thing that a write did to the paths under a root.
struct Relocation
{
    enum class Kind {
        Inserted,  ///< `count` elements came in at `index`.
        Removed,   ///< `count` elements went from `index`.
        Moved,     ///< The element at `index` is now at `count`.
        Renamed,   ///< What was at `path` is now at its sibling `step`.
        Gone,      ///< What was at `path` is no more.
        Repointed, ///< The pointer at `path` was given another address.
    };

    Kind kind = Kind::Gone;
    Path path;
    std::size_t index = 0;
    std::size_t count = 0;
    PathStep step = {};

    /// Makes `other` follow its value. False if that value is gone.
    bool follow(Path& other) const;
};

/// A pointer that a write removed from the root, and the lifetime of its pointee outside the root.
struct RemovedPointer
{
    Path slot;
    std::shared_ptr<const Lifetime> pointee;
};

/// Keeps the raw and weak pointers under a root on their pointees while a write moves either.
class PointerFixup
{
public:
    /// Notes where every pointer points, before a write to `path`. Without this, the other calls do
    /// nothing.
    void collect(const Root& root, const Path& path);

    /// Throws Failure if this would take away something that is pointed at.
    void checkAllows(std::span<const Relocation> relocations) const;
    /// Throws Failure if a key outside `path` points into it, for keys cannot be mended.
    void checkNoKeyPointsInto(std::span<const PathStep> path) const;

    /// Follows the write. Returns the links that it ended, as they were before it. A pointer whose
    /// pointee went is noted in `orphans`, unless it is in `repointed`, and will be made null.
    std::vector<Link> follow(std::span<const Relocation> relocations,
                             std::span<const Link> repointed, std::vector<Link>& orphans);
    /// The pointers to outside the root that the write took out, and may have put aside.
    std::vector<RemovedPointer> removedPointers(std::span<const Relocation> relocations) const;
    /// Adds links that are in force from now on, in place of any others for their pointers.
    void add(std::span<const Link> links);
    /// Writes the addresses, into fields only. A pointer that a setter has changed is left alone,
    /// and so is one whose pointee has not moved. Returns those that it had to make null.
    std::vector<Link> repair(const Root& root);

private:
    std::vector<Link> m_links;
    std::vector<Link> m_nulls;
    std::vector<Link> m_keys;
    std::vector<RemovedPointer> m_outsideValues;
    std::vector<RemovedPointer> m_outsideKeys;
};

[[noreturn]] void refuseToOrphan(const Link& link);

} // namespace inspeqt::detail
