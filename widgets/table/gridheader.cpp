#include "table/gridheader.h"

#include "table/gridview.h"
#include "table/tableeditorprivate.h"

#include <QPainter>
#include <QToolTip>
#include <QtEvents>

namespace inspeqt::detail {

namespace {

void drawElided(QPainter& painter, const QRect& room, const QString& text)
{
    painter.drawText(room, Qt::AlignLeading | Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, room.width()));
}

} // namespace

GridHeader::GridHeader(GridView& view)
    : QHeaderView(Qt::Horizontal, &view)
    , m_view(view)
{
    setMinimumSectionSize(1);
}

bool GridHeader::showsGroups() const
{
    const std::vector<Column>& columns = m_view.cells().columns();
    return columns.size() > 2 && columns[1].group != columns.back().group;
}

QSize GridHeader::sizeHint() const
{
    const Theme& theme = m_view.theme();
    return {0,
            m_view.cells().columns().empty()
                ? 0
                : theme.lineHeight + (showsGroups() ? theme.unit + theme.gap : 0)};
}

void GridHeader::paintEvent(QPaintEvent*)
{
    const Theme& theme = m_view.theme();
    QPainter painter(viewport());
    painter.setLayoutDirection(layoutDirection());
    painter.fillRect(rect(), theme.band);
    const std::vector<int> columns = m_view.columnsInView();
    const std::vector<int> selected = m_view.selectedColumns();
    if (showsGroups())
        paintGroups(painter, columns);
    for (const int column : columns)
        paintLabel(painter, column, selected);
    painter.fillRect(0, height() - 1, width(), 1, theme.border);
}

void GridHeader::paintGroups(QPainter& painter, const std::vector<int>& columns) const
{
    const Theme& theme = m_view.theme();
    const auto groupOf = [&](int column) { return m_view.cells().column(column).group; };
    const int margin = theme.padding + std::max(2, theme.gap / 2);
    painter.setFont(theme.smaller);
    painter.setPen(theme.dimText);
    QRect span;
    for (std::size_t i = 0; i + 1 < columns.size(); ++i) {
        const int column = columns[i];
        span |= m_view.columnRect(column);
        if (columns[i + 1] != 0 && groupOf(columns[i + 1]) == groupOf(column))
            continue;
        const QRect room = m_view.scrollingRect();
        const int left = std::max(span.left(), room.left());
        const int right = std::min(span.right(), room.right());
        drawElided(painter, {left + margin, theme.gap, right - left - 2 * margin, theme.unit},
                   groupOf(column));
        painter.fillRect(isRightToLeft() ? span.left() : span.right(), 0, 1, height(),
                         theme.border);
        span = {};
    }
}

void GridHeader::paintLabel(QPainter& painter, int column, const std::vector<int>& selected) const
{
    const Theme& theme = m_view.theme();
    const QRect across = m_view.columnRect(column);
    const QRect rect(across.left(), height() - theme.lineHeight, across.width(), theme.lineHeight);
    const auto placed = [&](const QRect& part) {
        return QStyle::visualRect(layoutDirection(), rect, part);
    };
    // The name covers the labels that have scrolled under it, categories included.
    const QRect ground = column == 0 ? rect.adjusted(0, -rect.top(), 0, 0) : rect;
    painter.fillRect(ground, theme.band);
    painter.fillRect(placed(ground.adjusted(rect.width() - 1, 0, 0, 0)), theme.border);
    if (std::ranges::binary_search(selected, column) && std::ssize(selected) < count())
        painter.fillRect(rect.adjusted(0, rect.height() - 3, -1, -1), theme.accent);

    const RowSorting& sorting = m_view.table().sorting();
    const bool isSorted = sorting.key == m_view.cells().column(column).key;
    const int margin = theme.padding + std::max(2, theme.gap / 2);
    painter.setFont(theme.bold);
    painter.setPen(theme.text);
    drawElided(painter, placed(rect.adjusted(margin, 0, isSorted ? -theme.unit - 2 : -2, 0)),
               m_view.cells().column(column).label);
    if (!isSorted)
        return;
    const QRect arrow = placed(rect.adjusted(rect.width() - theme.unit - 3, 0, -3, 0));
    painter.save();
    painter.translate(QRectF(arrow).center());
    painter.scale(1, sorting.order == Qt::AscendingOrder ? -1 : 1);
    painter.translate(-QRectF(arrow).center());
    theme.draw(painter, Symbol::Down, arrow, theme.accent);
    painter.restore();
}

int GridHeader::edgeAt(int x) const
{
    const int reach = m_view.theme().gap;
    for (const int beside : {x - reach, x + reach}) {
        const int column = m_view.columnUnder(beside);
        if (column < 0 || column >= count())
            continue;
        const QRect rect = m_view.columnRect(column);
        if (std::abs((isRightToLeft() ? rect.left() : rect.right()) - x) <= reach)
            return column;
    }
    return -1;
}

void GridHeader::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return;
    const int x = event->position().toPoint().x();
    m_resized = edgeAt(x);
    m_pressed = m_resized < 0 ? m_view.columnUnder(x) : -1;
}

void GridHeader::mouseMoveEvent(QMouseEvent* event)
{
    const int x = event->position().toPoint().x();
    if (m_resized >= 0 && m_resized < count()) {
        const QRect rect = m_view.columnRect(m_resized);
        m_view.setWidthOf(m_resized, (isRightToLeft() ? rect.right() - x : x - rect.left()) + 1);
    } else {
        viewport()->setCursor(edgeAt(x) >= 0 ? Qt::SplitHCursor : Qt::ArrowCursor);
    }
}

void GridHeader::mouseReleaseEvent(QMouseEvent* event)
{
    m_resized = -1;
    const int column = std::exchange(m_pressed, -1);
    if (column < 0 || column >= count()
        || column != m_view.columnUnder(event->position().toPoint().x()))
        return;
    m_view.setFocus(Qt::MouseFocusReason);
    const RowSorting& sorting = m_view.table().sorting();
    TableEditor& editor = m_view.table().q;
    if (event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier))
        m_view.selectColumnAt(column);
    else if (sorting.key != m_view.cells().column(column).key)
        editor.sortByColumn(column, Qt::AscendingOrder);
    else
        editor.sortByColumn(sorting.order == Qt::AscendingOrder ? column : -1, Qt::DescendingOrder);
}

void GridHeader::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const int column = edgeAt(event->position().toPoint().x()); column >= 0)
        m_view.setWidthOf(column, m_view.sizeHintForColumn(column));
    else
        mousePressEvent(event);
}

bool GridHeader::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QHeaderView::viewportEvent(event);
    const auto& help = static_cast<const QHelpEvent&>(*event);
    const QVariant tip = m_view.cells().headerData(m_view.columnUnder(help.pos().x()),
                                                   Qt::Horizontal, Qt::ToolTipRole);
    QToolTip::showText(help.globalPos(), tip.toString(), this);
    return true;
}

} // namespace inspeqt::detail
