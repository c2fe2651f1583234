#pragma once

// Reading and writing a block of cells. The caller makes the writes one transaction; a failure
// names its cell, by its path from the table.

#include "controls/clipboard.h"
#include "table/tablemodel.h"

namespace inspeqt::detail {

/// The cells where these lines and columns of the model cross. Only a paste may have no lines.
struct CellRange
{
    std::vector<int> lines;
    std::vector<int> columns;
};

/// Tab-separated text. A password is an empty cell.
Result copyBlock(const TableModel& cells, const CellRange& block, std::string& text);
/// For each column that copyBlock() gives, the scales of its colours.
std::vector<ColorScales> colorScalesOf(const TableModel& cells, const CellRange& block);
/// Starts at the block's first cell, or repeats the text where the block is a multiple of its size.
/// Rows are added as needed. `block` becomes the cells that it went to, less those rows.
Result pasteBlock(CellView& view, const TableModel& cells, RowSource& source, CellRange& block,
                  const ClipboardText& clip);
/// With a single line, it fills that from the line above.
Result fillBlockDown(const TableModel& cells, const CellRange& block);

/// `Cut` is `Empty`, except that it leaves the passwords, which were not copied.
enum class Clearing { Empty, Cut, Default };
/// Passes over read-only cells, and fails if there are no others.
Result clearBlock(const TableModel& cells, const CellRange& block, Clearing clearing);

} // namespace inspeqt::detail
