#include "controls/commands.h"

#include "controls/fieldedit.h"
#include "controls/popuphost.h"

#include <QKeyEvent>
#include <QMenu>

namespace inspeqt::detail {

QKeySequence keysOf(const QKeyEvent& event)
{
    for (const auto standard : {QKeySequence::Cut, QKeySequence::Copy, QKeySequence::Paste}) {
        if (event.matches(standard))
            return standard;
    }
    const Qt::Key key = isEnterKey(event) ? Qt::Key_Return : static_cast<Qt::Key>(event.key());
    return QKeyCombination(event.modifiers() & ~Qt::KeypadModifier, key);
}

std::optional<RowCommand> findCommand(const Commands& commands, const QKeySequence& keys)
{
    for (const RowCommand& each : commands) {
        if (each.isEnabled && !keys.isEmpty() && each.keys == keys)
            return each;
    }
    return std::nullopt;
}

QMenu* makeMenu(QWidget& view, const Commands& commands)
{
    auto* menu = new QMenu(&view);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const RowCommand& each : commands) {
        QAction* action = each.text.isEmpty()
            ? menu->addSeparator()
            : menu->addAction(each.text, each.keys, &view, each.run);
        action->setIcon(each.icon);
        action->setEnabled(each.isEnabled);
        action->setShortcutVisibleInContextMenu(true);
    }
    return menu;
}

void showMenu(QWidget& view, const Commands& commands, const QPoint& globalPosition)
{
    makeMenu(view, commands)->popup(globalPosition);
    keepActive(view);
}

} // namespace inspeqt::detail
