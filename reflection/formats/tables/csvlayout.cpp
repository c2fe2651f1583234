#include "formats/tables/csvlayout.h"

#include "base/characters.h"
#include "base/names.h"
#include "base/quotedtext.h"
#include "values/text/cellreader.h"

#include <algorithm>
#include <map>

namespace inspeqt::detail {
namespace {

constexpr std::string_view usualDelimiters = ",;\t";
/// The header is looked for within this many bytes.
constexpr std::size_t sampleBytes = std::size_t{8} << 20;

struct SampleRow
{
    /// The cells that are not empty, apart from the first, which a header may leave so.
    std::size_t filled() const
    {
        return static_cast<std::size_t>(std::count_if(
            cells.begin() + 1, cells.end(), [](const std::string& cell) { return !cell.empty(); }));
    }
    bool isFull() const { return filled() + 1 == cells.size(); }
    bool hasNumbers() const
    {
        return std::ranges::any_of(
            cells, [](const std::string& cell) { return MarkEvidence().add(cell); });
    }

    std::vector<std::string> cells;
    std::size_t offset = 0;
    std::size_t line = 0;
    bool followsEmptyRow = false;
    /// The usual delimiters that it has in cells with no quotes.
    std::string bareMarks = {};
};

using Sample = std::vector<SampleRow>;

Sample sampleOf(std::string_view text, const CsvLayout& start, char delimiter)
{
    Sample rows;
    std::string buffer;
    bool followsEmptyRow = false;
    DelimitedReader reader(text.substr(start.firstOffset), delimiter,
                           DelimitedReader::StrayQuotes::Keep, start.firstLine);
    while (rows.size() < layoutSampleRows && reader.next()) {
        SampleRow row{{},
                      static_cast<std::size_t>(reader.record().data() - text.data()),
                      reader.line(),
                      followsEmptyRow};
        for (const Field& field : reader.fields()) {
            row.cells.emplace_back(trimmed(field.text(buffer)));
            for (const char mark : usualDelimiters) {
                if (!field.isQuoted && field.spelling.find(mark) != std::string_view::npos)
                    row.bareMarks += mark;
            }
        }
        followsEmptyRow = row.filled() == 0 && row.cells[0].empty();
        if (!followsEmptyRow)
            rows.push_back(std::move(row));
    }
    return rows;
}

/// The most frequent number of cells above one, and how many rows have it.
std::pair<std::size_t, std::size_t> usualWidth(const Sample& rows)
{
    std::map<std::size_t, std::size_t> counts;
    for (const SampleRow& row : rows)
        counts[row.cells.size()] += row.cells.size() > 1 ? 1 : 0;
    std::pair<std::size_t, std::size_t> usual{1, 0};
    for (const auto& [width, count] : counts) {
        if (count > usual.second)
            usual = {width, count};
    }
    return usual;
}

/// How well a delimiter splits the rows; 0 if it does not.
double fitness(const Sample& rows)
{
    double splitRows = 0;
    bool hasHeader = false;
    for (const SampleRow& row : rows) {
        splitRows += row.cells.size() > 1 ? 1 : 0;
        hasHeader = hasHeader || (row.cells.size() > 1 && namesRows(row.cells[0]));
    }
    if (splitRows == 0)
        return 0;
    const auto even = static_cast<double>(usualWidth(rows).second);
    return (splitRows + even) / static_cast<double>(rows.size()) + (hasHeader ? 2 : 0);
}

bool hasBare(const Sample& rows, char mark)
{
    return std::ranges::any_of(
        rows, [&](const SampleRow& row) { return row.bareMarks.find(mark) != std::string::npos; });
}

/// The delimiter that splits the rows best; `fallback` if none splits them.
char findDelimiter(std::string_view text, const CsvLayout& start, char fallback)
{
    std::map<char, Sample> samples;
    for (const char mark : usualDelimiters)
        samples[mark] = sampleOf(text, start, mark);
    const auto isOnlyInQuotes = [&](char mark) {
        return std::ranges::any_of(samples, [&](const auto& other) {
            return other.first != mark && fitness(other.second) > 0 && !hasBare(other.second, mark)
                && hasBare(samples[mark], other.first);
        });
    };
    char best = fallback;
    double most = 0;
    // Commas are often within cells, as in 1,5, so they lose a tie.
    for (const char mark : usualDelimiters) {
        if (const double own = fitness(samples[mark]);
            own > 0 && own >= most && !isOnlyInQuotes(mark)) {
            best = mark;
            most = own;
        }
    }
    return best;
}

/// Passes a byte order mark, and the line `sep=;` by which Excel is told the delimiter.
std::optional<char> skipPreamble(std::string_view text, CsvLayout& layout)
{
    layout.firstOffset = text.size() - withoutByteOrderMark(text).size();
    DelimitedReader reader(text.substr(layout.firstOffset), '\0');
    std::string buffer;
    const std::string_view line = reader.next() ? reader.fields()[0].text(buffer) : "";
    if (reader.fields().size() > 1)
        throwInvalidText("line 1 has NUL bytes, so the text is not UTF-8; it may be UTF-16");
    if (line.size() < 5 || !equalsIgnoringCase(line.substr(0, 4), "sep=")
        || line.find_first_not_of(line[4], 4) != std::string_view::npos || line[4] == '"')
        return std::nullopt;
    layout.firstOffset += reader.record().size() + reader.lineEnd().size();
    layout.firstLine = 2;
    return line[4];
}

/// The row that starts with Unreal's marker, unless that is just a line drawn across the table.
std::optional<std::size_t> headerByMarker(const Sample& rows)
{
    const auto marked =
        std::ranges::find_if(rows, [](const SampleRow& row) { return row.cells[0] == nameMarker; });
    if (marked == rows.end() || marked->filled() == 0 || marked->cells[1] == nameMarker)
        return std::nullopt;
    const auto isOfTable = [&](const SampleRow& row) {
        return row.isFull() && row.cells.size() == marked->cells.size();
    };
    if (!marked->followsEmptyRow && std::any_of(rows.begin(), marked, isOfTable))
        return std::nullopt;
    return static_cast<std::size_t>(marked - rows.begin());
}

/// The first row that names the most properties; none if no row names any.
std::optional<std::size_t> headerByProperties(const Sample& rows, const HeaderTest& isProperty)
{
    std::optional<std::size_t> best;
    std::ptrdiff_t most = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::vector<std::string>& cells = rows[i].cells;
        const std::ptrdiff_t count = std::count_if(cells.begin() + 1, cells.end(), isProperty);
        if (count > most && (best || !rows[i].hasNumbers())) {
            most = count;
            best = i;
        }
    }
    return best;
}

/// Whether the row is a title, a note or a row of groups above `header`, by how little it has.
bool isAbove(const SampleRow& row, const SampleRow& header, std::size_t width)
{
    if (row.filled() == 0)
        return header.filled() > 0 && !(namesRows(row.cells[0]) && header.hasNumbers());
    const bool isNamed = namesRows(header.cells[0]);
    if (header.hasNumbers() || namesRows(row.cells[0]))
        return false;
    if (row.isFull() && row.cells.size() == width)
        return isNamed && header.followsEmptyRow;
    return 2 * row.filled() <= header.filled()
        || (row.filled() < header.filled() && (isNamed || header.followsEmptyRow));
}

std::size_t headerByShape(const Sample& rows)
{
    const std::size_t width = usualWidth(rows).first;
    std::size_t header = 0;
    for (std::size_t i = 1; i < rows.size(); ++i) {
        const auto end = rows.begin() + static_cast<std::ptrdiff_t>(i);
        if (std::all_of(rows.begin(), end,
                        [&](const SampleRow& row) { return isAbove(row, rows[i], width); }))
            header = i;
    }
    return header;
}

std::size_t findNameField(std::span<const SampleRow> table, const HeaderTest& isProperty)
{
    const std::vector<std::string>& header = table.front().cells;
    // A table that starts in a sheet's second column has an empty first one.
    std::size_t first = 0;
    const auto isUnused = [&](const SampleRow& row) {
        return first >= row.cells.size() || row.cells[first].empty();
    };
    while (table.size() > 1 && first + 1 < header.size() && std::ranges::all_of(table, isUnused))
        ++first;
    if (namesRows(header[first]))
        return first;
    for (std::size_t i = first; i < header.size(); ++i) {
        const bool isSpare = isProperty && isProperty(header[first]) && !isProperty(header[i]);
        if (header[i] == nameMarker || (isSpare && namesRows(header[i])))
            return i;
    }
    return first;
}

} // namespace

