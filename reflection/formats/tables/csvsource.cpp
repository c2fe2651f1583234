#include "formats/tables/csvsource.h"

#include "base/characters.h"
#include "base/names.h"
#include "values/text/formulas.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// For a quoted cell of several lines that look like rows, how many lines it has; else 0. It is at
/// `index` in a record of `count` fields, where a row has `width`.
std::size_t swallowedLines(const Field& field, std::size_t index, std::size_t count,
                           std::size_t width, char delimiter)
{
    const std::string_view text = field.spelling;
    if (text.find_first_of("\r\n") == notFound || text.find(delimiter) == notFound
        || std::ranges::count(text, '"') > 2)
        return 0;
    std::vector<std::size_t> widths;
    for (DelimitedReader lines(text.substr(text.find('"') + 1), delimiter); lines.next();)
        widths.push_back(trimmed(lines.record()).empty() ? 0 : lines.fields().size());
    widths.front() = std::max<std::size_t>(widths.front(), 1) + index;
    widths.back() += count - index - 1;
    const bool areAllRows =
        std::ranges::all_of(widths, [&](std::size_t each) { return each == 0 || each == width; });
    // Text seldom has tabs, so there one whole row is enough. It often has a comma and a space.
    if (delimiter == '\t')
        return areAllRows || std::count(widths.begin() + 1, widths.end() - 1, width) > 0
            ? widths.size()
            : 0;
    const bool isProse = text.find(std::string{delimiter, ' '}) != notFound;
    return areAllRows && !isProse && (width > 2 || widths.size() > 2) ? widths.size() : 0;
}

} // namespace

CsvSource::CsvSource(TableText text, const CsvLayout& layout, HeaderTest isProperty)
    : SourceTable(std::move(text))
    , m_layout(layout)
    , m_isProperty(std::move(isProperty))
{
    delimiter = layout.delimiter;
    if (layout.isGuess) {
        remarks.push_back("line " + std::to_string(layout.headerLine)
                          + " is taken for the header, because the rows above it have fewer cells; "
                            "if that is wrong, start the header with ---");
    }
    const std::string_view whole = this->text();
    checkTableSize({.textBytes = whole.size()});
    DelimitedReader reader(whole.substr(layout.headerOffset), delimiter,
                           DelimitedReader::StrayQuotes::Refuse, layout.headerLine);
    std::vector<bool> isUsed;
    std::string buffer;
    std::uint64_t cells = 0;
    while (reader.next()) {
        const std::vector<Field>& fields = reader.fields();
        checkTableSize({.columns = fields.size() - 1});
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
        cells += m_records.empty() ? 0 : fields.size() - 1;
        checkTableSize({.rows = m_records.size(), .cells = cells});
        const auto begin = static_cast<std::uint32_t>(reader.record().data() - whole.data());
        m_records.push_back({begin, begin + static_cast<std::uint32_t>(reader.record().size()),
                             static_cast<std::uint32_t>(reader.line())});
    }
    if (m_records.empty())
        refuseEmptyText();
    m_records.shrink_to_fit();
    m_width = isUsed.size();
    nameColumns(isUsed);
}

std::size_t CsvSource::endOf(std::size_t index) const
{
    const std::size_t end = m_records[index].end;
    return std::min(end + (text().compare(end, 2, "\r\n") == 0 ? 2 : 1), text().size());
}

CsvRecord CsvSource::recordAt(std::size_t index) const
{
    const auto span = [&](std::size_t from, std::size_t to) {
        return std::string_view(text()).substr(from, to - from);
    };
    const Span& own = m_records[index];
    return {span(index == 0 ? 0 : endOf(index - 1), own.begin), span(own.begin, own.end),
            span(own.end, endOf(index))};
}

