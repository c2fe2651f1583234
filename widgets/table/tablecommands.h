#pragma once

// What can be done to a table's selection. The menu, the keys and TableEditor offer the same.

#include "controls/commands.h"
#include "table/blockedit.h"

namespace inspeqt::detail {

class Table;

Result addRow(Table& table);
/// The same, and then lets the user type the row's name.
Result addRowAndName(Table& table);
Result duplicateRows(Table& table);
Result removeRows(Table& table);
Result copyCells(Table& table);
Result pasteCells(Table& table);
Result fillDown(Table& table);

/// The command for a key, if there is one that is enabled.
std::optional<RowCommand> tableCommandFor(Table& table, const QKeyEvent& event);
void showTableMenu(Table& table, const QPoint& globalPosition);

} // namespace inspeqt::detail
