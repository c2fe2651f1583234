#pragma once

// What is known of the lifetimes of objects that the host owns.

#include "values/walk.h"

namespace inspeqt::detail {

/// Returns a lifetime that ends with Target::forget() or, for a QObject, with the object.
std::shared_ptr<const Lifetime> borrowedLifetime(ObjectRef object);
/// Ends the lifetimes of the object, of its bases and of its members.
void forgetBorrowed(ObjectRef object);

/// Returns the lifetime of a pointer's pointee, to keep with a copy of the pointer. Null if the
/// copy cannot dangle.
std::shared_ptr<const Lifetime> pointeeLifetime(ObjectRef pointer);

} // namespace inspeqt::detail
