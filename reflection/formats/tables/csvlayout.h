#pragma once

// Detects the delimiter, the header and the column of row names in CSV and TSV.

#include "formats/tables/tablesource.h"
#include "values/text/delimited.h"

namespace inspeqt::detail {

/// The header is looked for among this many rows that are not empty.
inline constexpr std::size_t layoutSampleRows = 60;

/// Where the table is in a text, as its first rows tell.
struct CsvLayout
{
    char delimiter = ',';
    /// Where the rows start, after a byte order mark and a line `sep=`.
    std::size_t firstOffset = 0;
    std::size_t firstLine = 1;
    /// The header's place in the text, and its line.
    std::size_t headerOffset = 0;
    std::size_t headerLine = 1;
    /// The field that holds the rows' names.
    std::size_t nameField = 0;
    /// The header is uncertain: rows of several cells above it were skipped with no sure sign.
    bool isGuess = false;
};

/// Throws Failure if there is no header. `delimiter` is used if the text shows none.
CsvLayout findLayout(std::string_view text, char delimiter, const HeaderTest& isProperty);

/// Changes the text as little as it takes for findLayout() to give `wanted` again: it quotes cells,
/// and marks a header that has nothing above the names. Throws Failure where that is not enough.
void keepLayout(std::string& text, const CsvLayout& wanted, const HeaderTest& isProperty);
[[noreturn]] void refuseEmptyText();

/// Whether a header says that its column holds the rows' names.
bool namesRows(std::string_view header);

/// Returns a field's text. Spaces round it are dropped unless they are within its quotes.
std::string_view contentOf(const Field& field, std::string& buffer);

} // namespace inspeqt::detail
