// Which columns and rows a table shows, and in what order.

#include "controls/editing.h"
#include "table/gridview.h"
#include "table/tableeditorprivate.h"

#include <QHeaderView>

#include <numeric>

namespace inspeqt::detail {

void TableEditorPrivate::refresh()
{
    if (mustWait()) {
        requestRefresh();
        return;
    }
    const QPointer<TableEditorPrivate> self(this);
    source.invalidate();
    m_isBehind = m_isPanelBehind = true;
    catchUp();
    // Rows stay where they are under the user's hands.
    if (!self || grid->isInUse())
        return;
    relistColumns();
    sort();
    if (!isSearching()) {
        m_search.showMatches(ShowMatches::AtEnd);
        startSearch();
    }
    present();
}

void TableEditorPrivate::followRows(const RowMoves& moves)
{
    // A new row is shown whatever the search, so that it can be filled in.
    std::vector<bool> matches(source.count(), true);
    std::vector<bool> isOld(source.count());
    for (std::size_t row = 0; row < moves.size(); ++row) {
        if (moves[row] != noRow) {
            isOld[moves[row]] = true;
            matches[moves[row]] = m_matches[row];
        }
    }
    m_matches = std::move(matches);
    m_addedRows.clear();
    for (std::size_t row = 0; row < isOld.size(); ++row) {
        if (!isOld[row])
            m_addedRows.push_back(row);
    }
    link.follow(source, moves);
    relistColumns();
    sort();
    if (isSearching())
        startSearch();
    present(moves);
}

void TableEditorPrivate::relistColumns()
{
    m_columns.clear();
    m_categories.clear();
    if (source.kind() == RowSource::Kind::None)
        return;
    grid->whileBusy([&] {
        const bool areObjects = source.kind() == RowSource::Kind::Objects;
        ColumnList list = listColumns(source.rowTypes(),
                                      areObjects ? source.handle({}) : source.handleOf(0), context);
        m_columns = std::move(list.columns);
        m_categories = std::move(list.categories);
    });
    Column name;
    name.label = source.kind() == RowSource::Kind::Named ? TableEditor::tr("Name")
        : source.kind() == RowSource::Kind::Array        ? TableEditor::tr("Row")
                                                         : TableEditor::tr("Object");
    m_columns.insert(m_columns.begin(), std::move(name));
    if (const auto sorted = std::ranges::find(m_columns, m_sorting.key, &Column::key);
        sorted != m_columns.end())
        m_sortedColumn = *sorted;
}

/// The rows stay sorted by a column that the category filter hides.
void TableEditorPrivate::sort()
{
    if (m_sorting.key == m_sortedColumn.key) {
        grid->whileBusy(
            [&] { m_sortedRows = sortedRows(source, m_sortedColumn, m_sorting.order); });
        return;
    }
    m_sortedRows.resize(source.count());
    std::iota(m_sortedRows.begin(), m_sortedRows.end(), std::size_t(0));
}

void TableEditorPrivate::setSorting(RowSorting sorting)
{
    grid->editing().leave();
    m_sorting = std::move(sorting);
    refresh();
}

void TableEditorPrivate::present(const RowMoves& moves)
{
    std::vector<std::size_t> rows = m_sortedRows;
    if (!m_words.isEmpty())
        std::erase_if(rows, [&](std::size_t row) { return !m_matches[row]; });
    grid->horizontalHeader()->viewport()->update();
    if (!moves.empty() || rows != cells.rows() || m_columns != cells.columns())
        grid->present(m_columns, std::move(rows), moves);
    else
        bars.update();
}

void TableEditorPrivate::setWords(const QStringList& words)
{
    if (words == m_words)
        return;
    grid->editing().leave();
    grid->setRowInUse(nullptr);
    link.leaveRowInUse();
    catchUp();
    if (m_words.isEmpty())
        m_matches.assign(source.count(), true);
    m_words = words;
    grid->setHighlights(words);
    m_search.showMatches(ShowMatches::Soon);
    startSearch();
    if (isSearching())
        m_search.runSlice();
    else
        present();
}

void TableEditorPrivate::startSearch()
{
    m_search.stop();
    if (m_words.isEmpty())
        return;
    grid->whileBusy([&] {
        m_search.start(std::make_shared<GridSearch>(source, m_columns, m_words, context.locale));
    });
}

bool TableEditorPrivate::runSearch(GridSearch& running, QDeadlineTimer deadline)
{
    if (mustWait())
        return false;
    grid->whileBusy([&] { running.run(source, deadline); });
    return true;
}

void TableEditorPrivate::reportSearch(const GridSearch& running, bool isDue)
{
    if (!isDue) {
        bars.update();
        return;
    }
    const QPointer<TableEditorPrivate> self(this);
    m_matches = running.matches();
    // The rows in use count as matches, so that they stay in view until the next search.
    std::vector<std::size_t> rows =
        link.isInUse() || grid->rowInUse() ? m_selectedRows : std::vector<std::size_t>();
    for (const Row* cell : grid->rowsInUse())
        rows.push_back(cell->parent->first);
    for (const std::size_t row : rows) {
        if (row < m_matches.size())
            m_matches[row] = true;
    }
    present();
    if (self && running.isDone())
        Q_EMIT q.searchFinished();
}

} // namespace inspeqt::detail
