#pragma once

// Copies and compares any two values of one type, field by field.

#include <inspeqt/detail/export.h>

namespace inspeqt {
class Type;
} // namespace inspeqt

namespace inspeqt::detail {

/// A unique pointer's pointee is copied; other pointers go on pointing where they did. Members that
/// are not reflected stay as they are in `to`. Throws Failure if a part cannot be made.
IQ_REFLECTION_EXPORT void assignValue(const Type& type, void* to, const void* from);

/// Makes a copy in raw storage. Throws Failure, and then leaves the storage raw.
IQ_REFLECTION_EXPORT void constructCopy(const Type& type, void* storage, const void* from);

/// Opaque parts count as equal. Pointers that are not unique are compared by address.
IQ_REFLECTION_EXPORT bool valuesEqual(const Type& type, const void* a, const void* b);

} // namespace inspeqt::detail
