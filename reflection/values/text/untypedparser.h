#pragma once

#include "values/text/valuetext.h"

namespace inspeqt::detail {

/// What the value that is there counts for.
enum class UntypedReading {
    Amend,   ///< It keeps its kind, and so do the members that are named; the others stay.
    Replace, ///< The text says what kind each part is, and members that it leaves out go.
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
