#pragma once

// Checks that a map's keys survive being saved and loaded.

#include "values/valuetree.h"

namespace inspeqt::detail {

/// Throws Failure unless loading `entries`, which is what a file holds of this map or set, would
/// give each key back as one of its own.
void checkSavedKeys(ObjectRef container, const ValueTree& entries);

} // namespace inspeqt::detail
