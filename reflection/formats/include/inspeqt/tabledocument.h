#pragma once

#include <inspeqt/datatable.h>
#include <inspeqt/jsonschema.h>
#include <inspeqt/loadprogress.h>

#include <cstdint>
#include <functional>

namespace inspeqt {

/// The formats in which Unreal imports and exports data tables.
enum class TableFormat {
    Csv,  ///< Cells between commas, semicolons or tabs; the first column holds the rows' names.
    Json, ///< An array of objects, each with its name in "Name".
    Tsv,  ///< As Csv, but text that is converted to it gets tabs.
};

/// The choices of TableDocument::load().
struct TableLoadOptions
{
    /// Columns match its properties whatever their case and spaces. Without one, the columns are
    /// inferred from the cells.
    const Type* rowType = nullptr;
    TableFormat format = TableFormat::Csv;
    /// Called now and then on the loading thread. Return false to cancel the load, which then
    /// fails.
    std::function<bool(const LoadProgress&)> progress = nullptr;
};

/// What a save does about values that would be others when its text is loaded, as the string "12"
/// would in CSV.
enum class ValueChanges { Refuse, Accept };

/// What TableDocument::save() gives. Each list of messages has the first hundred, and then a count.
struct SavedTable
{
    /// Empty after a failure.
    std::string text;
    /// Its warnings name each value that the text would not give back.
    Result outcome;
    /// Whether there are values that only ValueChanges::Accept lets pass.
    bool changesValues = false;
    /// They name each cell that got a `'` against formulas. Loading takes that off again.
    std::vector<std::string> notes;
};

/// A table file that is being edited. It owns a DataTable, and remembers the text: whatever was not
/// edited is saved byte for byte, unknown columns and bad cells too.
///     TableDocument document;
///     if (document.load(text, {.rowType = &typeOf<Item>()}))
///         grid.setTable(document.target());
///     save(document.toText());
class IQ_FORMATS_EXPORT TableDocument
{
public:
    /// A document with no table.
    TableDocument();
    /// Targets go on working after a move.
    TableDocument(TableDocument&& other) noexcept;
    TableDocument& operator=(TableDocument&& other) noexcept;
    ~TableDocument();

    /// Starts again with no rows. It fails, and changes nothing, if the type is no reflected struct
    /// or cannot be default-constructed.
    Result create(const Type& rowType, TableFormat format = TableFormat::Csv);
    /// Starts again with the rows of UTF-8 text. It fails, and changes nothing, only where the text
    /// is no table, as with a quote that is not closed. Otherwise its warnings are problems(100).
    /// Any thread may load a document, and then hand it to another.
    Result load(std::string text, const TableLoadOptions& options = {});

    /// The rows. They may be changed in any way, through the table or through target(), and live
    /// until the document starts again or is destroyed.
    DataTable& table();
    const DataTable& table() const;
    /// As DataTable::target().
    Target target() const;
    /// That in which it was loaded or created.
    TableFormat format() const;
    /// False where the columns were inferred.
    bool isTyped() const;

    /// What load() found wrong and no edit has mended since, each as a failure with its path, such
    /// as `["sword"].damage`, and its line. A bad cell shows its column's default, and a row whose
    /// name is missing or repeated shows a free one; both are saved as they were until edited.
    /// Past `most`, one more says how many there are in all.
    std::vector<Result> problems(std::size_t most = SIZE_MAX) const;
    /// How many problems() there are.
    std::size_t problemCount() const;
    /// Has a bad cell saved as the value that it shows. Call it when a user enters that very value,
    /// which is no change. Any other path is passed over.
    void acceptValue(std::string_view path);

    /// The schema describes the table's JSON form, whichever it has. The columns that it makes
    /// secret are masked through target(). It stays across load(). Refresh any grid afterwards.
    void setSchema(const JsonSchema& schema);
    /// What is wrong at present by the schema, each at a path of the table, as in problems().
    std::vector<Result> violations(std::size_t most = JsonSchema::usualMostProblems) const;

    /// The table in its own format. The text is empty after a failure, such as a getter that
    /// throws. The failure or the warnings go to `outcome`, or without one to standard error.
    std::string toText(Result* outcome = nullptr) const;
    /// The same in any format. It is save(), with the notes among the warnings.
    std::string toText(TableFormat format, Result* outcome = nullptr) const;
    /// Writes the table, and reads the text back. It fails where that gives other rows, and unless
    /// `changes` accepts them, other values.
    SavedTable save(TableFormat format, ValueChanges changes = ValueChanges::Refuse) const;

private:
    struct Data;
    std::unique_ptr<Data> d;
};

} // namespace inspeqt
