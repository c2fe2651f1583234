// Writes CSV and TSV, copying each cell that has not changed from the old text.

#include "formats/tables/csvsource.h"
#include "values/text/formulas.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

std::string guardedInFile(const std::string& text)
{
    return isGuardedInFile(text) ? guardFormula(text) : text;
}

} // namespace

class CsvWriter final : public TableWriter
{
public:
    CsvWriter(const CsvSource& source, std::span<const std::string> addedHeaders)
        : m_source(source)
        , m_nameField(source.m_layout.nameField)
        , m_fields(source.m_fields)
    {
        const CsvRecord header = source.recordAt(0);
        m_lineEnd = header.lineEnd.empty() ? "\n" : header.lineEnd;
        m_text.reserve(source.text().size() + source.text().size() / 16);
        Cells cells;
        // Only an empty source has a header that its text does not.
        if (header.text == nameMarker && source.nameHeader != nameMarker
            && (!source.nameHeader.empty() || !addedHeaders.empty()))
            cells.emplace_back(guardedInFile(source.nameHeader));
        for (const std::string& added : addedHeaders) {
            m_fields.push_back(source.m_width + m_fields.size() - source.m_fields.size());
            cells.resize(m_fields.back() + 1);
            cells.back() = guardedInFile(added);
        }
        write(header, cells);
        if (source.rowCount() > 0)
            followQuotesOf(source.fieldsOf(source.recordAt(1).text));
    }

    void add(const RowEdit& row) override
    {
        Cells cells;
        const auto set = [&](std::size_t field, std::string text) {
            cells.resize(std::max(cells.size(), field + 1));
            cells[field] = std::move(text);
        };
        if (!row.source)
            cells.resize(std::max(m_source.m_width, m_fields.empty() ? 0 : m_fields.back() + 1));
        if (row.name)
            set(m_nameField, guardedInFile(*row.name));
        for (const auto& [column, syntax] : row.cells)
            set(m_fields[column],
                syntax.kind == CellSyntax::Kind::Text ? guardedInFile(syntax.text)
                                                      : cellOfSyntax(syntax));
        m_text += m_pendingEnd;
        CsvRecord record = row.source ? m_source.recordAt(*row.source + 1) : CsvRecord();
        if (row.isCopy)
            record.lead = {};
        write(record, cells);
        checkTableSize({.textBytes = m_text.size()});
    }

    std::string finish() override
    {
        // A text that had no line end after its last row gets none.
        const std::size_t last = m_source.rowCount();
        if (!m_source.recordAt(last).lineEnd.empty()) {
            const std::string_view tail =
                std::string_view(m_source.text()).substr(m_source.endOf(last));
            m_text.append(m_pendingEnd).append(tail);
        }
        keepLayout(m_text, m_source.m_layout, m_source.m_isProperty);
        return std::move(m_text);
    }

private:
    /// By field; those that are not set stay as they are.
    using Cells = std::vector<std::optional<std::string>>;

    /// Unreal quotes every cell but the name. New cells follow the first row in that.
    void followQuotesOf(const std::vector<Field>& first)
    {
        std::string buffer;
        for (std::size_t i = 0; i < first.size(); ++i) {
            std::string plain;
            appendField(plain, first[i].text(buffer), m_source.delimiter);
            if (first[i].isQuoted && !plain.starts_with('"'))
                (i == m_nameField ? m_quotesNames : m_quotesCells) = true;
        }
    }

    void write(const CsvRecord& record, const Cells& cells)
    {
        m_text += record.lead;
        m_pendingEnd = record.lineEnd.empty() ? m_lineEnd : record.lineEnd;
        if (cells.empty()) {
            m_text += record.text;
            return;
        }
        const std::vector<Field> old = m_source.fieldsOf(record.text);
        for (std::size_t i = 0; i < std::max(old.size(), cells.size()); ++i) {
            if (i > 0)
                m_text += m_source.delimiter;
            const bool isQuoted = i == m_nameField ? m_quotesNames : m_quotesCells;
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
    std::size_t m_nameField;
    std::vector<std::size_t> m_fields;
    std::string_view m_lineEnd;
    bool m_quotesNames = false;
    bool m_quotesCells = false;
    std::string m_text;
    /// The last record's line end.
    std::string_view m_pendingEnd;
};

std::unique_ptr<TableWriter> CsvSource::rewriter(std::span<const std::string> addedHeaders) const
{
    return std::make_unique<CsvWriter>(*this, addedHeaders);
}

} // namespace inspeqt::detail
