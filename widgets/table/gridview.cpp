// The grid's geometry and selection. Its cells are in gridcells.cpp, and its events in
// gridkeys.cpp, gridmouse.cpp and gridpainting.cpp.

#include "table/gridview.h"

#include "controls/editing.h"
#include "controls/embeddedwidgets.h"
#include "controls/slimscrollbar.h"
#include "controls/styling/stylesheets.h"
#include "table/gridheader.h"
#include "table/gridmouse.h"
#include "table/tableeditorprivate.h"

#include <QEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace inspeqt::detail {

namespace {

using Edge = int (QItemSelectionRange::*)() const;

/// The lines or the columns that any range covers.
std::vector<int> coveredBy(const QItemSelection& selection, Edge first, Edge last)
{
    std::vector<std::pair<int, int>> spans;
    for (const QItemSelectionRange& range : selection)
        spans.emplace_back((range.*first)(), (range.*last)());
    std::ranges::sort(spans);
    std::vector<int> all;
    for (const auto& [from, to] : spans) {
        for (int each = all.empty() ? from : std::max(from, all.back() + 1); each <= to; ++each)
            all.push_back(each);
    }
    return all;
}

/// Adds a range for each run of lines.
void addRuns(QItemSelection& selection, const TableModel& cells, std::vector<int> lines, int left,
             int right)
{
    std::erase(lines, -1);
    std::ranges::sort(lines);
    for (std::size_t first = 0, last = 0; first < lines.size(); first = ++last) {
        while (last + 1 < lines.size() && lines[last + 1] <= lines[last] + 1)
            ++last;
        selection.append({cells.index(lines[first], left), cells.index(lines[last], right)});
    }
}

} // namespace

GridView::GridView(TableEditorPrivate& table, TableModel& cells, QWidget& parent)
    : QTableView(&parent)
    , CellView(static_cast<QTableView&>(*this), table)
    , m_table(table)
    , m_cells(cells)
{
    m_mouse = std::make_unique<GridMouse>(*this);
    setAutoScroll(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setHorizontalHeader(new GridHeader(*this));
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    makeSlim(*horizontalScrollBar());
    setCornerWidget(new QWidget);
    cornerWidget()->setAutoFillBackground(true);
    setLook(*cornerWidget(), Look::Ground);
    setLook(*horizontalHeader(), Look::Ground);
    setModel(&cells);
    // The headers would look through the whole selection, for a highlight that they do not paint.
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()})
        header->setSelectionModel(new QItemSelectionModel(&cells, header));
    fitToFont();
}

GridView::~GridView()
{
    cancelInput();
    m_widgets->clear();
}

void GridView::selectCell(const QModelIndex& index, Selecting how)
{
    if (!index.isValid())
        return;
    {
        const QScopedValueRollback guard(m_isSelecting, true);
        const QItemSelection range(
            index, index.column() == 0 ? index.siblingAtColumn(m_cells.columnCount() - 1) : index);
        const auto toggle = selectionModel()->isSelected(index) ? QItemSelectionModel::Deselect
                                                                : QItemSelectionModel::Select;
        selectionModel()->select(
            range, how == Selecting::Replace ? QItemSelectionModel::ClearAndSelect : toggle);
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::NoUpdate);
        m_corner = index;
    }
    showSelection();
}

void GridView::extendSelection(const QModelIndex& corner)
{
    const QModelIndex current = currentIndex();
    if (!current.isValid()) {
        selectCell(corner);
        return;
    }
    if (!corner.isValid())
        return;
    m_corner = corner;
    const bool isByNames = current.column() == 0 && corner.column() == 0;
    const QModelIndex end = isByNames ? corner.siblingAtColumn(m_cells.columnCount() - 1) : corner;
    selectionModel()->select(QItemSelection(current, end), QItemSelectionModel::SelectCurrent);
}

void GridView::selectColumnAt(int column)
{
    if (m_cells.rowCount() == 0)
        return;
    m_editing->leave();
    {
        const QScopedValueRollback guard(m_isSelecting, true);
        m_corner = m_cells.index(m_cells.rowCount() - 1, column);
        selectionModel()->setCurrentIndex(m_cells.index(0, column), QItemSelectionModel::NoUpdate);
        selectionModel()->select(QItemSelection(currentIndex(), m_corner),
                                 QItemSelectionModel::ClearAndSelect);
    }
    showSelection();
}

