#pragma once

#include "controls/cellview.h"
#include "table/tablemodel.h"

#include <QTableView>

namespace inspeqt::detail {

class TableEditorPrivate;

/// Shows a table's cells as painted controls, with the names frozen at the leading edge. Only the
/// cells in view are built.
class GridView final : public QTableView, public CellView
{
    Q_OBJECT

public:
    /// What becomes of the cells that were selected before.
    enum class Selecting { Replace, Toggle };

    GridView(TableEditorPrivate& table, TableModel& cells, QWidget& parent);
    ~GridView() override;

    TableEditorPrivate& table() const { return m_table; }
    TableModel& cells() const { return m_cells; }

    /// Makes the cell current and selects it; a name selects its row.
    void selectCell(const QModelIndex& index, Selecting how = Selecting::Replace);
    /// Selects from the current cell, which stays current, to this one.
    void extendSelection(const QModelIndex& corner);
    void selectColumnAt(int column);
    /// Selects the lines in these columns, and makes the first of those cells current.
    void selectLines(std::vector<int> lines, int firstColumn, int lastColumn);
    /// Both return ascending numbers.
    std::vector<int> selectedLines() const;
    std::vector<int> selectedColumns() const;
    /// Shows other columns or rows. The selection and the current cell stay with their rows.
    void present(std::vector<Column> columns, std::vector<std::size_t> rows, const RowMoves& moves);

    /// Builds the cells in view again.
    void refresh();
    /// The rows in view, by their numbers in the source.
    std::vector<std::size_t> rowsInView() const;

    /// In the viewport, and as tall as that.
    QRect columnRect(int column) const;
    /// -1 where there is none.
    int columnUnder(int x) const;
    /// Returns the scrolling columns that are in view, and then the name column.
    std::vector<int> columnsInView() const;
    /// The part of the viewport that the name column leaves.
    QRect scrollingRect() const;
    /// Sets a width that is kept for the column's property.
    void setWidthOf(int column, int width);
    const QHash<QString, int>& chosenWidths() const { return m_chosenWidths; }
    void setChosenWidths(const QHash<QString, int>& widths);
    /// The columns are fitted to their contents again, when they are next shown.
    void forgetFittedWidths() { m_fittedWidths.clear(); }

    QRect visualRect(const QModelIndex& index) const override;
    QModelIndex indexAt(const QPoint& point) const override;
    void scrollTo(const QModelIndex& index, ScrollHint hint = EnsureVisible) override;
    int sizeHintForColumn(int column) const override;
    void keyboardSearch(const QString&) override {}

    Row* currentRow() const override;
    void reveal(Row& row) override;
    PartGeometry partsOf(const Row& row, const CellData& cell) const override;
    QRect valueRect(const Row& row) const override;
    void position(QWidget& child, const Row& row, const QRect& rect) const override;
    void prepareField(FieldEdit& field, const QString& typed) override;
    bool moveOnFrom(Row& from, bool forwards) override;
    bool isOneOfSeveral(const Row& row) const override;
    Result editSelection(const PartRef& spot, FunctionRef<Result(const PartData&)> edit) override;
    bool isBusy() const override { return m_busyCount > 0; }
    void whileBusy(FunctionRef<void()> work) const override;
    void onRefresh(QObject* receiver, std::function<void()> update) override;

Q_SIGNALS:
    void refreshed();
    /// Other rows may have come into view.
    void settled();
    /// The selection or the current cell has changed.
    void moved();
    /// A cell's problem has come, gone or changed.
    void problemChanged();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void inputMethodEvent(QInputMethodEvent* event) override { compose(*event); }
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void selectionChanged(const QItemSelection& selected,
                          const QItemSelection& deselected) override;
    QRegion visualRegionForSelection(const QItemSelection& selection) const override;
    void scrollContentsBy(int dx, int dy) override;

private:
    std::shared_ptr<CellData> buildCell(Row& row) override;
    void showNewCell(Row& row, const CellData& old) override;
    void showProblem(Row& row) override;
    void notice(const QString& message) override;

    std::shared_ptr<CellData> buildName(Row& row);
    std::pair<int, int> linesInView() const;
    std::vector<Row*> cellsInView() const;
    /// Forgets the cells that are out of view, and puts the real widgets in their places.
    void settle() override;
    void applyWidths();
    void fitToFont();
    void showSelection();

    void paintCell(QPainter& painter, const QModelIndex& index,
                   const QItemSelection& selection) const;
    /// Where a key leads from a cell; invalid for a key that does not move.
    QModelIndex cellAfterKey(const QModelIndex& from, const QKeyEvent& event) const;
    bool navigate(const QKeyEvent& event);
    bool leaveFieldBy(const QKeyEvent& event);
    void goTo(const QModelIndex& index);

    TableEditorPrivate& m_table;
    TableModel& m_cells;
    /// The cell of the selection that is opposite the current one.
    QPersistentModelIndex m_corner;
    /// By Column::key.
    QHash<QString, int> m_chosenWidths;
    QHash<QString, int> m_fittedWidths;
    mutable int m_busyCount = 0;
    bool m_isSelecting = false;
    /// In a field that was opened by typing, Left and Right go to the next cell.
    bool m_wasOpenedByTyping = false;
};

} // namespace inspeqt::detail
