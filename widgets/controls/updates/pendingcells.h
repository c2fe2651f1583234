#pragma once

// How a value looks while its edit waits for the host's answer.

#include "controls/theme.h"
#include "model/cells/celldata.h"

namespace inspeqt::detail {

/// Whether an edit of the row's value, or of one in it, is pending.
bool isPending(const Row& row);
/// Makes the cell's fields and check boxes show the values that are pending.
void showPendingValues(CellData& cell);
/// Veils what has been painted in `rect` with `ground`, and underlines it with dots.
void paintPending(QPainter& painter, const QRect& rect, const Theme& theme, const QColor& ground);

} // namespace inspeqt::detail
