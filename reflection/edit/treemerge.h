#pragma once

#include "expression/valuetree.h"
#include "expression/walk.h"

namespace inspeqt::detail {

/// One place at which a tree differs from its base.
struct TreeEdit
{
    Path path;
    /// What the merged tree has there.
    ValueTree tree;
    /// The other tree has changed what the path means, so all that is at the path was replaced.
    bool isConflict = false;
    /// Whether a property on the path is declared read-only.
    bool isLocked = false;
    /// Whether a setter or a hook may then be what changed it.
    bool isDerived = false;
    /// For an array whose elements have come, gone or moved, the index that each had; else empty.
    std::vector<std::optional<std::size_t>> origins = {};
};

/// Makes in `theirs` the changes that lead from `base` to `mine`, and lists them. All three are
/// whole captures of one type. Values alone cannot tell elements that have changed places from ones
/// that were given each other's values, so `wasRearranged` is asked about an array of the same
/// size.
std::vector<TreeEdit> mergeTrees(const ValueTree& base, const ValueTree& mine, ValueTree& theirs,
                                 FunctionRef<bool(const Path&)> wasRearranged);

} // namespace inspeqt::detail
