#pragma once

// The interface through which a table's text is read and rewritten, whether it is CSV or JSON.

#include "datatable/textrow.h"

#include <functional>
#include <memory>
#include <optional>
#include <span>

namespace inspeqt::detail {

struct RowCell
{
    std::size_t column = 0;
    CellSyntax syntax;
};

/// The cells that a row has, in the order of their columns.
using RowCells = std::vector<RowCell>;

/// Returns the cell of this column; null if the row has none.
const CellSyntax* cellIn(const RowCells& cells, std::size_t column);

struct SourceRow
{
    /// Empty if it has none. Only JSON has one that is no string.
    CellSyntax name;
    RowCells cells;
    /// What is wrong with the row as a whole; empty if nothing.
    std::string fault;
};

/// A row to save. What it leaves out stays as in the text.
struct RowEdit
{
    /// The row of the text; none for a new one.
    std::optional<std::size_t> source;
    /// It is a duplicate of that row, which may be saved too.
    bool isCopy = false;
    std::optional<std::string> name;
    /// The text's columns count first, and then those that are added.
    RowCells cells;
};

/// Writes the text of a table row by row. Both functions throw Failure.
class TableWriter
{
public:
    virtual ~TableWriter() = default;
    virtual void add(const RowEdit& row) = 0;
    /// The text has the same delimiter, header and column of names when it is read again.
    virtual std::string finish() = 0;
};

using TableText = std::shared_ptr<const std::string>;

class SourceTable : public CellSource
{
public:
    explicit SourceTable(TableText text);

    const std::string& text() const { return *m_text; }
    virtual std::size_t rowCount() const = 0;
    virtual void read(std::size_t index, SourceRow& row) const = 0;
    /// The same, but it may leave the cells out where none has a `#`, as error values do.
    virtual void skim(std::size_t index, SourceRow& row) const { read(index, row); }
    const CellSyntax* cellAt(std::size_t row, std::size_t column) const override;
    virtual std::size_t lineOf(std::size_t row) const = 0;
    /// Returns a writer that keeps the layout of this text, and only the rows that it is given.
    virtual std::unique_ptr<TableWriter>
    rewriter(std::span<const std::string> addedHeaders) const = 0;

    /// All columns but that of the names.
    std::vector<std::string> headers;
    /// What stands above the names, or is their key.
    std::string nameHeader;
    /// Warnings about the text as a whole.
    std::vector<std::string> remarks;
    /// 0 for JSON.
    char delimiter = 0;
    /// False if the text gives its rows no names at all.
    bool hasNames = true;

private:
    TableText m_text;
    /// Identifies the source in cellAt()'s cache, where an address could be used again.
    std::uint64_t m_serial;
};

/// Whether the rows' struct has a property for this header. Empty where there is no struct.
using HeaderTest = std::function<bool(std::string_view)>;

// Each throws Failure if the text is no table.

/// `delimiter` is used if the text shows none.
std::shared_ptr<SourceTable> readCsvTable(TableText text, char delimiter,
                                          const HeaderTest& isProperty);
/// With a struct, keys that differ only in case and spaces are one column.
std::shared_ptr<SourceTable> readJsonTable(TableText text, const HeaderTest& isProperty,
                                           const std::function<void(std::size_t)>& progress);
// These are sources to rewrite, with no rows and no columns.
std::shared_ptr<SourceTable> emptyCsvTable(const std::string& nameHeader, char delimiter,
                                           const HeaderTest& isProperty);
/// New rows are laid out as Unreal does it.
std::shared_ptr<SourceTable> emptyJsonTable();

/// Lower bounds of a table's size. A cell that is absent does not count.
struct TableSize
{
    std::uint64_t textBytes = 0;
    std::uint64_t rows = 0;
    std::uint64_t columns = 0;
    std::uint64_t cells = 0;
    /// What the rows of a compiled type take, without what they allocate.
    std::uint64_t rowBytes = 0;
    std::uint64_t badCells = 0;
    /// The number of values in its JSON form, which the JSON parser limits.
    std::uint64_t jsonValues = 0;
};

/// Throws Failure past the limits of a table, which keep it within an address space of 4 GB.
void checkTableSize(const TableSize& size);

/// What Unreal writes above the rows' names.
inline constexpr std::string_view nameMarker = "---";

} // namespace inspeqt::detail
