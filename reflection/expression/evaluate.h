#pragma once

// Read-only evaluation. It throws ExpressionError; what a getter throws becomes one.

#include "expression/arithmetic.h"

namespace inspeqt::detail {

/// Whether the expression is true of `owner`, whose properties it may name.
bool evaluateTruth(const Expression& tree, ObjectRef owner);

/// The number that an expression gives. `owner` may be null.
Number evaluateNumber(const Expression& tree, ObjectRef owner, Arithmetic arithmetic);

} // namespace inspeqt::detail
