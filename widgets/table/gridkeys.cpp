// What the keyboard does in the grid, as a spreadsheet's user expects.

#include "controls/editing.h"
#include "table/gridmouse.h"
#include "table/gridview.h"
#include "table/tablecommands.h"
#include "table/tableeditorprivate.h"

#include <QtEvents>

namespace inspeqt::detail {

bool GridView::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride && hasFocus()) {
        const auto& key = static_cast<const QKeyEvent&>(*event);
        if (claimsKey(key) || tableCommandFor(m_table, key)
            || key.matches(QKeySequence::SelectAll)) {
            event->accept();
            return true;
        }
    }
    if (event->type() == QEvent::Hide && m_mouse)
        m_mouse->cancel();
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        viewport()->update();
    return QTableView::event(event);
}

bool GridView::viewportEvent(QEvent* event)
{
    return (m_mouse && m_mouse->handle(*event)) || QTableView::viewportEvent(event);
}

void GridView::keyPressEvent(QKeyEvent* event)
{
    event->accept();
    if (dragTakesKey(*event))
        return;
    // Tab itself goes from cell to cell.
    if (event->key() == Qt::Key_Tab || event->key() == Qt::Key_Backtab) {
        const bool isBack =
            event->key() == Qt::Key_Backtab || event->modifiers().testFlag(Qt::ShiftModifier);
        event->setAccepted(event->modifiers().testFlag(Qt::ControlModifier)
                           && QTableView::focusNextPrevChild(!isBack));
        return;
    }
    if (m_table.runHostKey(*event) || navigate(*event))
        return;
    if (const std::optional<RowCommand> command = tableCommandFor(m_table, *event)) {
        command->run();
        return;
    }
    if (Row* cell = currentRow()) {
        if (!event->text().isEmpty() || event->key() == Qt::Key_F2)
            scrollTo(currentIndex());
        if (m_editing->handleKey(*cell, *event))
            return;
    }
    event->ignore();
}

QModelIndex GridView::cellAfterKey(const QModelIndex& from, const QKeyEvent& event) const
{
    const int lines = m_cells.rowCount();
    const int columns = m_cells.columnCount();
    const bool isFar = event.modifiers().testFlag(Qt::ControlModifier);
    const int page = std::max(1, viewport()->height() / m_theme.lineHeight - 1);
    int line = from.row();
    int column = from.column();
    switch (event.key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
        line += (event.key() == Qt::Key_Down ? 1 : -1) * (isFar ? lines : 1);
        break;
    case Qt::Key_Left:
    case Qt::Key_Right:
        column +=
            ((event.key() == Qt::Key_Right) != isRightToLeft() ? 1 : -1) * (isFar ? columns : 1);
        break;
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        line += event.key() == Qt::Key_PageDown ? page : -page;
        break;
    case Qt::Key_Home:
    case Qt::Key_End:
        column = event.key() == Qt::Key_End ? columns : 0;
        if (isFar)
            line = event.key() == Qt::Key_End ? lines : 0;
        break;
    default:
        return {};
    }
    if (lines == 0 || columns == 0)
        return {};
    return m_cells.index(std::clamp(line, 0, lines - 1), std::clamp(column, 0, columns - 1));
}

bool GridView::navigate(const QKeyEvent& event)
{
    const Qt::KeyboardModifiers held = event.modifiers() & ~Qt::KeypadModifier;
    const QModelIndex current = currentIndex();
    if (event.matches(QKeySequence::SelectAll)) {
        selectAll();
    } else if (event.key() == Qt::Key_Space && held == Qt::ShiftModifier) {
        selectLines(selectedLines(), 0, m_cells.columnCount() - 1);
    } else if (event.key() == Qt::Key_Space && held == Qt::ControlModifier && current.isValid()) {
        selectColumnAt(current.column());
    } else {
        const bool extends = held.testFlag(Qt::ShiftModifier);
        const QModelIndex next =
            cellAfterKey(extends && m_corner.isValid() ? QModelIndex(m_corner) : current, event);
        if (!next.isValid() || held.testFlag(Qt::AltModifier))
            return false;
        scrollTo(next);
        if (extends)
            extendSelection(next);
        else
            selectCell(next);
    }
    return true;
}

