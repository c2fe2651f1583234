#include "formats/tables/csvlayout.h"
#include "types/names.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// Spans of the text.
struct CsvRecord
{
    /// The empty rows before it.
    std::string_view lead;
    std::string_view text;
    std::string_view lineEnd;
    std::size_t line = 0;
};

class CsvSource final : public SourceTable
{
public:
    CsvSource(std::string_view text, const CsvLayout& layout, HeaderTest isProperty);

    std::size_t rowCount() const override { return m_rows.size(); }
    void read(std::size_t index, SourceRow& row) const override;
    std::size_t lineOf(std::size_t row) const override { return m_rows[row].line; }
    std::unique_ptr<TableWriter> rewriter(std::span<const std::string> addedHeaders) const override;
    std::string misreadingOf(std::string_view rewritten) const override;

private:
    friend class CsvWriter;
    std::vector<Field> fieldsOf(const CsvRecord& record) const;
    void nameColumns(const std::vector<bool>& isUsed);

    /// Its lead is all that stands above it.
    CsvRecord m_header;
    std::vector<CsvRecord> m_rows;
    /// The empty rows after the last.
    std::string_view m_tail;
    std::size_t m_nameField;
    HeaderTest m_isProperty;
    /// Each column's field.
    std::vector<std::size_t> m_fields;
    /// The fields up to the header's last name, and up to the end of the longest row.
    std::size_t m_namedWidth = 0;
    std::size_t m_width = 0;
};

class CsvWriter final : public TableWriter
{
public:
    CsvWriter(const CsvSource& source, std::span<const std::string> addedHeaders)
        : m_source(source)
        , m_fields(source.m_fields)
        , m_lineEnd(source.m_header.lineEnd.empty() ? "\n" : source.m_header.lineEnd)
    {
        Cells cells;
        for (const std::string& header : addedHeaders) {
            m_fields.push_back(source.m_width + m_fields.size() - source.m_fields.size());
            cells.resize(m_fields.back() + 1);
            cells.back() = guardFormula(header);
        }
        write(source.m_header, cells);

        // Unreal quotes every cell but the name. New cells follow the first row in that.
        const std::vector<Field> first =
            source.m_rows.empty() ? std::vector<Field>() : source.fieldsOf(source.m_rows.front());
        std::string buffer;
        for (std::size_t i = 0; i < first.size(); ++i) {
            std::string plain;
            appendField(plain, first[i].text(buffer), source.delimiter);
            if (first[i].isQuoted && !plain.starts_with('"'))
                (i == source.m_nameField ? m_quotesNames : m_quotesCells) = true;
        }
    }

    void add(const RowEdit& row) override
    {
        Cells cells;
        const auto set = [&](std::size_t field, std::string text) {
            cells.resize(std::max(cells.size(), field + 1));
            cells[field] = std::move(text);
        };
        if (!row.source)
            cells.resize(m_source.m_width);
        if (row.name)
            set(m_source.m_nameField, guardFormula(*row.name));
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            if (row.cells[i])
                set(m_fields[i], cellOfPiece(*row.cells[i]));
        }
        if (!row.source && !m_fields.empty())
            cells.resize(std::max(cells.size(), m_fields.back() + 1));
        m_text += m_pendingEnd;
        CsvRecord record = row.source ? m_source.m_rows[*row.source] : CsvRecord();
        if (row.isCopy)
            record.lead = {};
        write(record, cells);
    }

    std::string finish() override
    {
        const CsvRecord& last =
            m_source.m_rows.empty() ? m_source.m_header : m_source.m_rows.back();
        if (!last.lineEnd.empty())
            m_text.append(m_pendingEnd).append(m_source.m_tail);
        return std::move(m_text);
    }

private:
    /// By field; those that are not set stay as they are.
    using Cells = std::vector<std::optional<std::string>>;

    void write(const CsvRecord& record, const Cells& cells)
    {
        m_text += record.lead;
        m_pendingEnd = record.lineEnd.empty() ? m_lineEnd : record.lineEnd;
        if (cells.empty()) {
            m_text += record.text;
            return;
        }
        const std::vector<Field> old = m_source.fieldsOf(record);
        for (std::size_t i = 0; i < std::max(old.size(), cells.size()); ++i) {
            if (i > 0)
                m_text += m_source.delimiter;
            const bool isQuoted = i == m_source.m_nameField ? m_quotesNames : m_quotesCells;
            if (i < cells.size() && cells[i]) {
                // In a table of one column, a comma, a semicolon or a tab would pass for a
                // delimiter.
                const bool needsQuotes = (i < old.size() ? old[i].isQuoted : isQuoted)
                    || (m_fields.empty() && cells[i]->find_first_of(",;\t") != std::string::npos);
                appendField(m_text, *cells[i], m_source.delimiter,
                            needsQuotes ? Quoting::Always : Quoting::WhereNeeded);
            } else if (i < old.size()) {
                m_text += old[i].spelling;
            }
        }
    }

    const CsvSource& m_source;
    std::vector<std::size_t> m_fields;
    std::string_view m_lineEnd;
    bool m_quotesNames = false;
    bool m_quotesCells = false;
    std::string m_text;
    /// The last record's line end. A text that had none at its end gets none.
    std::string_view m_pendingEnd;
};

