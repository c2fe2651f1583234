#pragma once

// Converts between a wrapper class and the inner type that reflection shows it as.

#include "types/typedata.h"

namespace inspeqt::detail {

/// Returns the inner value. The wrapper's type must have a `wrapping`.
Value unwrapped(ObjectRef wrapper);
/// Assigns the wrapper a new inner value. If the conversion throws, it stays as it was.
void rewrap(ObjectRef wrapper, ObjectRef inner);
/// Returns a new wrapper of `inner`. It needs no default value, which the wrapper may refuse.
Value wrapped(const Type& wrapper, const Value& inner);
/// Returns the inner type of a wrapper; null for any other type.
const Type* wrappedType(const Type& type);

} // namespace inspeqt::detail
