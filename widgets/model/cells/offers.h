#pragma once

// What the lists of enums and flags offer.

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

} // namespace inspeqt::detail
