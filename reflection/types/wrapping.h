#pragma once

#include "types/typedata.h"

namespace inspeqt::detail {

/// What a wrapper passes as. Its type must have a `wrapping`.
Value unwrapped(ObjectRef wrapper);
/// Makes the wrapper that of `inner`. If the conversion throws, it stays as it was.
void rewrap(ObjectRef wrapper, ObjectRef inner);

} // namespace inspeqt::detail
