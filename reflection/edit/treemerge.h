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
    bool isDerived = false;
};

/// Makes in `theirs` the changes that lead from `base` to `mine`, and lists them. All three are
/// whole captures of one type.
std::vector<TreeEdit> mergeTrees(const ValueTree& base, const ValueTree& mine, ValueTree& theirs);

} // namespace inspeqt::detail
