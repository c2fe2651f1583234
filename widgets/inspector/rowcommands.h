#pragma once

// What can be done to a row. The menu and the keyboard offer the same list.

#include "controls/commands.h"
#include "model/row.h"

namespace inspeqt::detail {

class PropertyView;

/// The row's command for a key, if it has one that is enabled.
std::optional<RowCommand> commandFor(PropertyView& view, Row& row, const QKeyEvent& event);
/// Lets the host change the menu first. With no row, it has only what the host adds.
void showRowMenu(PropertyView& view, Row* row, const QPoint& globalPosition);

/// Moves an element, and makes its new row current.
Result moveElement(PropertyView& view, const Row& element, std::size_t to);

} // namespace inspeqt::detail
