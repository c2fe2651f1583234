#include "mapcanvas.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>

#include <utility>

using inspeqt::EditPhase;

namespace maps {

MapCanvas::MapCanvas(const Map& map, const std::set<int>& selection)
    : m_map(map)
    , m_selection(selection)
{
    setFocusPolicy(Qt::ClickFocus);
    setMinimumSize(420, 400);
}

bool MapCanvas::event(QEvent* event)
{
    // No shortcut, such as Undo or Delete, may run in the middle of a drag.
    if (m_press && event->type() == QEvent::ShortcutOverride) {
        event->accept();
        return true;
    }
    const bool isEscape = event->type() == QEvent::KeyPress
        && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape;
    if (isEscape || event->type() == QEvent::FocusOut)
        endDrag(EditPhase::Cancel);
    return QWidget::event(event);
}

void MapCanvas::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setPen(QColor(128, 128, 128, 40));
    for (int at = 0; at < std::max(width(), height()); at += 32) {
        painter.drawLine(at, 0, at, height());
        painter.drawLine(0, at, width(), at);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [id, object] : m_map.objects) {
        const QRectF box = object.bounds();
        painter.setPen(m_selection.contains(id) ? QPen(palette().text(), 2) : QPen(Qt::NoPen));
        painter.setBrush(kindNamed(object.kind).color);
        painter.drawRoundedRect(box, 4, 4);
        painter.setPen(palette().text().color());
        painter.drawText(QRectF(box.center().x(), box.bottom() + 3, 0, 0),
                         Qt::AlignHCenter | Qt::AlignTop | Qt::TextDontClip, object.name);
    }
}

void MapCanvas::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return;
    int hit = 0;
    for (const auto& [id, object] : m_map.objects)
        hit = object.bounds().contains(event->position()) ? id : hit;

    const bool toggles = event->modifiers().testFlag(Qt::ControlModifier);
    std::set<int> ids = toggles || m_selection.contains(hit) ? m_selection : std::set<int>();
    if (hit != 0 && !ids.insert(hit).second && toggles)
        ids.erase(hit);
    select(std::move(ids));
    if (m_selection.contains(hit))
        m_press = event->pos();
}

void MapCanvas::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_press)
        return;
    const QPoint offset = event->pos() - *m_press;
    m_isDragging = m_isDragging || offset.manhattanLength() >= QApplication::startDragDistance();
    if (m_isDragging)
        drag(offset, EditPhase::Preview);
}

void MapCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        endDrag(EditPhase::Commit);
}

void MapCanvas::endDrag(EditPhase phase)
{
    m_press.reset();
    if (std::exchange(m_isDragging, false))
        drag({}, phase);
}

} // namespace maps
