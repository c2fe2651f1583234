#pragma once

// Converts between value text and the cells that are copied to or from a spreadsheet.

#include "values/text/cellnumbers.h"
#include "values/text/delimited.h"
#include "values/text/formulas.h"

#include <inspeqt/objectref.h>

namespace inspeqt::detail {

/// The mark that the block's numbers show; `fallback`, such as the locale's, where none does.
IQ_REFLECTION_EXPORT DecimalMark decimalMarkOf(const CellBlock& block, DecimalMark fallback);

/// The value text that a cell means for a value of this type, for PropertyHandle::setText(). It
/// reads `TRUE`, decimal commas, digit groups, enum prefixes, Unreal's structs and guarded text.
/// An empty cell empties a string or a container and unsets an optional; for anything else there is
/// no answer, and the default is meant. Throws Failure, whose path starts at the cell.
IQ_REFLECTION_EXPORT std::optional<std::string> valueTextOfCell(std::string_view cell,
                                                                const Type& type, DecimalMark mark);

/// The cell for a value of this type that has this value text. It is guarded against formulas, and
/// valueTextOfCell() reads it back.
IQ_REFLECTION_EXPORT std::string cellOfValueText(std::string_view valueText, const Type& type,
                                                 DecimalMark mark);

} // namespace inspeqt::detail
