#pragma once

// Explains why a value fits no branch of an `anyOf` or a `oneOf`.

#include "formats/schema/validationresult.h"

namespace inspeqt::detail::schema {

/// Of the failed branches, the one that the value was most likely meant for.
std::size_t nearestBranch(const std::vector<ValidationResult>& branches);
/// What to tell of a value that fits none of them.
std::vector<Problem> branchProblems(const std::vector<ValidationResult>& branches, JsonView value);

} // namespace inspeqt::detail::schema