bool namesRows(std::string_view header)
{
    const std::string folded = foldedName(header);
    return header == nameMarker || folded == "name" || folded == "rowname";
}

void refuseEmptyText()
{
    throwInvalidText("the text is empty; a table starts with a row of column names");
}

CsvLayout findLayout(std::string_view text, char delimiter, const HeaderTest& isProperty)
{
    text = text.substr(0, sampleBytes);
    CsvLayout layout;
    const std::optional<char> declared = skipPreamble(text, layout);
    layout.delimiter = declared ? *declared : findDelimiter(text, layout, delimiter);
    const Sample rows = sampleOf(text, layout, layout.delimiter);
    if (rows.empty())
        refuseEmptyText();

    std::optional<std::size_t> header = headerByMarker(rows);
    if (!header && isProperty)
        header = headerByProperties(rows, isProperty);
    if (!header) {
        header = headerByShape(rows);
        layout.isGuess = *header > 0 && rows[*header - 1].filled() > 0
            && !rows[*header].followsEmptyRow && !namesRows(rows[*header].cells[0]);
    }
    layout.headerOffset = rows[*header].offset;
    layout.headerLine = rows[*header].line;
    layout.nameField = findNameField(std::span(rows).subspan(*header), isProperty);
    return layout;
}

std::string_view contentOf(const Field& field, std::string& buffer)
{
    return field.isQuoted ? field.text(buffer) : trimmed(field.spelling);
}

} // namespace inspeqt::detail