CsvSource::CsvSource(std::string_view text, const CsvLayout& layout, HeaderTest isProperty)
    : m_nameField(layout.nameField)
    , m_isProperty(std::move(isProperty))
{
    delimiter = layout.delimiter;
    if (layout.isGuess) {
        remarks.push_back("line " + std::to_string(layout.headerLine)
                          + " is taken for the header, because the rows above it have fewer cells; "
                            "if that is wrong, start the header with ---");
    }
    DelimitedReader reader(text.substr(layout.headerOffset), delimiter,
                           DelimitedReader::StrayQuotes::Refuse, layout.headerLine);
    std::vector<bool> isUsed;
    std::string buffer;
    std::size_t done = 0;
    while (reader.next()) {
        const std::vector<Field>& fields = reader.fields();
        checkTableSize(0, fields.size() - 1);
        isUsed.resize(std::max(isUsed.size(), fields.size()));
        bool isEmpty = true;
        for (std::size_t i = 0; i < fields.size(); ++i) {
            if ((isEmpty || !isUsed[i]) && !trimmed(fields[i].text(buffer)).empty()) {
                isUsed[i] = true;
                isEmpty = false;
            }
        }
        if (isEmpty)
            continue;
        const auto start = static_cast<std::size_t>(reader.record().data() - text.data());
        CsvRecord& record = m_header.line == 0 ? m_header : m_rows.emplace_back();
        record = {text.substr(done, start - done), reader.record(), reader.lineEnd(),
                  reader.line()};
        done = start + reader.record().size() + reader.lineEnd().size();
    }
    m_tail = text.substr(done);
    m_width = isUsed.size();
    nameColumns(isUsed);
}

void CsvSource::nameColumns(const std::vector<bool>& isUsed)
{
    const std::vector<Field> names = fieldsOf(m_header);
    std::string buffer;
    for (std::size_t i = 0; i < m_width; ++i) {
        const std::string_view name = i < names.size() ? trimmed(names[i].text(buffer)) : "";
        if (!name.empty() || i == m_nameField)
            m_namedWidth = i + 1;
        if (i == m_nameField && !namesRows(name))
            nameHeader = name;
        if (i == m_nameField || !isUsed[i])
            continue;
        m_fields.push_back(i);
        headers.push_back(name.empty() ? "Column " + std::to_string(i + 1)
                                       : std::string(unguardFormula(name)));
    }
}

std::vector<Field> CsvSource::fieldsOf(const CsvRecord& record) const
{
    DelimitedReader reader(record.text, delimiter, DelimitedReader::StrayQuotes::Keep);
    reader.reserve(m_namedWidth);
    reader.next();
    return reader.takeFields();
}

void CsvSource::read(std::size_t index, SourceRow& row) const
{
    const std::vector<Field> fields = fieldsOf(m_rows[index]);
    std::string buffer;
    row.name =
        m_nameField < fields.size() ? unguardFormula(contentOf(fields[m_nameField], buffer)) : "";
    row.cells.resize(m_fields.size());
    std::size_t width = std::min(fields.size(), m_namedWidth);
    for (std::size_t i = 0; i < m_fields.size(); ++i) {
        std::optional<Piece>& cell = row.cells[i];
        if (m_fields[i] < fields.size())
            cell = pieceOfCell(contentOf(fields[m_fields[i]], buffer));
        else
            cell.reset();
        if (cell && cell->kind != Piece::Kind::Empty)
            width = std::max(width, m_fields[i] + 1);
    }
    row.fault.clear();
    if (width != m_namedWidth) {
        row.fault = "the row has " + counted(width, "cell", "cells") + ", but the header has "
            + std::to_string(m_namedWidth)
            + (width > m_namedWidth ? "; a cell that holds the delimiter needs quotes" : "");
    }
}

std::unique_ptr<TableWriter> CsvSource::rewriter(std::span<const std::string> addedHeaders) const
{
    return std::make_unique<CsvWriter>(*this, addedHeaders);
}

/// The layout is told from the first rows, so edits to those can suggest another.
std::string CsvSource::misreadingOf(std::string_view rewritten) const
{
    const CsvLayout layout = findLayout(rewritten, delimiter, m_isProperty);
    const auto wouldOpenWith = [](const std::string& what) {
        return "with these rows, the file would open with " + what;
    };
    if (layout.delimiter != delimiter)
        return wouldOpenWith("another delimiter; give it the first line sep=") + delimiter;
    const std::string advice =
        "; on line " + std::to_string(m_header.line) + ", write --- above the rows' names";
    if (layout.headerLine != m_header.line)
        return wouldOpenWith("line " + std::to_string(layout.headerLine)) + " as its header"
            + advice;
    if (layout.nameField != m_nameField)
        return wouldOpenWith("names from column " + std::to_string(layout.nameField + 1)) + advice;
    return {};
}

} // namespace

std::unique_ptr<SourceTable> readCsvTable(std::string_view text, char delimiter,
                                          const HeaderTest& isProperty)
{
    return std::make_unique<CsvSource>(text, findLayout(text, delimiter, isProperty), isProperty);
}

} // namespace inspeqt::detail
