#pragma once

// Evaluates the conditions of specifiers, with a cache of their compiled code.

#include <inspeqt/objectref.h>
#include <inspeqt/result.h>

namespace inspeqt::detail {

/// Evaluates an `EditCondition`, whose names are the properties of `owner`. It never writes.
IQ_REFLECTION_EXPORT Result evaluateCondition(std::string_view expression, ObjectRef owner,
                                              bool& holds);

} // namespace inspeqt::detail