void CsvSource::nameColumns(const std::vector<bool>& isUsed)
{
    const std::vector<Field> names = fieldsOf(recordAt(0).text);
    std::string buffer;
    for (std::size_t i = 0; i < m_width; ++i) {
        const std::string_view name =
            unguardFormula(i < names.size() ? trimmed(names[i].text(buffer)) : "");
        if (!name.empty() || i == m_layout.nameField)
            m_namedWidth = i + 1;
        if (i == m_layout.nameField) {
            nameHeader = name;
        } else if (isUsed[i]) {
            m_fields.push_back(i);
            headers.push_back(name.empty() ? "Column " + std::to_string(i + 1) : std::string(name));
        }
    }
}

std::vector<Field> CsvSource::fieldsOf(std::string_view record) const
{
    DelimitedReader reader(record, delimiter);
    reader.reserve(std::min(m_namedWidth, record.size() + 1));
    reader.next();
    return reader.takeFields();
}

void CsvSource::read(std::size_t index, SourceRow& row) const
{
    const std::vector<Field> fields = fieldsOf(recordAt(index + 1).text);
    std::string buffer;
    const std::size_t name = m_layout.nameField;
    row.name = syntaxOfCell(name < fields.size() ? contentOf(fields[name], buffer) : "");
    row.cells.clear();
    for (std::size_t i = 0; i < m_fields.size() && m_fields[i] < fields.size(); ++i)
        row.cells.push_back({i, syntaxOfCell(contentOf(fields[m_fields[i]], buffer))});
    row.fault = faultOf(index, fields, row.cells);
}

void CsvSource::skim(std::size_t index, SourceRow& row) const
{
    const std::string_view record = recordAt(index + 1).text;
    const auto fields = static_cast<std::size_t>(std::ranges::count(record, delimiter)) + 1;
    if (m_layout.nameField != 0 || fields != m_namedWidth
        || std::ranges::any_of(record, [](char c) { return c == '#' || c == '"'; }))
        return read(index, row);
    row.name = syntaxOfCell(trimmed(record.substr(0, record.find(delimiter))));
    row.cells.clear();
    row.fault.clear();
}

std::string CsvSource::faultOf(std::size_t row, std::span<const Field> fields,
                               const RowCells& cells) const
{
    for (std::size_t i = 0; i < fields.size(); ++i) {
        if (!fields[i].isQuoted)
            continue;
        std::size_t lines = swallowedLines(fields[i], i, fields.size(), m_namedWidth, delimiter);
        if (lines == 0 && m_width > m_namedWidth)
            lines = swallowedLines(fields[i], i, fields.size(), m_width, delimiter);
        if (lines == 0)
            continue;
        std::size_t first = lineOf(row);
        for (const Field& before : fields.first(i))
            first += countLineEnds(before.spelling);
        return "lines " + std::to_string(first) + " to " + std::to_string(first + lines - 1)
            + " look like rows, but are read as one, because the quote that starts cell "
            + std::to_string(i + 1)
            + " is closed only on the last; write a quote within a cell twice, and put quotes "
              "round that cell";
    }
    std::size_t width = std::min(fields.size(), m_namedWidth);
    for (const RowCell& cell : cells) {
        if (cell.syntax.kind != CellSyntax::Kind::Empty)
            width = std::max(width, m_fields[cell.column] + 1);
    }
    if (width == m_namedWidth)
        return {};
    return "the row has " + counted(width, "cell", "cells") + ", but the header has "
        + std::to_string(m_namedWidth)
        + (width > m_namedWidth ? "; a cell that holds the delimiter needs quotes" : "");
}

std::shared_ptr<SourceTable> readCsvTable(TableText text, char delimiter,
                                          const HeaderTest& isProperty)
{
    const CsvLayout layout = findLayout(*text, delimiter, isProperty);
    return std::make_shared<CsvSource>(std::move(text), layout, isProperty);
}

std::shared_ptr<SourceTable> emptyCsvTable(const std::string& nameHeader, char delimiter,
                                           const HeaderTest& isProperty)
{
    auto source = std::make_shared<CsvSource>(std::make_shared<const std::string>("---\n"),
                                              CsvLayout{.delimiter = delimiter}, isProperty);
    source->nameHeader = nameHeader;
    return source;
}

} // namespace inspeqt::detail
