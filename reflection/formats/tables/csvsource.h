#pragma once

// The SourceTable of CSV and TSV. It keeps the offsets of each row, and splits a row on demand.

#include "formats/tables/csvlayout.h"

namespace inspeqt::detail {

/// The header or one row, as spans of the text.
struct CsvRecord
{
    /// The empty rows before it; for the header, all that stands above it.
    std::string_view lead;
    std::string_view text;
    std::string_view lineEnd;
};

class CsvSource final : public SourceTable
{
public:
    CsvSource(TableText text, const CsvLayout& layout, HeaderTest isProperty);

    std::size_t rowCount() const override { return m_records.size() - 1; }
    void read(std::size_t index, SourceRow& row) const override;
    void skim(std::size_t index, SourceRow& row) const override;
    std::size_t lineOf(std::size_t row) const override { return m_records[row + 1].line; }
    std::unique_ptr<TableWriter> rewriter(std::span<const std::string> addedHeaders) const override;

private:
    friend class CsvWriter;

    /// Offsets in the text, without the line end.
    struct Span
    {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        std::uint32_t line = 0;
    };

    /// The header is record 0.
    CsvRecord recordAt(std::size_t index) const;
    /// Where the line after a record starts.
    std::size_t endOf(std::size_t index) const;
    std::vector<Field> fieldsOf(std::string_view record) const;
    void nameColumns(const std::vector<bool>& isUsed);
    std::string faultOf(std::size_t row, std::span<const Field> fields,
                        const RowCells& cells) const;

    CsvLayout m_layout;
    HeaderTest m_isProperty;
    /// The header, and then each row that is not empty.
    std::vector<Span> m_records;
    /// The index of the field that each column is in.
    std::vector<std::size_t> m_fields;
    /// The fields up to the header's last name, and up to the end of the longest row.
    std::size_t m_namedWidth = 0;
    std::size_t m_width = 0;
};

} // namespace inspeqt::detail
