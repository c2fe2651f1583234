#pragma once

// What a value offers to choose from, in one object.

#include "values/walk.h"

#include <inspeqt/options.h>

namespace inspeqt::detail {

/// Asks a metadata provider, or else a schema, the property's `GetOptions` or the value itself.
/// None where there is no list at all. It throws what they throw.
IQ_REFLECTION_EXPORT std::optional<std::vector<PropertyOption>>
optionsAt(const ResolvedPath& resolved);

} // namespace inspeqt::detail
