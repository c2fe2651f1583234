#pragma once

// What can be done to a table's selection. The menu, the keys and TableEditor offer the same.

#include "controls/commands.h"
#include "table/blockedit.h"

namespace inspeqt::detail {

class TableEditorPrivate;

/// Adds a row, and then lets the user type the row's name.
Result addRowAndName(TableEditorPrivate& table);

/// The command for a key, if there is one that is enabled.
std::optional<RowCommand> tableCommandFor(TableEditorPrivate& table, const QKeyEvent& event);
void showTableMenu(TableEditorPrivate& table, const QPoint& globalPosition);

} // namespace inspeqt::detail
