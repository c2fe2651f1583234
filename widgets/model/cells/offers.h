#pragma once

// What the lists of enums, flags and options offer.

#include "values/walk.h"

#include <inspeqt/options.h>
#include <inspeqt/type.h>

namespace inspeqt::detail {

/// Returns the enumerators that the specifiers allow. Of several names for a value, the first.
std::vector<Enumerator> offeredEnumerators(const Type& names, const Metadata& metadata);
/// Whether the list of an enum or an integer has check boxes.
bool takesFlags(const Type& type, const Metadata& metadata);
/// Whether the value is one that its list offers, or is made of flags that it offers. Any is, where
/// there are no names.
bool offersBits(const Type& type, const Metadata& metadata, std::uint64_t bits);
/// Whether it is a string type that has its own options, for which empty means "None".
bool mayBeNone(const Type& type);

/// The option as a value of `type`; invalid if it is none.
Value valueOfOption(const PropertyOption& option, const Type& type);
/// Those of a scalar's options that have a label or an icon; none for a secret. `resolved` leads
/// through any holders, and `metadata` is in force there.
std::vector<PropertyOption> describedOptions(const ResolvedPath& resolved,
                                             const Metadata& metadata);
/// The same in the handle's first object.
std::vector<PropertyOption> describedOptions(const PropertyHandle& handle);
std::optional<PropertyOption> heldAmong(const std::vector<PropertyOption>& options,
                                        ObjectRef value);
/// The one of `options` that all the objects hold.
std::optional<PropertyOption> heldAmong(const std::vector<PropertyOption>& options,
                                        const PropertyHandle& handle);
inline std::optional<PropertyOption> heldOption(const PropertyHandle& handle)
{
    return heldAmong(describedOptions(handle), handle);
}

} // namespace inspeqt::detail
