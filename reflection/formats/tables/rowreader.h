#pragma once

#include "datatable/rowloader.h"
#include "formats/tables/tablefile.h"

namespace inspeqt::detail {

/// A fault of the row that is being read.
struct RowFault
{
    TableFault::Place place = TableFault::Place::Row;
    std::size_t column = 0;
    CellFault detail;
};

/// Writes the cells of a text into rows of a compiled type.
class RowReader
{
public:
    explicit RowReader(const TableFile& file);

    /// Makes a row for `rows`, with no name. If a cell is refused, the others are still written.
    std::shared_ptr<TableRow> read(const RowCells& cells, const RowStore& rows,
                                   std::vector<RowFault>& faults) const;

private:
    Result write(std::span<const RowCell> cells, ObjectRef row,
                 std::vector<RowFault>& faults) const;
    RowFault faultOfWarning(const Result::Warning& warning) const;

    const TableFile& m_file;
    RowLoader m_loader;
};

/// A fault if the cell is what a spreadsheet saves in the place of a formula that failed.
std::optional<RowFault> errorValueIn(const RowCell& cell);

} // namespace inspeqt::detail
