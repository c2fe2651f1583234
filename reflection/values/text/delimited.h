#pragma once

// Text with a line for each row and a delimiter between cells, as spreadsheets give and take it.

#include <inspeqt/detail/export.h>

#include <string>
#include <string_view>
#include <vector>

namespace inspeqt::detail {

/// One cell, as a span of the text.
struct IQ_REFLECTION_EXPORT Field
{
    /// Returns the cell without its quotes, as a view of the text or of `buffer`.
    std::string_view text(std::string& buffer) const;
    std::string text() const;

    /// All that stands between the delimiters.
    std::string_view spelling;
    bool isQuoted = false;
};

/// Reads one record after another. A line may end in LF, CRLF or CR.
class IQ_REFLECTION_EXPORT DelimitedReader
{
public:
    /// What becomes of a cell that starts with a quote, but does not end with the matching one.
    enum class StrayQuotes {
        Refuse, ///< It is text if the quotes pair up within the cell; else next() throws Failure.
        Keep,   ///< It is text, as spreadsheets copy it.
    };

    /// Borrows `text`, whose first line has this number.
    DelimitedReader(std::string_view text, char delimiter,
                    StrayQuotes strayQuotes = StrayQuotes::Keep, std::size_t line = 1);

    /// Reads the next record; false at the end. With Refuse, it throws past a million cells.
    bool next();
    const std::vector<Field>& fields() const { return m_fields; }
    std::vector<Field> takeFields() { return std::move(m_fields); }
    void reserve(std::size_t fields) { m_fields.reserve(fields); }
    /// The record's first line.
    std::size_t line() const { return m_line; }
    /// The record's text, and the line end after it, which the last may lack.
    std::string_view record() const { return m_record; }
    std::string_view lineEnd() const { return m_lineEnd; }

private:
    Field readField();
    std::size_t endOfBare(std::size_t at) const;

    std::string_view m_text;
    char m_delimiter;
    StrayQuotes m_strayQuotes;
    std::size_t m_at = 0;
    std::size_t m_line = 0;
    std::size_t m_nextLine;
    std::vector<Field> m_fields;
    std::string_view m_record;
    std::string_view m_lineEnd;
};

/// Rows of cells, as the clipboard holds them.
using CellBlock = std::vector<std::vector<std::string>>;

/// Never fails. The line end after the last row makes no row; rows may differ in length.
IQ_REFLECTION_EXPORT CellBlock splitDelimited(std::string_view text, char delimiter = '\t');
/// Each row ends in LF.
IQ_REFLECTION_EXPORT std::string joinDelimited(const CellBlock& rows, char delimiter = '\t');

enum class Quoting { WhereNeeded, Always };
IQ_REFLECTION_EXPORT void appendField(std::string& out, std::string_view cell, char delimiter,
                                      Quoting quoting = Quoting::WhereNeeded);

} // namespace inspeqt::detail
