#pragma once

// What the lists of enums and flags offer.

#include <inspeqt/type.h>

namespace inspeqt::detail {

/// Of several names for one value, the first stays.
std::vector<Enumerator> offeredEnumerators(const Type& names, const Metadata& metadata);
/// Whether the list of an enum or an integer has check boxes.
bool takesFlags(const Type& type, const Metadata& metadata);
/// Whether the value is one that its list offers, or is made of flags that it offers. Any is, where
/// there are no names.
bool offersBits(const Type& type, const Metadata& metadata, std::uint64_t bits);
/// A value that knows its own choices names something, and is empty where it names nothing.
bool mayBeNone(const Type& type);

} // namespace inspeqt::detail
