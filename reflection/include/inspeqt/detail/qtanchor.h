#pragma once

// Each file that includes this header refers to Inspeqt::Qt, so that no linker drops the library,
// and finds Qt's types registered.

#include <inspeqt/detail/export.h>

namespace inspeqt::detail {

/// Does its work once, however often it is called.
IQ_QT_EXPORT bool registerQtSupport();
[[maybe_unused]] static const bool hasQtSupport = registerQtSupport();

} // namespace inspeqt::detail
