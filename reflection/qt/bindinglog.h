#pragma once

// Lets undo bring back the bindings that writing a QObject's properties removes.

#include "types/foreign.h"

class QObject;

namespace inspeqt::detail {

std::unique_ptr<BindingLog> makeBindingLog();
/// Lets the undo step that this thread is writing, if any, see the object's bindings as they are
/// now.
void watchBindings(QObject& object);

} // namespace inspeqt::detail
