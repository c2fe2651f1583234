#pragma once

// A table's text as rows of pieces, and the way back. Both formats look the same from here.

#include "tables/piece.h"

#include <functional>
#include <memory>
#include <optional>
#include <span>

namespace inspeqt::detail {

/// One for each column; empty where the row does not have it.
using RowCells = std::vector<std::optional<Piece>>;

struct SourceRow
{
    /// Empty if it has none.
    std::string name;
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
    /// The text's columns, and then those that are added. It may be shorter.
    RowCells cells;
};

class TableWriter
{
public:
    virtual ~TableWriter() = default;
    virtual void add(const RowEdit& row) = 0;
    virtual std::string finish() = 0;
};

/// It borrows its text.
class SourceTable
{
public:
    virtual ~SourceTable() = default;

    virtual std::size_t rowCount() const = 0;
    virtual void read(std::size_t index, SourceRow& row) const = 0;
    virtual std::size_t lineOf(std::size_t row) const = 0;
    /// Writes this text anew, with only the rows that it is given.
    virtual std::unique_ptr<TableWriter>
    rewriter(std::span<const std::string> addedHeaders) const = 0;
    /// How a text that the rewriter made would be misread on loading; empty if it would not.
    virtual std::string misreadingOf(std::string_view /*rewritten*/) const { return {}; }

    /// All columns but that of the names.
    std::vector<std::string> headers;
    /// What stands above the names, unless it says that they are names.
    std::string nameHeader;
    /// What deserves notice in the text as a whole.
    std::vector<std::string> remarks;
    /// 0 for JSON.
    char delimiter = 0;
    /// False if the text gives its rows no names at all.
    bool hasNames = true;
};

/// Whether the rows' struct has a property for this header. Empty where there is no struct.
using HeaderTest = std::function<bool(std::string_view)>;

// Each throws Failure if the text is no table.

/// `delimiter` serves a text that shows none.
std::unique_ptr<SourceTable> readCsvTable(std::string_view text, char delimiter,
                                          const HeaderTest& isProperty);
/// With a struct, keys that differ only in case and spaces are one column.
std::unique_ptr<SourceTable> readJsonTable(std::string_view text, const HeaderTest& isProperty,
                                           const std::function<void(std::size_t)>& progress);
/// A source to rewrite, whose new rows are laid out as Unreal does it.
std::unique_ptr<SourceTable> emptyJsonTable();

/// Throws Failure past the limits of a table.
void checkTableSize(std::size_t rows, std::size_t columns, std::size_t rowBytes = 0);

/// What Unreal writes above the rows' names.
inline constexpr std::string_view nameMarker = "---";

} // namespace inspeqt::detail
