#pragma once

// Saving a table: its cells are chosen, written, and read back.

#include "formats/binding/unreflected.h"
#include "formats/tables/tablefile.h"

namespace inspeqt::detail {

/// A row's id, and a column.
using CellId = std::pair<std::uint64_t, std::size_t>;

/// Chooses what is written for the cells of each row.
class SavedCells
{
public:
    /// The cells in `respelled` are written anew, so that no other cell affects how they are read.
    SavedCells(const TableFile& file, TableFormat format, const std::set<CellId>& respelled,
               Result& warnings);

    /// The file's columns that are saved. The text's own come first, so they keep their numbers.
    const std::vector<std::size_t>& columns() const { return m_columns; }
    /// Returns the cells to write for a row. `old` has the row's cells in the text; none if it is
    /// new.
    RowCells of(const TableRow& row, const RowCells& old);

private:
    void chooseColumns();
    RowCells ofTextRow(const TableRow& row, const RowCells& old) const;
    RowCells ofTypedRow(const TableRow& row, const RowCells& old);
    std::optional<CellSyntax> typedCell(const TableRow& row, const CapturedRow& image,
                                        std::size_t column, const CellSyntax* old);
    bool isEdited(std::optional<std::size_t> source, std::size_t column,
                  const CapturedRow& image) const;

    const TableFile& m_file;
    TableFormat m_format;
    bool m_converts;
    const std::set<CellId>& m_respelled;
    Result& m_warnings;
    UnreflectedCheck m_unreflected{m_warnings};
    std::vector<std::size_t> m_columns;
};

/// Whether a file holds less than the tree, as for a pointer that leads out of its row.
bool isPartlySaved(const ValueTree& tree);
/// Whether loading found a fault of this kind in the cell.
bool hasFault(const TableFile& file, std::size_t row, std::size_t column, TableFault::Place place);
/// Visits the rows in order. A failure is given the row's path.
void forEachRow(const TableFile& file, FunctionRef<void(const TableRow&)> visit);

/// A text that has been written, and what it is meant to say.
struct WrittenTable
{
    TableFormat format = TableFormat::Csv;
    std::shared_ptr<std::string> text;
    /// The file's columns that it has, and their headers there.
    std::vector<std::size_t> columns;
    std::vector<std::string> headers;
    /// For each row, the hash of its name, and whether any of its cells was written.
    std::vector<std::uint64_t> names;
    std::vector<bool> isRewritten;
    Result warnings;
    /// The cells that got a `'` before them.
    CappedMessages guarded;
};

/// What would be different if a written text were opened.
struct ReadBack
{
    CappedMessages changes;
    /// The changed cells that another spelling may mend.
    std::set<CellId> misread;
};

// These throw Failure.

/// Only writes; nothing is read back.
WrittenTable writeTable(const TableFile& file, TableFormat format,
                        const std::set<CellId>& respelled = {});
/// Loads the written text and compares it with the table. It fails if the rows are not the same.
ReadBack readBack(const TableFile& file, const WrittenTable& written);
/// Writes the table and reads it back. `target` is the table's, and tells what is secret. `notes`
/// gets the result's notes as warnings, with their paths.
SavedTable saveTable(const TableFile& file, const Target& target, TableFormat format,
                     ValueChanges changes, Result& notes);
/// Returns what the schema finds in the table's JSON form, at the table's own paths.
std::vector<Result> violationsOf(const TableFile& file, const Target& target,
                                 const JsonSchema& schema, std::size_t most);

} // namespace inspeqt::detail
