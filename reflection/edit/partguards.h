#pragma once

// No guard is entered inside another, so a group whose parts have different guards is used one part
// at a time.

#include "expression/path.h"

#include <inspeqt/target.h>

namespace inspeqt::detail {

/// The way to the part that `path` leads into, if the parts have different guards; else empty.
Path guardedPlace(const Target& target, const Path& path);

/// Throws Failure if the part has a mutex, and the use of its group that is under way can take
/// none.
void checkGuardIsHeld(const Target& part);

/// Whether the target is a group with no guard, whose parts have different ones.
bool hasDividedGuards(const Target& target);

} // namespace inspeqt::detail
