#pragma once

#include "values/valuetree.h"
#include "values/walk.h"

#include <inspeqt/propertyhandle.h>

namespace inspeqt::detail {

/// What Target::setDefaults() has for a path. The defaults have a guard of their own, so this is
/// read before the object is.
struct GivenDefault
{
    enum class Use { Compare, Write };
    GivenDefault() = default;
    GivenDefault(const Target& target, const Path& path, Use use);

    /// Empty where nothing is given.
    std::optional<ValueTree> tree;
    /// For a container.
    std::size_t size = 0;
};

/// The default of the value at the end of a trail: the given one, the guide's, a call of its RESET
/// function, or else the same path in the default-constructed value of the outermost owner that has
/// it. None if there is no such owner, or under `NoResetToDefault`.
std::optional<ValueTree> defaultAt(const ResolvedPath& resolved, const GivenDefault& given);

/// Whether resetting would change the value.
bool differsFromDefaultAt(const Root& root, const ResolvedPath& resolved, bool isTemplate,
                          const GivenDefault& given);

/// The names of the parts, if the handle's first object has a group at its path. A group has no
/// default of its own.
std::optional<std::vector<std::string>> partNames(const PropertyHandle& handle);

} // namespace inspeqt::detail
