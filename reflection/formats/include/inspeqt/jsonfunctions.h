#pragma once

#include <inspeqt/detail/export.h>

namespace inspeqt {

/// Makes `jsonGetField` and `jsonSetField` global functions. A program that reads or writes JSON
/// has them already; call this in one that uses nothing else of Formats, which a linker would drop.
IQ_FORMATS_EXPORT void registerJsonFunctions();

} // namespace inspeqt
