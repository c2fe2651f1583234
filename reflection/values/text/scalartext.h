#pragma once

// Value text for bools, numbers, enums and strings. Parsing throws Failure, with no path.

#include "base/characters.h"
#include "base/quotedtext.h"
#include "types/scalars.h"

namespace inspeqt::detail {

/// Returns a string with no quotes, and a real as the shortest text that reads back exactly.
IQ_REFLECTION_EXPORT std::string scalarText(ObjectRef value);
/// A string is taken as it is. An integer may be hexadecimal, or a whole real such as `1e3`, and is
/// never rounded. An enum takes names, former names and numbers, joined by `|` if it is flags.
IQ_REFLECTION_EXPORT Value parseScalar(std::string_view text, const Type& type);
IQ_REFLECTION_EXPORT Integer parseInteger(std::string_view text);
/// Returns the number that an enumerator stands for, signed only if its enum is.
Integer enumeratorValue(const Type& type, const Enumerator& enumerator);
/// Whether the text is a number as JSON spells one, of any size.
IQ_REFLECTION_EXPORT bool isPlainNumber(std::string_view text);

} // namespace inspeqt::detail
