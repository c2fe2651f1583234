#pragma once

// Moves a whole object to and from the tree of a file.

#include "values/valuetree.h"

#include <inspeqt/target.h>

namespace inspeqt::detail {

/// Writes what a file said into an object, all or nothing. It ignores read-only, calls setters and
/// hooks, and resolves references last. Warnings name the values that are outside their clamps or
/// that a validator objects to, which are kept, and those that read back differently.
IQ_REFLECTION_EXPORT Result loadTree(const Target& target, ValueTree tree);

/// Returns the tree that a file holds of the target, read inside its guard or those of its parts.
/// Throws Failure.
IQ_REFLECTION_EXPORT ValueTree captureTarget(const Target& target);

} // namespace inspeqt::detail