void GridView::goTo(const QModelIndex& index)
{
    scrollTo(index);
    selectCell(index);
}

bool GridView::moveOnFrom(Row& from, bool forwards)
{
    const QModelIndex index = m_cells.indexOf(from);
    const int columns = m_cells.columnCount();
    const qint64 place = qint64(index.row()) * columns + index.column() + (forwards ? 1 : -1);
    if (!index.isValid() || place < 0 || place >= qint64(m_cells.rowCount()) * columns)
        return false;
    setFocus(Qt::TabFocusReason);
    goTo(m_cells.index(static_cast<int>(place / columns), static_cast<int>(place % columns)));
    return true;
}

bool GridView::focusNextPrevChild(bool next)
{
    if (m_editing->moveFocus(next))
        return true;
    Row* cell = hasFocus() ? currentRow() : nullptr;
    return (cell && moveOnFrom(*cell, next)) || QTableView::focusNextPrevChild(next);
}

void GridView::prepareField(FieldEdit& field, const QString& typed)
{
    m_wasOpenedByTyping = !typed.isEmpty();
    field.installEventFilter(this);
}

bool GridView::eventFilter(QObject* watched, QEvent* event)
{
    const auto* field = qobject_cast<const FieldEdit*>(watched);
    if (!field)
        return QTableView::eventFilter(watched, event);
    if (event->type() == QEvent::MouseButtonPress)
        m_wasOpenedByTyping = false;
    return event->type() == QEvent::KeyPress && !field->isComposing()
        && leaveFieldBy(static_cast<const QKeyEvent&>(*event));
}

/// Enter and the arrow keys commit, and go on to the next cell.
bool GridView::leaveFieldBy(const QKeyEvent& event)
{
    int key = event.key();
    if (key == Qt::Key_F2 || key == Qt::Key_Home || key == Qt::Key_End)
        m_wasOpenedByTyping = false;
    const bool isSideways = (key == Qt::Key_Left || key == Qt::Key_Right) && m_wasOpenedByTyping;
    if (isEnterKey(event))
        key = event.modifiers().testFlag(Qt::ShiftModifier) ? Qt::Key_Up : Qt::Key_Down;
    else if ((event.modifiers() & ~Qt::KeypadModifier)
             || (key != Qt::Key_Up && key != Qt::Key_Down && !isSideways))
        return false;
    const QPointer<GridView> self(this);
    const QModelIndex typedIn = currentIndex();
    const bool isName = typedIn.isValid() && typedIn.column() == 0;
    const bool isNewName =
        isName && std::ranges::count(m_table.addedRows(), m_cells.rowOf(typedIn.row())) > 0;
    const bool isForSeveral = typedIn.isValid() && isOneOfSeveral(*currentRow());
    const int line = typedIn.row();
    if (!m_editing->commit() || !self)
        return true;
    if (isName)
        m_table.catchUp();
    if (!self)
        return true;
    // Enter stays with a selection, with a new row, and with one that its name has moved.
    if (isEnterKey(event)
        && (isForSeveral || isNewName || (isName && currentIndex().row() != line)))
        scrollTo(currentIndex());
    else
        goTo(cellAfterKey(currentIndex(), QKeyEvent(QEvent::KeyPress, key, Qt::NoModifier)));
    return true;
}

void GridView::contextMenuEvent(QContextMenuEvent* event)
{
    m_editing->leave();
    if (m_mouse->isDragging())
        return;
    const bool isByMouse = event->reason() == QContextMenuEvent::Mouse;
    if (const QModelIndex under = indexAt(event->pos());
        isByMouse && !selectionModel()->isSelected(under))
        selectCell(under);
    const QPoint corner = visualRect(currentIndex()).bottomLeft();
    showTableMenu(m_table, isByMouse ? event->globalPos() : viewport()->mapToGlobal(corner));
}

} // namespace inspeqt::detail
