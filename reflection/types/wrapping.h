#pragma once

#include "types/typedata.h"

namespace inspeqt::detail {

/// What a wrapper passes as. Its type must have a `wrapping`.
Value unwrapped(ObjectRef wrapper);
/// Makes the wrapper that of `inner`. If the conversion throws, it stays as it was.
void rewrap(ObjectRef wrapper, ObjectRef inner);
/// A new wrapper. It needs no default value, which the wrapper may refuse.
Value wrapped(const Type& wrapper, const Value& inner);
/// What a wrapper passes as; null for any other type.
const Type* wrappedType(const Type& type);

} // namespace inspeqt::detail
