// Opens a text that has just been written, and compares it with the table.

#include "base/failure.h"
#include "base/names.h"
#include "base/quotedtext.h"
#include "formats/tables/jsonform.h"
#include "formats/tables/rowreader.h"
#include "formats/tables/tablesaving.h"
#include "values/text/spellednumber.h"
#include "values/text/valuetext.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

using Kind = CellSyntax::Kind;

class ReadBackCheck
{
public:
    ReadBackCheck(const TableFile& file, const WrittenTable& written)
        : m_file(file)
        , m_written(written)
        , m_losesKinds(file.format == TableFormat::Json && written.format != TableFormat::Json)
        , m_hasAmbiguousNumbers(
              !file.isTyped && written.format != TableFormat::Json
              && std::ranges::any_of(file.columns, &TableColumn::hasAmbiguousNumbers))
    {
        m_back.format = written.format;
        m_back.isTyped = file.isTyped;
        m_back.rowType = file.isTyped ? file.rowType : nullptr;
        const Result opened = tryRun([&] {
            m_back.open(written.text);
            // Else no cell has a say in how another is read.
            if (file.isTyped || m_losesKinds || m_hasAmbiguousNumbers)
                findColumns(m_back, [] {});
        });
        if (!opened)
            throw Failure(opened.kind(),
                          "the saved text could not be opened again: " + opened.cause());
        if (m_back.source->rowCount() != written.names.size()) {
            throw Failure("the saved text would open with "
                          + counted(m_back.source->rowCount(), "row", "rows"));
        }
    }

    ReadBack run()
    {
        if (m_file.isTyped)
            m_reader.emplace(m_back);
        if (m_losesKinds)
            m_saved.emplace(m_file, TableFormat::Json, m_none, m_ignored);
        if (m_losesKinds || m_hasAmbiguousNumbers)
            matchHeaders();
        // In JSON that key would hold the names. A repeated header is a problem already.
        for (std::size_t i = 0; i < m_written.headers.size(); ++i) {
            if (m_file.columns[m_written.columns[i]].header == nameMarker
                && m_written.headers[i] != nameMarker)
                m_found.changes.add({},
                                    "the header --- would come back as " + m_written.headers[i]);
        }
        const bool readsAlike = m_file.isTyped && haveSameStyles();
        std::size_t index = 0;
        forEachRow(m_file, [&](const TableRow& row) {
            m_back.source->read(index, m_row);
            if (hashOf(m_row.name.text) != m_written.names[index])
                throw Failure("the saved text would open with another name for this row");
            if (m_reader && (m_written.isRewritten[index] || !readsAlike))
                compareValues(row, *m_reader);
            if (m_saved)
                compareKinds(row, *m_saved);
            if (m_hasAmbiguousNumbers)
                compareAmbiguousNumbers(row);
            ++index;
        });
        return std::move(m_found);
    }

private:
    /// What `1,234` is read as depends on the other numbers.
    bool haveSameStyles() const
    {
        return std::ranges::all_of(m_written.columns, [&](std::size_t index) {
            const TableColumn& column = m_file.columns[index];
            return !column.property || columnBack(column).style.mark == column.style.mark;
        });
    }

    const TableColumn& columnBack(const TableColumn& column) const
    {
        return m_back.columns[m_back.columnOf.at(column.property)];
    }

    void compareValues(const TableRow& row, const RowReader& reader)
    {
        std::vector<RowFault> faults;
        const CapturedRow back(m_back, reader.read(m_row.cells, m_file.rows(), faults)->object());
        const CapturedRow now(m_file, row.object());
        const std::optional<std::size_t> source = m_file.originalSourceOf(row);
        for (const auto& [property, index] : m_file.columnOf) {
            const TableColumn& column = m_file.columns[index];
            const ValueTree* wanted = now.member(column);
            const ValueTree* found = back.member(columnBack(column));
            if (!wanted || !found || comparedText(*wanted) == comparedText(*found)
                || isPartlySaved(*wanted) || !std::ranges::binary_search(m_written.columns, index))
                continue;
            // A bad cell is saved as it was, and has no value to give back.
            const bool wasBad = source
                && (hasFault(m_file, *source, index, TableFault::Place::Text)
                    || hasFault(m_file, *source, index, TableFault::Place::Value));
            if (wasBad && !m_file.isEdited(*source, index, now))
                continue;
            m_found.misread.emplace(row.id, index);
            m_found.changes.add(m_file.pathOf(row, index),
                                excerpt(treeText(*wanted)) + " would come back as "
                                    + excerpt(treeText(*found)));
        }
    }

