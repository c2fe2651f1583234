#pragma once

#include "formats/tables/tablesource.h"

namespace inspeqt::detail {

/// Notices the rows that people put into a sheet though they are no data: units below the header,
/// and totals at the end. They stay rows, because they may be meant.
class StrayRows
{
public:
    explicit StrayRows(const SourceTable& source);

    /// Call it for each row, in order.
    void add(const SourceRow& row);
    /// Returns the warnings, once all rows have been added.
    std::vector<std::string> remarks() const;

private:
    struct Column
    {
        bool startsWithText = false;
        /// These are of the rows after the first.
        bool hasNumbers = false;
        bool hasText = false;
        /// The sum of the numbers before the last row's, and that one.
        double sum = 0;
        double last = 0;
    };

    const SourceTable& m_source;
    std::vector<Column> m_columns;
    std::size_t m_rows = 0;
    std::string m_lastName;
};

} // namespace inspeqt::detail
