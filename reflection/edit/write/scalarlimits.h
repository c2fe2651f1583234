#pragma once

// What number, text and enum specifiers allow of one scalar.

#include <inspeqt/value.h>

namespace inspeqt::detail {

/// Returns the nearest value that `ClampMin`, `ClampMax` and `Multiple` allow. Throws Failure for
/// what has no nearest: text over `MaxLength`, an enumerator that is ruled out, nan where there is
/// a range, a value that is no `Option`.
Value withinLimits(const Value& value, const Metadata& metadata);

} // namespace inspeqt::detail