    /// Each column is there again, unless it has neither a header nor cells.
    void matchHeaders()
    {
        const std::vector<std::string>& found = m_back.source->headers;
        std::size_t next = 0;
        for (const std::string& header : m_written.headers) {
            const bool isThere = next < found.size()
                && (found[next] == trimmed(header)
                    || (trimmed(header).empty()
                        && found[next] == "Column " + std::to_string(m_columnsBack.size() + 2)));
            if (m_losesKinds && (!isThere || found[next] != header)) {
                m_found.changes.add({},
                                    "the key " + excerpt(header) + " would "
                                        + (isThere ? "come back as " + excerpt(found[next])
                                                   : std::string("be lost")));
            }
            m_columnsBack.push_back(isThere ? std::optional(next++) : std::nullopt);
        }
    }

    void compareAmbiguousNumbers(const TableRow& row)
    {
        for (std::size_t i = 0; i < m_columnsBack.size(); ++i) {
            const TableColumn& column = m_file.columns[i];
            const Type* content = column.property->type().elementType();
            const std::optional<std::size_t> back = m_columnsBack[i];
            if (!column.hasAmbiguousNumbers || !back || !content || !isNumber(*content)
                || m_back.columns[*back].style.mark == column.style.mark)
                continue;
            const CellSyntax* cell = cellIn(m_row.cells, *back);
            if (cell
                && isMisread(trimmed(cell->text), *content, m_back.columns[*back].style.mark)) {
                m_found.misread.emplace(row.id, i);
                m_found.changes.add(m_file.pathOf(row, i),
                                    excerpt(cell->text) + " would come back as another number");
            }
        }
    }

    /// In its own file, a cell that only becomes ambiguous keeps its text: a load will say so.
    bool isMisread(std::string_view cell, const Type& type, DecimalMark mark) const
    {
        MarkEvidence own;
        if (!own.add(cell) || (!own.hasAmbiguousPoint && !own.hasAmbiguousComma))
            return false;
        std::string plain;
        if (!tryRun([&] { plain = plainNumber(cell, mark); }))
            return m_written.format != m_file.format;
        return isSpelledWhole(plain) != isSpelledWhole(toPlainNumber(spelledNumberOps(type), cell));
    }

    /// Whether JSON that has become CSV would become the same JSON again.
    void compareKinds(const TableRow& row, SavedCells& saved)
    {
        const std::optional<std::size_t> source = m_file.originalSourceOf(row);
        m_old.cells.clear();
        if (source)
            m_file.source->read(*source, m_old);
        if (source && row.name == m_old.name.text && m_old.name.kind != Kind::Text) {
            m_found.changes.add({{PathStep::Kind::String, row.name, 0}},
                                "the name would come back as a string");
        }
        const RowCells edited = m_file.isTyped ? RowCells() : saved.of(row, m_old.cells);
        for (std::size_t i = 0; i < m_columnsBack.size(); ++i) {
            const std::size_t column = m_written.columns[i];
            const std::optional<std::size_t> back = m_columnsBack[i];
            if (!back || (m_file.isTyped && m_file.columns[column].property))
                continue;
            const CellSyntax* cell = cellIn(m_row.cells, *back);
            const CellSyntax none;
            const CellSyntax after = m_file.isTyped
                ? jsonFormOf(cell ? *cell : none)
                : jsonFormOf(cell ? *cell : none, m_back.columns[*back].property->type());
            const CellSyntax* changed = cellIn(edited, column);
            std::optional<JsonDifference> difference;
            if (const CellSyntax* before = changed ? changed : cellIn(m_old.cells, column))
                difference = differenceOf(*before, after);
            else if (source)
                difference = JsonDifference{{}, "what is absent", excerptOf(after)};
            if (!difference)
                continue;
            Path path = m_file.pathOf(row, column);
            path.insert(path.end(), difference->path.begin(), difference->path.end());
            m_found.changes.add(path,
                                difference->before + " would come back as " + difference->after);
        }
    }

    const TableFile& m_file;
    const WrittenTable& m_written;
    /// CSV does not tell the string "12" from the number.
    bool m_losesKinds;
    /// With no row type, there are numbers such as 1.200, which the other cells explain.
    bool m_hasAmbiguousNumbers;
    TableFile m_back;
    std::optional<RowReader> m_reader;
    const std::set<CellId> m_none;
    Result m_ignored;
    std::optional<SavedCells> m_saved;
    /// For each column that was written, the one that it is read as.
    std::vector<std::optional<std::size_t>> m_columnsBack;
    SourceRow m_row;
    SourceRow m_old;
    ReadBack m_found;
};

} // namespace

ReadBack readBack(const TableFile& file, const WrittenTable& written)
{
    return ReadBackCheck(file, written).run();
}

} // namespace inspeqt::detail
