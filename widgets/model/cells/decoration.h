#pragma once

// What the panel adds to a row besides its editor: an icon, a heading's check box, and the parts
// of the host's decorators.

#include "model/cells/celldata.h"

namespace inspeqt::detail {

/// As CellData::build(), with all of that.
std::shared_ptr<CellData> buildDecoratedCell(Row& row, EditorHost& host);

/// The icon that a layout or the `Icon` specifier gives the row's label; else null.
QIcon iconOf(const Row& row, const InspectorContext& context);

} // namespace inspeqt::detail
