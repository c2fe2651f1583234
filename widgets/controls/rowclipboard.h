#pragma once

// Copying and pasting one row.

#include "controls/cellview.h"
#include "controls/clipboard.h"

namespace inspeqt::detail {

/// Returns the scales of the colours that a value or a section holds.
ColorScales colorScalesOf(const Row& row);
/// As convertColor(), for what the row holds.
std::optional<ConvertedColor> convertColorFor(const Row& row, std::string_view text,
                                              const ColorScales& source);
/// The field or the list that typing on the row goes to; null if there is none.
const PartData* partForTyping(const CellData& cell);

Result copyRow(const Row& row);
/// Takes value text, a colour of any type, and whatever can be typed on the row.
Result pasteOnRow(CellView& view, Row& row);

} // namespace inspeqt::detail
