#include "values/text/delimited.h"

#include "base/characters.h"
#include "base/failure.h"
#include "base/quotedtext.h"
#include "values/text/formulas.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

constexpr std::size_t mostFields = 1'000'000;

/// The quote that closes the one at `open`; npos if there is none.
std::size_t closingQuote(std::string_view text, std::size_t open)
{
    std::size_t at = text.find('"', open + 1);
    while (at != notFound && at + 1 < text.size() && text[at + 1] == '"')
        at = text.find('"', at + 2);
    return at;
}

} // namespace

std::string_view Field::text(std::string& buffer) const
{
    if (!isQuoted)
        return spelling;
    const std::size_t start = spelling.find('"') + 1;
    const std::string_view inner = spelling.substr(start, spelling.rfind('"') - start);
    if (inner.find('"') == notFound)
        return inner;
    buffer.clear();
    for (std::size_t i = 0; i < inner.size(); i += inner[i] == '"' ? 2 : 1)
        buffer += inner[i];
    return buffer;
}

std::string Field::text() const
{
    std::string buffer;
    return std::string(text(buffer));
}

DelimitedReader::DelimitedReader(std::string_view text, char delimiter, StrayQuotes strayQuotes,
                                 std::size_t line)
    : m_text(text)
    , m_delimiter(delimiter)
    , m_strayQuotes(strayQuotes)
    , m_nextLine(line)
{
}

bool DelimitedReader::next()
{
    if (m_at >= m_text.size())
        return false;
    const std::size_t start = m_at;
    m_line = m_nextLine;
    m_fields.clear();
    m_fields.push_back(readField());
    while (m_at < m_text.size() && m_text[m_at] == m_delimiter) {
        if (m_fields.size() > mostFields && m_strayQuotes == StrayQuotes::Refuse)
            throw Failure(ResultKind::TooLarge,
                          "line " + std::to_string(m_line) + " has more than a million cells");
        ++m_at;
        m_fields.push_back(readField());
    }
    m_record = m_text.substr(start, m_at - start);
    m_lineEnd = m_text.substr(m_at, m_text.substr(m_at).starts_with("\r\n") ? 2 : 1);
    m_at += m_lineEnd.size();
    ++m_nextLine;
    return true;
}

std::size_t DelimitedReader::endOfBare(std::size_t at) const
{
    const char* const text = m_text.data();
    const std::size_t size = m_text.size();
    while (at < size && text[at] != m_delimiter && text[at] != '\n' && text[at] != '\r')
        ++at;
    return at;
}

Field DelimitedReader::readField()
{
    const std::size_t start = m_at;
    const std::size_t open = m_text.find_first_not_of(' ', start);
    const bool opens = open != notFound && m_text[open] == '"';
    const std::size_t close = opens ? closingQuote(m_text, open) : notFound;
    if (close != notFound) {
        const std::size_t end = std::min(m_text.find_first_not_of(' ', close + 1), m_text.size());
        if (endOfBare(end) == end) {
            m_at = end;
            const std::string_view spelling = m_text.substr(start, end - start);
            m_nextLine += countLineEnds(spelling);
            return {spelling, true};
        }
    }
    m_at = endOfBare(start);
    const std::string_view spelling = m_text.substr(start, m_at - start);
    if (opens && m_strayQuotes == StrayQuotes::Refuse
        && std::ranges::count(spelling, '"') % 2 != 0) {
        throwInvalidText(
            "line " + std::to_string(m_nextLine) + ", column " + std::to_string(m_fields.size() + 1)
            + ": the quote before " + excerpt(m_text.substr(open + 1, m_at - open - 1))
            + " is not closed at the end of its cell; a quote within a cell is written "
              "twice");
    }
    return {spelling, false};
}

CellBlock splitDelimited(std::string_view text, char delimiter)
{
    CellBlock rows;
    for (DelimitedReader reader(text, delimiter); reader.next();) {
        std::vector<std::string>& cells = rows.emplace_back();
        for (const Field& field : reader.fields())
            cells.push_back(field.text());
    }
    return rows;
}

std::string joinDelimited(const CellBlock& rows, char delimiter)
{
    std::string text;
    for (const std::vector<std::string>& cells : rows) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (i > 0)
                text += delimiter;
            appendField(text, cells[i], delimiter);
        }
        text += '\n';
    }
    return text;
}

void appendField(std::string& out, std::string_view cell, char delimiter, Quoting quoting)
{
    const auto isBlank = [](char c) { return c == ' ' || c == '\t'; };
    const char special[] = {delimiter, '"', '\n', '\r'};
    if (quoting == Quoting::WhereNeeded
        && cell.find_first_of(special, 0, sizeof special) == notFound && !hidesFormula(cell)
        && (cell.empty() || (!isBlank(cell.front()) && !isBlank(cell.back())))) {
        out += cell;
        return;
    }
    out += '"';
    for (const char c : cell)
        out.append(c == '"' ? 2 : 1, c);
    out += '"';
}

} // namespace inspeqt::detail
