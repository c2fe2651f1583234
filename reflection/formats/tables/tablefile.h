#pragma once

// The state of a TableDocument: its rows, the text they came from, and the faults found in it.

#include "datatable/rowstore.h"
#include "formats/tables/tablesource.h"
#include "values/text/cellreader.h"

#include <inspeqt/tabledocument.h>

#include <deque>
#include <set>

namespace inspeqt::detail {

struct TableFile;

struct TableColumn
{
    std::string header;
    /// Null for a column that is not read, but only saved back.
    const Property* property = nullptr;
    /// Its place among the columns that have a property.
    std::size_t ordinal = 0;
    CellStyle style;
    /// The mark that new numbers get.
    DecimalMark mark = DecimalMark::Point;
    /// It has numbers such as `1,200` for twelve hundred.
    bool hasGroups = false;
    /// It has numbers such as `1,200` or `1.200`, whose value depends on the decimal mark.
    bool hasAmbiguousNumbers = false;
    /// With no row type: one of its cells is a list that is not empty.
    bool hasElements = false;
    /// Its first cell with any text.
    std::string sample;
};

/// Something that loading found wrong. It is small, because every row may have one.
struct TableFault
{
    enum class Place : std::uint8_t {
        Row,
        Name,
        Text,  ///< A cell's text, or a value in it, could not be read.
        Value, ///< It was read, but the row's type objects to it.
    };

    Place place = Place::Row;
    /// Both count in the text, not in the table.
    std::uint32_t row = 0;
    std::uint32_t column = 0;
    /// An index in `TableFile::causes`. For a name, the row that has it first, or else its own.
    std::uint32_t cause = 0;
};

/// Something that is wrong in the table as a whole.
struct TableRemark
{
    std::string cause;
    /// If the cause quotes a cell of `column`, this is a wording that does not, for secrets.
    std::string unquoted = {};
    std::size_t column = 0;
};

/// The members of a row of a compiled type, as a file holds them.
class CapturedRow
{
public:
    CapturedRow(const TableFile& file, ObjectRef row);

    const ValueTree& tree() const { return *m_tree; }
    /// Null for a column that has no property.
    const ValueTree* member(const TableColumn& column) const;
    /// Differs, but for a chance of 2^-64, when the member's value does.
    std::uint64_t fingerprint(const TableColumn& column) const;

private:
    std::unique_ptr<const ValueTree> m_tree;
    std::vector<const ValueTree*> m_members;
};

/// A table, and the text that it was read from. Edits are not followed as they happen. Each row is
/// known by its id. With a row type a cell that has changed is known by its fingerprint; without
/// one, each row is a TextRow.
struct TableFile
{
    const RowStore& rows() const;
    /// Reads the text as far as its rows and headers. Throws Failure.
    void open(TableText text, const std::function<void(std::size_t)>& progress = nullptr);
    HeaderTest headerTest() const;
    /// Fills in the `sample` of each column that has none yet from a row's cells.
    void takeSamples(const RowCells& cells);
    /// Renames each header that repeats an earlier one or is `reserved`: a second "Cost" in the
    /// fourth column, counting that of the names, becomes "Cost_4".
    void renameRepeats(std::vector<std::string>& headers, std::string_view reserved) const;

    /// Returns the index in the text of the row that `row` was read from; empty for a new one.
    std::optional<std::size_t> sourceOf(const TableRow& row) const;
    /// The same, but a duplicate gives the index of its original.
    std::optional<std::size_t> originalSourceOf(const TableRow& row) const;
    bool isEdited(std::size_t row, std::size_t column, const CapturedRow& now) const;
    /// The same with no row type.
    bool isEdited(std::size_t row, std::size_t column, ObjectRef now) const;
    /// Whether the row is saved under the name that the text gave it.
    bool keepsName(std::size_t source, const TableRow& row, const std::string& sourceName) const;
    /// Returns a cell's path from the table.
    Path pathOf(const TableRow& row, std::size_t column) const;

    TableFormat format = TableFormat::Csv;
    std::shared_ptr<const SourceTable> source;
    const Type* rowType = nullptr;
    bool isTyped = false;
    /// The columns of the text, and then one for each property that has none there.
    std::vector<TableColumn> columns;
    std::unordered_map<const Property*, std::size_t> columnOf;
    /// With a row type, a default row.
    std::optional<CapturedRow> defaults;

    DataTable table;
    /// The id of the text's first row. The others have the ids that follow.
    std::uint64_t firstId = 0;
    /// With a row type, one for each property of each row of the text.
    std::vector<std::uint64_t> fingerprints;
    /// The rows with a missing or repeated name, in order, and the hash of the name they were
    /// given.
    std::vector<std::pair<std::uint32_t, std::uint64_t>> substituteNames;
    /// The rows and columns of bad cells that are saved as their values.
    std::set<std::pair<std::size_t, std::size_t>> accepted;

    std::vector<TableRemark> remarks;
    /// In the order of their rows.
    std::deque<TableFault> faults;
    std::deque<CellFault> causes;
};

/// A list that keeps its first `most` messages, and counts them all.
struct CappedMessages
{
    static constexpr std::size_t usualMost = 100;

    /// `make` is called only if the message is kept.
    void add(FunctionRef<Result()> make);
    void add(const Path& path, const std::string& cause);
    /// Returns the kept messages and, if some were left out, "there are 250 `what` in all".
    std::vector<Result> withCount(std::string_view what) const;

    std::size_t most = usualMost;
    std::vector<Result> first = {};
    std::size_t count = 0;
};

/// FNV-1a; std::hash may have only 32 bits.
std::uint64_t hashOf(std::string_view text);

/// Is called for each row of each pass over the text. It throws Failure to cancel.
using RowTicker = FunctionRef<void()>;

// All of these throw Failure.

/// Fills in the columns, and infers the row type if there is none. It makes at most two passes.
void findColumns(TableFile& file, RowTicker tick);
/// Fills the table, in one pass.
void loadRows(TableFile& file, RowTicker tick);
/// Returns the faults that no edit has mended. `target` is the table's, and tells what is secret.
CappedMessages problemsOf(const TableFile& file, const Target& target, std::size_t most);

/// Returns the syntax to save for a cell. `source` is the row's index in the text, and `old` the
/// cell that the text has there.
CellSyntax savedCell(const TableFile& file, std::size_t column, const ValueTree& value,
                     std::optional<std::size_t> source, const CellSyntax* old, TableFormat format);

/// A cell's value text, in which a document's string "12" differs from its number 12.
std::string comparedText(const ValueTree& cell);

} // namespace inspeqt::detail
