#pragma once

// Explains why a value fits no branch of an `anyOf` or a `oneOf`.

#include "formats/schema/validationresult.h"

namespace inspeqt::detail::schema {

/// Returns the index of the failed branch that the value was most likely meant for.
std::size_t nearestBranch(const std::vector<ValidationResult>& branches);
/// Returns the problems to report for a value that fits none of the branches.
std::vector<Problem> branchProblems(const std::vector<ValidationResult>& branches, JsonView value);

} // namespace inspeqt::detail::schema
