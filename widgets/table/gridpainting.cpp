// How the grid looks.

#include "controls/styling/stylesheets.h"
#include "table/gridview.h"

#include "controls/updates/pendingcells.h"

#include <QPaintEvent>
#include <QPainter>

namespace inspeqt::detail {

namespace {

/// The corner that spreadsheets give a cell with a note.
void paintMark(QPainter& painter, const QRect& rect, const Theme& theme,
               Qt::LayoutDirection direction)
{
    const bool isMirrored = direction == Qt::RightToLeft;
    const QPointF corner(isMirrored ? rect.left() + 1 : rect.right(), rect.top());
    const qreal size = 0.45 * theme.unit;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.error);
    painter.drawPolygon(QPolygonF(
        {corner, corner + QPointF(isMirrored ? size : -size, 0), corner + QPointF(0, size)}));
    painter.restore();
}

} // namespace

void GridView::paintEvent(QPaintEvent* event)
{
    m_settleTimer.start();
    QPainter painter(viewport());
    painter.fillRect(event->rect(), m_theme.background);
    if (m_cells.rowCount() == 0) {
        paintEmptyText(painter);
        return;
    }
    const auto [firstLine, endLine] = linesInView();
    QItemSelection selection;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        if (range.bottom() >= firstLine && range.top() < endLine)
            selection.append(range);
    }
    whileBusy([&, first = firstLine, end = endLine] {
        for (const int column : columnsInView()) {
            for (int line = first; line < end; ++line) {
                const QModelIndex index = m_cells.index(line, column);
                if (event->region().intersects(visualRect(index)))
                    paintCell(painter, index, selection);
            }
        }
    });
}

void GridView::paintCell(QPainter& painter, const QModelIndex& index,
                         const QItemSelection& selection) const
{
    Row& row = m_cells.cellAt(index);
    const std::shared_ptr<CellData> cell = cellOf(row);
    const PartGeometry geometry = partsOf(row, *cell);
    const QRect& rect = geometry.rect;
    const bool isName = index.column() == 0;
    const bool isMarked = !m_cells.marksAt(index).isEmpty();
    const bool isInSelectedLine =
        std::ranges::any_of(selection, [&](const QItemSelectionRange& range) {
            return range.top() <= index.row() && index.row() <= range.bottom();
        });

    RowState state = stateOf(row);
    state.isBare = true;
    state.isCurrent = index == currentIndex() && (isInSelectedLine || hasFocus());
    QColor ground = isName ? m_theme.background : m_theme.field;
    if (isMarked && !isName)
        ground = mixed(ground, m_theme.error, 0.1F);
    if (isInSelectedLine)
        ground = mixed(ground, m_theme.accent, isName || selection.contains(index) ? 0.16F : 0.05F);
    else if (state.hoveredZone != Zone::None)
        ground = mixed(ground, m_theme.text, 0.04F);

    painter.save();
    painter.setClipRect(rect);
    painter.fillRect(rect, ground);
    const QColor line = mixed(ground, m_theme.text, 0.1F);
    painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), line);
    const bool coversOthers = isName && horizontalOffset() > 0;
    painter.fillRect(geometry.inset(rect, rect.width() - 1, 0),
                     coversOthers ? m_theme.hoverBorder
                         : isName ? m_theme.border
                                  : line);
    PartPainter(painter, m_theme, paletteOf(*this), geometry, state).paintParts(row, *cell);
    if (!isName && state.coveredPart < 0 && isPending(row))
        paintPending(painter, rect - QMargins(2, 2, 3, 3), m_theme, ground);
    if (cell->isChanged)
        painter.fillRect(geometry.inset(rect, 0, rect.width() - 2), m_theme.accent);
    if (isMarked)
        paintMark(painter, rect, m_theme, layoutDirection());
    if (state.isCurrent && state.coveredPart < 0 && !row.problem) {
        const QRect frame = geometry.inset(rect, 0, 1).adjusted(0, 0, 0, -1);
        m_theme.drawBox(painter, frame, {}, hasFocus() ? m_theme.accent : m_theme.hoverBorder);
        if (hasFocus())
            m_theme.drawBox(painter, frame - QMargins(1, 1, 1, 1), {}, m_theme.accent);
    }
    painter.restore();
}

} // namespace inspeqt::detail
