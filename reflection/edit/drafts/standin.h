#pragma once

#include <inspeqt/value.h>

namespace inspeqt::detail {

/// The present values of the object's properties, in a plain struct with the name and the
/// specifiers of `like`, which is the type that the object has or once had. It serves as a copy of
/// an object of which no second can be made. Throws Failure.
Value standInFor(ObjectRef object, const Type& like);

} // namespace inspeqt::detail
