#pragma once

// Lets a draft edit an object that cannot be copied.

#include <inspeqt/value.h>

namespace inspeqt::detail {

/// Returns the present values of the object's properties, in a plain struct with the name and the
/// specifiers of `like`, which is the type that the object has or once had. Throws Failure.
Value standInFor(ObjectRef object, const Type& like);

} // namespace inspeqt::detail