void GridView::selectLines(std::vector<int> lines, int firstColumn, int lastColumn)
{
    {
        const QScopedValueRollback guard(m_isSelecting, true);
        QItemSelection selection;
        addRuns(selection, m_cells, std::move(lines), firstColumn, lastColumn);
        // Qt compares every old range with every new one.
        selectionModel()->clearSelection();
        selectionModel()->select(selection, QItemSelectionModel::Select);
        if (!selection.isEmpty()) {
            selectionModel()->setCurrentIndex(selection.front().topLeft(),
                                              QItemSelectionModel::NoUpdate);
            m_corner = selection.front().bottomRight();
        }
    }
    showSelection();
}

std::vector<int> GridView::selectedLines() const
{
    return coveredBy(selectionModel()->selection(), &QItemSelectionRange::top,
                     &QItemSelectionRange::bottom);
}

std::vector<int> GridView::selectedColumns() const
{
    return coveredBy(selectionModel()->selection(), &QItemSelectionRange::left,
                     &QItemSelectionRange::right);
}

void GridView::present(std::vector<Column> columns, std::vector<std::size_t> rows,
                       const RowMoves& moves)
{
    const auto rowNow = [&](int line) {
        const std::size_t row = m_cells.rowOf(line);
        return moves.empty() ? row : row < moves.size() ? moves[row] : noRow;
    };
    const bool keepsColumns = columns == m_cells.columns();
    const int last = static_cast<int>(columns.size()) - 1;
    std::map<std::pair<int, int>, std::vector<std::size_t>> selected;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        auto& list =
            selected[keepsColumns ? std::pair(range.left(), range.right()) : std::pair(0, last)];
        for (int line = range.top(); line <= range.bottom(); ++line)
            list.push_back(rowNow(line));
    }
    const bool wasInUse = rowInUse() != nullptr;
    const QModelIndex current = currentIndex();
    const std::size_t currentNow = current.isValid() ? rowNow(current.row()) : noRow;
    const int currentColumn = keepsColumns ? current.column() : 0;

    {
        const QScopedValueRollback guard(m_isSelecting, true);
        const int scrolled = horizontalScrollBar()->value();
        m_cells.show(std::move(columns), std::move(rows), moves);
        applyWidths();
        horizontalScrollBar()->setValue(scrolled);
        QItemSelection selection;
        for (const auto& [span, list] : selected) {
            std::vector<int> lines(list.size());
            std::ranges::transform(list, lines.begin(),
                                   [&](std::size_t row) { return m_cells.lineOf(row); });
            addRuns(selection, m_cells, std::move(lines), span.first, span.second);
        }
        selectionModel()->select(selection, QItemSelectionModel::Select);
        m_corner = m_cells.index(m_cells.lineOf(currentNow), currentColumn);
        selectionModel()->setCurrentIndex(m_corner, QItemSelectionModel::NoUpdate);
    }
    setRowInUse(wasInUse ? currentRow() : nullptr);
    m_mouse->dropIfGone();
    m_editing->dropIfGone();
    m_settleTimer.start();
    showSelection();
}

void GridView::showSelection()
{
    if (m_isSelecting)
        return;
    viewport()->update();
    horizontalHeader()->viewport()->update();
    Q_EMIT moved();
}

void GridView::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTableView::currentChanged(current, previous);
    Row* cell = currentRow();
    m_editing->leaveOtherRows(cell);
    // The user goes on with a row for as long as they stay in its line.
    const Row* last = lastRowInUse();
    setRowInUse(cell && last && cell->parent == last->parent ? cell : nullptr);
    setAttribute(Qt::WA_InputMethodEnabled,
                 cell && (!cell->type || cell->type->kind() == TypeKind::String));
    showSelection();
}

void GridView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    // For screen readers, Qt lists every cell of both to tell of the first.
    const auto firstOf = [](const QItemSelection& all) {
        return all.isEmpty() ? all : QItemSelection(all.front().topLeft(), all.front().topLeft());
    };
    QTableView::selectionChanged(firstOf(selected), firstOf(deselected));
    showSelection();
}

QRegion GridView::visualRegionForSelection(const QItemSelection&) const
{
    return viewport()->rect();
}

QRect GridView::columnRect(int column) const
{
    const QRect all = viewport()->rect();
    if (column == 0)
        return QStyle::visualRect(layoutDirection(), all, {0, 0, columnWidth(0), all.height()});
    return {columnViewportPosition(column), 0, columnWidth(column), all.height()};
}

int GridView::columnUnder(int x) const
{
    const QRect names = columnRect(0);
    return x >= names.left() && x <= names.right() ? 0 : columnAt(x);
}

