#pragma once

#include "expression/valuetree.h"
#include "expression/walk.h"

namespace inspeqt::detail {

/// The default of the value at the end of a trail: a call of its RESET function, or else the same
/// path in the default-constructed value of the outermost owner that has it. None if there is no
/// such owner, or under `NoResetToDefault`.
std::optional<ValueTree> defaultAt(const Trail& trail);

/// Whether resetting would change the value. Where the default itself holds more than 10,000
/// values, only a container's size is compared, so that painting a row stays cheap.
bool differsFromDefaultAt(const Root& root, const Trail& trail, bool isTemplate);

} // namespace inspeqt::detail
