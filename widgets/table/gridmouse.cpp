#include "table/gridmouse.h"

#include "controls/editing.h"
#include "table/gridview.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScrollBar>

namespace inspeqt::detail {

GridMouse::GridMouse(GridView& view)
    : CellMouse(view)
    , m_view(view)
{
}

void GridMouse::autoScroll()
{
    const QRect room =
        m_view.currentIndex().column() == 0 ? m_view.viewport()->rect() : m_view.scrollingRect();
    const auto scroll = [](QScrollBar* bar, int beyond) { bar->setValue(bar->value() + beyond); };
    const auto beyond = [](int at, int first, int last) {
        return at - std::max(first, std::min(at, last));
    };
    scroll(m_view.verticalScrollBar(), beyond(m_lastPoint.y(), room.top(), room.bottom()));
    scroll(m_view.horizontalScrollBar(),
           beyond(m_lastPoint.x(), room.left(), room.right()) * (m_view.isRightToLeft() ? -1 : 1));
    dragTo(m_lastPoint);
}

CellMouse::Hit GridMouse::hitAt(const QPoint& point) const
{
    Hit hit;
    if (const QModelIndex index = m_view.indexAt(point); index.isValid()) {
        Row& row = m_view.cells().cellAt(index);
        const std::shared_ptr<CellData> cell = m_view.cellOf(row);
        hit.spot.row = &row;
        hit.zone = m_view.partsOf(row, *cell).partAt(point, *cell, hit.spot.part);
        if (hit.zone == Zone::None)
            hit.zone = Zone::Label;
    }
    return hit;
}

bool GridMouse::isLive(const Hit& hit) const
{
    const Row* row = hit.spot.row.get();
    if (!row || row != m_view.currentRow())
        return false;
    const QItemSelection selection = m_view.selectionModel()->selection();
    return selection.size() == 1 && selection.front().topLeft() == selection.front().bottomRight();
}

Qt::CursorShape GridMouse::cursorAt(const Hit& hit) const
{
    const Qt::CursorShape shape = CellMouse::cursorAt(hit);
    return shape == Qt::SizeHorCursor && isLive(hit) ? shape : Qt::ArrowCursor;
}

QString GridMouse::toolTipAt(const Hit& hit) const
{
    const Row* row = hit.spot.row.get();
    if (!row)
        return {};
    const QModelIndex index = m_view.cells().indexOf(*row);
    const QString own = CellMouse::toolTipAt(hit);
    const bool hasProblem = !index.data(TableEditor::ErrorRole).toString().isEmpty();
    return own.isEmpty() || hasProblem ? index.data(Qt::ToolTipRole).toString() : own;
}

void GridMouse::pressOn(const Hit& hit, const QMouseEvent& event)
{
    const QModelIndex index = m_view.cells().indexOf(*hit.spot.row.get());
    m_wasLive = isLive(hit);
    m_lastPoint = event.position().toPoint();
    if (event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier)) {
        m_state = State::Dragging;
        if (event.modifiers().testFlag(Qt::ShiftModifier))
            m_view.extendSelection(index);
        else
            m_view.selectCell(index, GridView::Selecting::Toggle);
        // A cell that was just taken out of the selection starts no new range.
        if (!m_view.selectionModel()->isSelected(index))
            m_state = State::Idle;
        return;
    }
    m_view.selectCell(index);
    Row* row = hit.spot.row.get();
    if (!row)
        return;
    const PartData* part = partAt(hit);
    if (event.type() == QEvent::MouseButtonDblClick && hit.zone != Zone::Browse
        && (!part || part->isTyped() || part->choices)) {
        m_view.scrollTo(index);
        if (part)
            m_view.editing().activate(hit.spot);
        else
            m_view.editing().open(*row);
    } else {
        pressPart(hit, event);
    }
}

void GridMouse::click(const Hit& hit)
{
    const PartData* part = partAt(hit);
    if (!part)
        return;
    using Kind = PartLook::Kind;
    const Row& row = *hit.spot.row.get();
    const bool isOnArrow = part->kind == Kind::Choice
        && m_view.partsOf(row, *row.cell).endOf(m_view.rectOf(hit.spot)).contains(m_lastPoint);
    if (hit.zone == Zone::Browse || part->kind == Kind::CheckBox
        || (part->kind == Kind::Button && !part->isOnDemand) || isOnArrow
        || (m_wasLive && !part->isTyped()))
        CellMouse::click(hit);
}

void GridMouse::beginDrag(const QPoint& moved)
{
    if (m_wasLive && std::abs(moved.x()) > std::abs(moved.y()) && beginScrub(moved))
        return;
    if (moved.manhattanLength() >= QApplication::startDragDistance())
        m_state = State::Dragging;
}

void GridMouse::dragTo(const QPointF& point)
{
    if (!m_autoScroll.isActive())
        m_autoScroll.start();
    const TableModel& cells = m_view.cells();
    const QRect room = m_view.viewport()->rect();
    const QPoint at = point.toPoint();
    const int line = m_view.rowAt(std::max(0, std::min(at.y(), room.bottom())));
    const int column = m_view.columnUnder(std::max(0, std::min(at.x(), room.right())));
    m_view.extendSelection(cells.index(line < 0 ? cells.rowCount() - 1 : line,
                                       column < 0 ? cells.columnCount() - 1 : column));
}

void GridMouse::endDrag(DragEnd)
{
    m_autoScroll.stop();
    Q_EMIT m_view.moved();
}

} // namespace inspeqt::detail
