// A view that is as tall as its rows, and leaves scrolling to the areas round it.

#include "inspector/propertyview.h"

#include <QCoreApplication>
#include <QScrollArea>
#include <QScrollBar>
#include <QWheelEvent>

#include <algorithm>

namespace inspeqt::detail {

namespace {

/// Well under the most that a widget can have, so that several fit in one. Beyond it the view has
/// its scroll bar again.
constexpr int tallestView = QWIDGETSIZE_MAX / 8;

QScrollArea* scrollAreaRound(const QWidget& widget)
{
    for (const QWidget* each = &widget; each && !each->isWindow(); each = each->parentWidget()) {
        const QWidget* viewport = each->parentWidget();
        auto* area = viewport ? qobject_cast<QScrollArea*>(viewport->parentWidget()) : nullptr;
        if (area && area->widget() == each)
            return area;
    }
    return nullptr;
}

/// Lets the layouts above the widget take in its new size now, and not with the next events.
void layOutAbove(const QWidget& widget)
{
    for (QWidget* each = widget.parentWidget(); each; each = each->parentWidget())
        QCoreApplication::sendPostedEvents(each, QEvent::LayoutRequest);
}

} // namespace

void PropertyView::setSizedToRows(bool sized)
{
    m_isSizedToRows = sized;
    m_heightOfRows = -1;
    setSizePolicy(QSizePolicy::Expanding, sized ? QSizePolicy::Minimum : QSizePolicy::Expanding);
    setVerticalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    updateGeometries();
    updateGeometry();
}

int PropertyView::heightOfRows() const
{
    QModelIndex last;
    while (!last.isValid() || isExpanded(last)) {
        const int count = m_rows.rowCount(last);
        if (count == 0)
            break;
        last = m_rows.index(count - 1, 0, last);
    }
    // With no rows there is a text in their place.
    return last.isValid() ? visualRect(last).bottom() + 1 + verticalOffset() : 8 * m_theme.unit;
}

void PropertyView::updateGeometries()
{
    QTreeView::updateGeometries();
    if (!m_isSizedToRows)
        return;
    const int height = heightOfRows();
    if (std::exchange(m_heightOfRows, height) == height)
        return;
    setVerticalScrollBarPolicy(height > tallestView ? Qt::ScrollBarAsNeeded
                                                    : Qt::ScrollBarAlwaysOff);
    updateGeometry();
}

QSize PropertyView::sizeHint() const
{
    const QSize usual = QTreeView::sizeHint();
    if (!m_isSizedToRows)
        return usual;
    const_cast<PropertyView*>(this)->executeDelayedItemsLayout();
    return {usual.width(), std::clamp(m_heightOfRows, 0, tallestView)};
}

QSize PropertyView::minimumSizeHint() const
{
    const QSize usual = QTreeView::minimumSizeHint();
    return m_isSizedToRows ? QSize(usual.width(), sizeHint().height()) : usual;
}

QRect PropertyView::exposedRect() const
{
    QRect exposed = viewport()->rect();
    QPoint offset;
    for (const QWidget* each = viewport(); m_isSizedToRows && !each->isWindow();
         each = each->parentWidget()) {
        offset -= each->pos();
        exposed &= each->parentWidget()->rect().translated(offset);
    }
    return exposed;
}

QScrollArea* PropertyView::outerArea() const
{
    return m_isSizedToRows && m_heightOfRows <= tallestView ? scrollAreaRound(*this) : nullptr;
}

int PropertyView::scrollBy(int distance)
{
    const QScrollArea* area = outerArea();
    QScrollBar& bar = area ? *area->verticalScrollBar() : *verticalScrollBar();
    const int before = bar.value();
    const QRect exposed = exposedRect();
    // The outer area goes no further than this view's own rows.
    if (area)
        distance = std::max(-exposed.top(),
                            std::min(distance, viewport()->rect().bottom() - exposed.bottom()));
    bar.setValue(before + distance);
    return area ? bar.value() - before : 0;
}

void PropertyView::scrollTo(const QModelIndex& index, ScrollHint hint)
{
    if (!m_isSizedToRows) {
        QTreeView::scrollTo(index, hint);
        return;
    }
    // A new size makes the view read its rows, which may be half changed.
    if (!index.isValid() || m_rows.isBusy())
        return;
    executeDelayedItemsLayout();
    layOutAbove(*this);
    if (m_heightOfRows > tallestView)
        QTreeView::scrollTo(index, hint);
    const QRect line = visualRect(index);
    for (const QScrollArea* area = line.isValid() ? scrollAreaRound(*this) : nullptr; area;
         area = scrollAreaRound(*area)) {
        const int top = viewport()->mapTo(area->viewport(), line.topLeft()).y();
        const int below = top + line.height() - area->viewport()->height();
        QScrollBar& bar = *area->verticalScrollBar();
        bar.setValue(bar.value() + std::min(top, std::max(0, below)));
    }
}

void PropertyView::wheelEvent(QWheelEvent* event)
{
    // Qt passes on only the user's own events, and not one that an editor's widget has let by.
    if (const QScrollArea* area = outerArea())
        QCoreApplication::sendEvent(area->viewport(), event);
    else
        QTreeView::wheelEvent(event);
}

QModelIndex PropertyView::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers)
{
    const QScrollArea* area = outerArea();
    if (!area || !currentIndex().isValid() || (action != MovePageUp && action != MovePageDown))
        return QTreeView::moveCursor(action, modifiers);
    const int page = std::max(area->viewport()->height() - m_theme.lineHeight, m_theme.lineHeight);
    const int y = visualRect(currentIndex()).center().y() + (action == MovePageUp ? -page : page);
    const Row* row = rowUnder({0, std::clamp(y, 0, std::max(0, m_heightOfRows - 1))});
    return row ? m_rows.indexOf(*row) : currentIndex();
}

} // namespace inspeqt::detail