QRect GridView::scrollingRect() const
{
    const QRect all = viewport()->rect();
    return QStyle::visualRect(layoutDirection(), all, all.adjusted(columnWidth(0), 0, 0, 0));
}

std::vector<int> GridView::columnsInView() const
{
    std::vector<int> columns;
    const QRect room = scrollingRect();
    for (int column = std::max(1, columnAt(isRightToLeft() ? room.right() : room.left()));
         column < m_cells.columnCount(); ++column) {
        const QRect rect = columnRect(column);
        if (rect.left() > room.right() || rect.right() < room.left())
            break;
        columns.push_back(column);
    }
    if (m_cells.columnCount() > 0)
        columns.push_back(0);
    return columns;
}

std::pair<int, int> GridView::linesInView() const
{
    const int last = rowAt(viewport()->height() - 1);
    const int first = rowAt(0);
    return first < 0 ? std::pair(0, 0) : std::pair(first, last < 0 ? m_cells.rowCount() : last + 1);
}

std::vector<std::size_t> GridView::rowsInView() const
{
    const auto [first, end] = linesInView();
    return {m_cells.rows().begin() + first, m_cells.rows().begin() + end};
}

QRect GridView::visualRect(const QModelIndex& index) const
{
    if (!index.isValid())
        return {};
    const QRect column = columnRect(index.column());
    return {column.left(), rowViewportPosition(index.row()), column.width(),
            rowHeight(index.row())};
}

QModelIndex GridView::indexAt(const QPoint& point) const
{
    return m_cells.index(rowAt(point.y()), columnUnder(point.x()));
}

void GridView::scrollTo(const QModelIndex& index, ScrollHint hint)
{
    if (!index.isValid())
        return;
    executeDelayedItemsLayout();
    QScrollBar& across = *horizontalScrollBar();
    const int before = across.value();
    QTableView::scrollTo(index, hint);
    const int start = horizontalHeader()->sectionPosition(index.column());
    const int least = start + columnWidth(index.column()) - viewport()->width();
    across.setValue(
        index.column() == 0 ? before : std::min(std::max(before, least), start - columnWidth(0)));
}

void GridView::scrollContentsBy(int dx, int dy)
{
    QTableView::scrollContentsBy(dx, dy);
    if (dx != 0) {
        viewport()->update();
        horizontalHeader()->viewport()->update();
    }
    m_settleTimer.start();
}

void GridView::applyWidths()
{
    for (int column = 0; column < m_cells.columnCount(); ++column) {
        const QString key = QString::fromStdString(m_cells.column(column).key);
        int width = m_chosenWidths.value(key, m_fittedWidths.value(key));
        if (width == 0) {
            width = sizeHintForColumn(column);
            if (m_cells.rowCount() > 0)
                m_fittedWidths.insert(key, width);
        }
        setColumnWidth(column, width);
    }
    updateGeometries();
}

void GridView::setWidthOf(int column, int width)
{
    const int most =
        column == 0 ? std::max(4 * m_theme.unit, 2 * viewport()->width() / 3) : 200 * m_theme.unit;
    width = std::clamp(width, 2 * m_theme.unit, most);
    m_chosenWidths.insert(QString::fromStdString(m_cells.column(column).key), width);
    setColumnWidth(column, width);
    viewport()->update();
    horizontalHeader()->viewport()->update();
}

void GridView::setChosenWidths(const QHash<QString, int>& widths)
{
    m_chosenWidths = widths;
    for (int& width : m_chosenWidths)
        width = std::clamp(width, 2 * m_theme.unit, 200 * m_theme.unit);
    applyWidths();
}

void GridView::fitToFont()
{
    m_theme = Theme(*this);
    verticalHeader()->setDefaultSectionSize(m_theme.lineHeight);
    verticalScrollBar()->setSingleStep(m_theme.lineHeight);
    horizontalScrollBar()->setSingleStep(m_theme.lineHeight);
}

void GridView::changeEvent(QEvent* event)
{
    QTableView::changeEvent(event);
    const QEvent::Type type = event->type();
    if (!m_mouse
        || (type != QEvent::FontChange && type != QEvent::PaletteChange
            && type != QEvent::StyleChange && type != QEvent::EnabledChange))
        return;
    // A style sheet can change the font without a FontChange.
    const bool hasNewFont = type == QEvent::FontChange || font() != m_theme.font;
    fitToFont();
    if (hasNewFont) {
        forgetFittedWidths();
        applyWidths();
    }
    viewport()->update();
}

} // namespace inspeqt::detail
