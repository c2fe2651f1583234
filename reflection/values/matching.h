#pragma once

// Compares what a tree says with a live value. What the tree leaves out counts as equal.

#include "values/valuetree.h"
#include "values/walk.h"

namespace inspeqt::detail {

bool matches(const Root& root, const ValueTree& tree, ObjectRef value, AccessMode mode);

/// The same for a snapshot, which also knows what its unique pointers owned. A value that cannot be
/// read has changed.
bool isUnchanged(const Root& root, const ValueTree& snapshot, ObjectRef value, AccessMode mode);

/// The path of each part that differs, and the part as it is.
struct Difference
{
    std::string path;
    std::string actual; ///< Value text, for numbers, bools and enums only.
};
std::vector<Difference> differences(const Root& root, const ValueTree& tree,
                                    const ResolvedPath& resolved, AccessMode mode);

/// The type and the alternative that a Held tree names are those of the holder's content.
bool holdsSameType(const ValueTree& tree, ObjectRef holder);

} // namespace inspeqt::detail
