#pragma once

// Compares what a tree says with a live value. What the tree leaves out counts as equal.

#include "values/valuetree.h"
#include "values/walk.h"

namespace inspeqt::detail {

bool matches(const Root& root, const ValueTree& tree, ObjectRef value, AccessMode mode);

/// As matches(), but unique pointers must also have the addresses that the snapshot recorded. A
/// value that cannot be read has changed.
bool isUnchanged(const Root& root, const ValueTree& snapshot, ObjectRef value, AccessMode mode);

/// A value that is not what the tree says.
struct Difference
{
    std::string path;
    std::string actual; ///< Value text, for numbers, bools and enums only.
};
std::vector<Difference> differences(const Root& root, const ValueTree& tree,
                                    const ResolvedPath& resolved, AccessMode mode);

/// Whether the holder's content has the type and the alternative that a Held tree names.
bool holdsSameType(const ValueTree& tree, ObjectRef holder);

} // namespace inspeqt::detail
