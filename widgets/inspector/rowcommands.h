#pragma once

// What can be done to a row. The menu and the keyboard offer the same list.

#include "model/row.h"

#include <QKeySequence>

class QKeyEvent;

namespace inspeqt {
class Inspector;
} // namespace inspeqt

namespace inspeqt::detail {

class PropertyView;

struct RowCommand
{
    /// Empty for a separator.
    QString text;
    QKeySequence keys = {};
    bool isEnabled = true;
    std::function<Result()> run = {};
};

/// The row's command for a key, if it has one that is enabled.
std::optional<RowCommand> commandFor(PropertyView& view, Row& row, const QKeyEvent& event);
void showRowMenu(PropertyView& view, Row& row, const QPoint& globalPosition);

/// Adds to the container that the row stands for, and goes to what was added.
Result appendTo(PropertyView& view, Row& row);

/// Moves an element, and makes its new row current.
Result moveElement(PropertyView& view, const Row& element, std::size_t to);
/// Undo, redo and find, where the host has no shortcut for them. True if the key was one of these.
bool runPanelKey(Inspector& inspector, const QKeyEvent& event);

} // namespace inspeqt::detail
