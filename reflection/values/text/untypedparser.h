#pragma once

// Parses value text for a document with no types, where the text tells the kind of each value.

#include "values/text/valuetext.h"

namespace inspeqt::detail {

/// How the text combines with the current value.
enum class UntypedReading {
    Amend,   ///< The value and its members keep their kinds. Members left out stay.
    Replace, ///< The text decides each kind. Members left out are removed.
};

inline bool takesUntypedText(const Type& type)
{
    return isUntyped(type) && (isHolder(type) || isContainer(type));
}

/// parseValueText() for a value of a document without types. It also reads JSON's brackets, and
/// `kind(text)` gives a value another kind.
ValueTree parseUntypedText(std::string_view text, const Type& type, const Path& where,
                           ObjectRef current, TextLevel level, UntypedReading reading);

} // namespace inspeqt::detail
