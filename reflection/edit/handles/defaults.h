#pragma once

// Finds the value that "Reset to default" writes.

#include "values/valuetree.h"
#include "values/walk.h"

#include <inspeqt/propertyhandle.h>

namespace inspeqt::detail {

/// The value at a path in the object that was given to Target::setDefaults(). That object has its
/// own guard, so it is read before the edited one.
struct GivenDefault
{
    enum class Use { Compare, Write };
    GivenDefault() = default;
    GivenDefault(const Target& target, const Path& path, Use use);

    /// Empty where nothing is given.
    std::optional<ValueTree> tree;
    /// The number of elements, if the value is a container.
    std::size_t size = 0;
};

/// Returns the first of these that exists: the given default, the schema's, a call of the RESET
/// function, and the same path in a default-constructed instance of the outermost owner that has
/// it. Returns nothing under `NoResetToDefault`.
std::optional<ValueTree> defaultAt(const ResolvedPath& resolved, const GivenDefault& given);

/// Whether resetting would change the value.
bool differsFromDefaultAt(const Root& root, const ResolvedPath& resolved, bool isTemplate,
                          const GivenDefault& given);

/// The names of the parts, if the handle's first object has a group at its path. A group has no
/// default of its own.
std::optional<std::vector<std::string>> partNames(const PropertyHandle& handle);

} // namespace inspeqt::detail
