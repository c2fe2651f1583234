#pragma once

#include "controls/viewowner.h"
#include "model/search/searchdriver.h"
#include "table/panellink.h"
#include "table/rowscan.h"
#include "table/tablebars.h"
#include "table/tablemodel.h"

#include <QTimer>

namespace inspeqt::detail {

class GridView;
class ObjectWatch;

struct RowSorting
{
    /// A Column::key; none for the table's own order.
    std::optional<std::string> key;
    Qt::SortOrder order = Qt::AscendingOrder;
};

/// The private side of TableEditor: it joins the session, the rows, the grid, the bars and the
/// panel.
class TableEditorPrivate final : public ViewOwner
{
public:
    explicit TableEditorPrivate(TableEditor& editor);
    ~TableEditorPrivate() override;

    /// With a path, the one target holds the table there; without, the targets are the rows.
    void open(std::vector<Target> targets, std::optional<std::string_view> path);
    /// Shows what the host has changed: it lists the columns, sorts and searches again.
    void refresh();
    void refreshForHost() override { refresh(); }
    /// Shows the changes that have been noted, if that was put off.
    void catchUp();
    /// Makes `edits` one undo step, and shows a failure. The rows stay as they are meanwhile.
    Result transact(const QString& label, const std::function<Result()>& edits);
    /// The rows that the last transact() added.
    const std::vector<std::size_t>& addedRows() const { return m_addedRows; }
    const std::vector<std::size_t>& selectedRows() const { return m_selectedRows; }

    const RowSorting& sorting() const { return m_sorting; }
    void setSorting(RowSorting sorting);
    bool isSearching() const { return m_search.isRunning(); }
    const Categories& categories() const { return m_categories; }

    void setPanel(Inspector* panel);
    void setUndoStack(QUndoStack* stack);
    QUndoStack* undoStack() override;
    UndoSink undoSink() const override;
    void showNotice(const QString& message);

    void cancelInput() override;
    void announce(const Change& change) override;
    void reportReplay(const std::string& path, const Result& result) override;

    TableEditor& q;
    RowSource source;
    TableModel cells;
    PanelLink link;
    TableBars bars;
    GridView* grid;

private:
    CellView& cellView() const override;
    void fitToStyle() override { bars.fitToStyle(); }
    void relist() override { refresh(); }
    std::optional<MemoryRanges> rangesInView() override;
    void showOutsideChanges(const OutsideChanges& news) override;
    void reportLate(const PropertyHandle& handle, const Result& result) override;
    void showLateNotice(const Result& result) override;
    Row* rowShowing(const PropertyHandle& handle) override;
    void scrollToChange(const Change& change);
    void noteChange(const Change& change);
    bool mustWait() const;
    /// Asks for catchUp() once the events at hand are done.
    void requestCatchUp();
    void followRows(const RowMoves& moves);
    void relistColumns();
    void sort();
    void present(const RowMoves& moves = {});
    void setWords(const QStringList& words);
    void startSearch();
    bool runSearch(GridSearch& running, QDeadlineTimer deadline);
    void reportSearch(const GridSearch& running, bool isDue);
    void followSelection();
    void watchObjectsInView();

    QMetaObject::Connection m_panelConnection;

    Change m_lastChange;

    std::vector<Column> m_columns;
    Categories m_categories;
    RowSorting m_sorting;
    Column m_sortedColumn;
    /// All rows, and for each whether the search has found it.
    std::vector<std::size_t> m_sortedRows;
    std::vector<bool> m_matches;
    std::vector<std::size_t> m_selectedRows;
    std::vector<std::size_t> m_addedRows;

    QStringList m_words;
    SearchDriver<GridSearch> m_search{8, std::bind_front(&TableEditorPrivate::runSearch, this),
                                      std::bind_front(&TableEditorPrivate::reportSearch, this)};

    QTimer m_catchUpTimer;
    int m_transactionDepth = 0;
    bool m_isBehind = false;
    bool m_isPanelBehind = false;
    /// Since the timer last fired.
    bool m_hasHeardChange = false;
    bool m_hasStackMoved = false;
    std::size_t m_missingRows = 0;
    std::vector<std::pair<QPointer<QObject>, std::unique_ptr<ObjectWatch>>> m_watches;
};

} // namespace inspeqt::detail
