#include "inspector/mouseinput.h"

#include "inspector/folding.h"
#include "inspector/rowcommands.h"

#include <QApplication>
#include <QPainter>
#include <QtEvents>

namespace inspeqt::detail {

namespace {

/// The row of the value that holds an element, above any ranges and categories.
const Row* containerOf(const Row& element)
{
    const Row* above = element.parent;
    while (above->kind == Row::Kind::Range
           || (above->kind == Row::Kind::Section && !above->isGroupPart()))
        above = above->parent;
    return above;
}

} // namespace

MouseInput::MouseInput(PropertyView& view)
    : CellMouse(view)
    , m_view(view)
{
}

void MouseInput::autoScroll()
{
    const int edge = m_view.theme().lineHeight;
    const int y = m_lastPoint.y();
    const QRect exposed = m_view.exposedRect();
    const int beyond = y - std::max(exposed.top() + edge, std::min(y, exposed.bottom() + 1 - edge));
    m_lastPoint.ry() += m_view.scrollBy(beyond / 2);
    aim(m_lastPoint);
}

MouseInput::Hit MouseInput::hitAt(const QPoint& point) const
{
    Hit hit;
    if (Row* row = m_view.rowUnder(point)) {
        const std::shared_ptr<CellData> cell = m_view.cellOf(*row);
        hit.spot.row = row;
        hit.zone = m_view.geometryOf(*row, *cell).zoneAt(point, *cell, hit.spot.part);
    }
    return hit;
}

Qt::CursorShape MouseInput::cursorAt(const Hit& hit) const
{
    if (hit.zone == Zone::Splitter)
        return Qt::SplitHCursor;
    return hit.zone == Zone::Grip ? Qt::OpenHandCursor : CellMouse::cursorAt(hit);
}

QString MouseInput::toolTipAt(const Hit& hit) const
{
    if (hit.zone == Zone::Reset)
        return Inspector::tr("Reset to default");
    const QString tip = CellMouse::toolTipAt(hit);
    const Row* row = hit.spot.row.get();
    return tip.isEmpty() && row ? m_view.rows().indexOf(*row).data(Qt::ToolTipRole).toString()
                                : tip;
}

void MouseInput::pressOn(const Hit& hit, const QMouseEvent& event)
{
    Row* row = hit.spot.row.get();
    m_view.makeCurrent(*row);
    const bool isDouble = event.type() == QEvent::MouseButtonDblClick;
    const PartData* part = partAt(hit);
    const bool isOnText = hit.zone == Zone::Label || (part && !part->acts());
    if (hit.zone == Zone::Splitter) {
        m_state = State::Dragging;
    } else if (hit.zone == Zone::Arrow || (row->kind == Row::Kind::Section && !part)
               || row->kind == Row::Kind::Range || (isDouble && isOnText)) {
        if (event.modifiers().testFlag(Qt::ShiftModifier))
            m_view.folding().setAllOpen(*row, !row->isExpanded);
        else
            m_view.folding().setOpen(*row, !row->isExpanded);
    } else {
        pressPart(hit, event);
    }
}

void MouseInput::click(const Hit& hit)
{
    if (const Row* row = hit.spot.row.get(); row && hit.zone == Zone::Reset) {
        m_view.attempt(hit.spot, [handle = row->handle()] { return handle.resetToDefault(); });
        // No keys follow such a click, so a filter may take the row.
        m_view.setRowInUse(nullptr);
    } else {
        CellMouse::click(hit);
    }
}

void MouseInput::beginDrag(const QPoint& moved)
{
    if (beginScrub(moved))
        return;
    const PartData* part = partAt(m_pressed);
    if ((!part || !part->acts() || part->isFlat)
        && m_view.cellOf(*m_pressed.spot.row.get())->canMove
        && moved.manhattanLength() >= QApplication::startDragDistance()) {
        m_state = State::Dragging;
        m_view.viewport()->setCursor(Qt::ClosedHandCursor);
        m_autoScroll.start();
    }
}

void MouseInput::dragTo(const QPointF& point)
{
    if (m_pressed.zone != Zone::Splitter) {
        aim(point.toPoint());
        return;
    }
    const double labels =
        m_view.isRightToLeft() ? m_view.viewport()->width() - point.x() : point.x();
    m_view.setSplit(std::clamp(labels / std::max(1, m_view.width()), 0.1, 0.9));
}

void MouseInput::endDrag(DragEnd end)
{
    m_autoScroll.stop();
    const std::optional<std::size_t> index = std::exchange(m_dropIndex, std::nullopt);
    m_view.viewport()->unsetCursor();
    m_view.viewport()->update();
    if (const Row* row = m_pressed.spot.row.get(); row && index && end == DragEnd::Dropped) {
        const std::size_t to = *index > row->first ? *index - 1 : *index;
        m_view.attempt({m_pressed.spot.row}, [&] { return moveElement(m_view, *row, to); });
    }
}

void MouseInput::aim(const QPoint& point)
{
    const Row* dragged = m_pressed.spot.row.get();
    const Row* under = m_view.rowUnder(point);
    const Row* element = under;
    while (dragged && element
           && !(element->kind == dragged->kind && containerOf(*element) == containerOf(*dragged)))
        element = element->parent;
    if (!dragged || !element)
        return;
    const QRect top = m_view.visualRect(m_view.rows().indexOf(*element));
    const bool isBefore = element == under && point.y() < top.center().y();
    const Row* last = element;
    while (last->isExpanded && !last->children.empty())
        last = last->children.back().get();
    m_dropIndex = element->first + (isBefore ? 0 : 1);
    m_dropY = isBefore ? top.top() : m_view.visualRect(m_view.rows().indexOf(*last)).bottom() + 1;
    m_view.viewport()->update();
}

void MouseInput::paintDropLine(QPainter& painter) const
{
    if (m_dropIndex) {
        const Theme& theme = m_view.theme();
        painter.fillRect(theme.unit, m_dropY - 1, m_view.viewport()->width() - 2 * theme.unit, 2,
                         theme.accent);
    }
}

} // namespace inspeqt::detail
