#pragma once

#include "table/columns.h"
#include "table/rowsource.h"

#include <inspeqt/tableeditor.h>

#include <QAbstractTableModel>

namespace inspeqt::detail {

/// The rows of a table as they are shown. A value is read each time it is asked for.
///
/// A `row` counts in the source's order, and a `line` in the order on show. A cell is a Row, under
/// another Row for its whole line; those exist for the cells in view or in use.
class TableModel final : public QAbstractTableModel
{
public:
    TableModel(const RowSource& source, const InspectorContext& context);

    const RowSource& source() const { return m_source; }
    const InspectorContext& inspectorContext() const { return m_context; }
    /// The first is the name.
    const std::vector<Column>& columns() const { return m_columns; }
    const Column& column(int position) const
    {
        return m_columns[static_cast<std::size_t>(position)];
    }
    const std::vector<std::size_t>& rows() const { return m_rows; }
    std::size_t rowOf(int line) const { return m_rows[static_cast<std::size_t>(line)]; }
    /// -1 for a row that is not shown.
    int lineOf(std::size_t row) const { return row < m_lines.size() ? m_lines[row] : -1; }

    /// Resets the model. `moves` is empty if the source's rows are as they were.
    void show(std::vector<Column> columns, std::vector<std::size_t> rows, const RowMoves& moves);
    /// Tells views that any value may have changed.
    void announceValues();

    Row& cellAt(const QModelIndex& index) const;
    /// Invalid if the cell is not shown.
    QModelIndex indexOf(const Row& cell) const;
    /// The cell that holds a path from the table; for a row's own path, its name.
    QModelIndex indexOf(std::string_view path) const;
    /// Forgets the lines that have none of these cells, and nothing to remember.
    void dropLinesExcept(const std::vector<Row*>& kept);
    /// A line with no cells yet, which the model does not keep.
    std::unique_ptr<Row> makeLine(std::size_t row) const;

    void setMarks(const std::vector<Result>& problems);
    /// With paths from the row.
    std::vector<Result> marksOf(std::size_t row) const;
    void dropMarksAt(const Change& change);
    /// The host's messages for a cell; for the name, those of the whole row.
    QStringList marksAt(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString problemsAt(const QModelIndex& index) const;
    QString textOf(const QModelIndex& index, int role) const;

    const RowSource& m_source;
    const InspectorContext& m_context;
    std::vector<Column> m_columns;
    std::vector<std::size_t> m_rows;
    std::vector<int> m_lines;
    /// By row. A line's children are null until they are first asked for.
    mutable std::unordered_map<std::size_t, std::unique_ptr<Row>> m_knownLines;
    /// By row, with paths from the row.
    std::unordered_map<std::size_t, std::vector<Result>> m_marks;
};

/// A value in a few words; a short list by its elements, and nothing where it is not set.
QString cellText(const Row& cell, const QLocale& locale);
/// Whether the cell's `EditConditionHides` applies to its row.
bool isHiddenByCondition(const Row& cell);

} // namespace inspeqt::detail
