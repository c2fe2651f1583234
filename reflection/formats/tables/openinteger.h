#pragma once

#include <inspeqt/value.h>

namespace inspeqt::detail {

/// The type of a column that has held only whole numbers so far. It is exact for 64 bits, and takes
/// a fraction too.
const Type& openIntegerType();

} // namespace inspeqt::detail
