#pragma once

// For work on one part of what a file holds of an object.

#include "values/valuetree.h"
#include "values/walk.h"

namespace inspeqt::detail {

/// The part of captureForFile() that is at the end of the trail. Throws Failure.
IQ_REFLECTION_EXPORT ValueTree capturePartForFile(const Root& root, const ResolvedPath& resolved);
/// Where a file has that part: at its home, if the trail leads through a reference.
IQ_REFLECTION_EXPORT Path pathInFile(const Root& root, const ResolvedPath& resolved);

} // namespace inspeqt::detail
