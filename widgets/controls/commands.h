#pragma once

// The commands that a view offers both in its context menu and by keys.

#include <inspeqt/result.h>

#include <QIcon>
#include <QKeySequence>

#include <functional>
#include <optional>

class QKeyEvent;
class QMenu;
class QPoint;
class QWidget;

namespace inspeqt::detail {

struct RowCommand
{
    /// Empty for a separator.
    QString text;
    QKeySequence keys = {};
    bool isEnabled = true;
    std::function<Result()> run = {};
    QIcon icon = {};
};
using Commands = std::vector<RowCommand>;

/// Returns the key as commands spell it: Enter is Return, and any key for Copy is the standard one.
QKeySequence keysOf(const QKeyEvent& event);
/// Returns the first enabled command that has these keys.
std::optional<RowCommand> findCommand(const Commands& commands, const QKeySequence& keys);
/// The menu belongs to `view`, and deletes itself when it closes.
QMenu* makeMenu(QWidget& view, const Commands& commands);
void showMenu(QWidget& view, const Commands& commands, const QPoint& globalPosition);

} // namespace inspeqt::detail
