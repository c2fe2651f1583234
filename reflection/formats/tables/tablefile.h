#pragma once

// What stands behind a TableDocument.

#include "formats/tables/tablesource.h"
#include "tables/piecereader.h"
#include "tables/rowstore.h"

#include <inspeqt/tabledocument.h>

#include <map>
#include <set>

namespace inspeqt::detail {

struct TableFile;

struct TableColumn
{
    std::string header;
    /// Null for a column that is only kept.
    const Property* property = nullptr;
    CellStyle style;
    /// The mark that new numbers get.
    DecimalMark mark = DecimalMark::Point;
    /// Its first cell with any text.
    std::string sample;
};

/// Something that loading found wrong.
struct TableFault
{
    enum class Place {
        Table,
        Row,
        Name,
        Text,  ///< A cell's text, or a part of it, could not be read.
        Value, ///< It was read, but the row's type objects to it.
    };

    Place place = Place::Table;
    std::string cause;
    /// In the text.
    std::size_t row = 0;
    std::size_t column = 0;
    /// From the cell.
    Path path;
    /// Set for a fault of the table whose cause quotes a cell of `column`: the same without that.
    std::string unquoted = {};
};

/// A row's members as a file holds them, by column.
class RowImage
{
public:
    RowImage(const TableFile& file, ObjectRef row);

    const ValueTree& tree() const { return *m_tree; }
    /// Null for a column that has no property.
    const ValueTree* member(std::size_t column) const { return m_members[column]; }
    /// Differs, but for a chance of 2^-64, when the member's value does.
    std::uint64_t fingerprint(std::size_t column) const;

private:
    std::unique_ptr<const ValueTree> m_tree;
    std::vector<const ValueTree*> m_members;
};

/// A table, and the text that it was read from. Edits are not followed as they happen: each row is
/// known by its id, and a cell that has changed by its fingerprint.
struct TableFile
{
    const RowStore& rows() const;
    /// The row of the text that a row was read from.
    std::optional<std::size_t> sourceOf(const TableRow& row) const;
    /// The same or, for a duplicate, that of its original.
    std::optional<std::size_t> patternOf(const TableRow& row) const;
    bool isEdited(std::size_t row, std::size_t column, const RowImage& now) const;
    /// Whether the row is saved under the name that the text gave it.
    bool keepsName(std::size_t source, const TableRow& row, const std::string& sourceName) const;

    std::string text;
    TableFormat format = TableFormat::Csv;
    std::unique_ptr<SourceTable> source;
    const Type* rowType = nullptr;
    bool isTyped = false;
    /// Those of the text, and then one for each property that has none there.
    std::vector<TableColumn> columns;
    std::unordered_map<const Property*, std::size_t> columnOf;
    /// A default row.
    std::optional<RowImage> blank;

    DataTable table;
    /// For each row of the text; they ascend.
    std::vector<std::uint64_t> ids;
    /// For each column of each row of the text.
    std::vector<std::uint64_t> fingerprints;
    /// The names that were given to rows with a missing or repeated one.
    std::map<std::size_t, std::string> substitutes;
    /// The rows and columns of bad cells that are saved as their values.
    std::set<std::pair<std::size_t, std::size_t>> accepted;
    std::vector<TableFault> faults;
};

/// Is told of each row of each pass over the text. It throws Failure to cancel.
using RowTicker = FunctionRef<void()>;

// All of these throw Failure.

/// Fills in the columns, and infers the row type if there is none. It makes at most two passes.
void findColumns(TableFile& file, RowTicker tick);
/// Fills the table, in one pass.
void loadRows(TableFile& file, RowTicker tick);
/// What no edit has mended. `target` is the table's, and tells what is secret.
std::vector<Result> problemsOf(const TableFile& file, const Target& target);

/// What a cell is saved as. `source` is the row of the text, and `old` what that has in the column.
Piece savedCell(const TableFile& file, std::size_t column, const ValueTree& value,
                std::optional<std::size_t> source, const std::optional<Piece>& old,
                TableFormat format);
std::string saveTable(const TableFile& file, TableFormat format, Result& warnings);

} // namespace inspeqt::detail
