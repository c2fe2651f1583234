#pragma once

// What is known of the lifetimes of objects that the host owns.

#include "values/walk.h"

namespace inspeqt::detail {

/// It ends with Target::forget() or, for a QObject, with the object.
std::shared_ptr<const Lifetime> borrowedLifetime(ObjectRef object);
/// Ends those of the object, of its bases and of its members.
void forgetBorrowed(ObjectRef object);

/// That of what a pointer points at, for a copy of the pointer that is kept. Null if it needs none.
std::shared_ptr<const Lifetime> pointeeLifetime(ObjectRef pointer);

} // namespace inspeqt::detail
