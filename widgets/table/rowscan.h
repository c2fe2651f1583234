#pragma once

// What reads every row of a table: sorting and searching. Neither looks at a password.

#include "expression/numberfield.h"
#include "table/columns.h"
#include "table/tablesource.h"

#include <QDeadlineTimer>

namespace inspeqt::detail {

/// The specifiers in force in a column's first cell.
Metadata metadataOf(const Column& column, const TableSource& source);

/// All rows, by a column's values or with the name column by their names. Equal rows keep their
/// order, and those with no value come last either way.
std::vector<std::size_t> sortedRows(const TableSource& source, const Column& column,
                                    Qt::SortOrder order, const QLocale& locale);

/// Finds the rows that hold every word, a slice at a time.
class RowSearch
{
public:
    RowSearch(const TableSource& source, std::span<const Column> columns, QStringList words,
              const QLocale& locale);

    /// The source must still have the rows that it had at first.
    void run(const TableSource& source, QDeadlineTimer deadline);
    bool isDone() const { return m_next == m_matches.size(); }
    /// For each row; false for one that has not been reached.
    const std::vector<bool>& matches() const { return m_matches; }

private:
    struct Searched
    {
        Path steps;
        Metadata metadata;
        std::optional<NumberField> number;
    };

    bool isMatch(const Root& row, const std::string& name) const;

    std::vector<Searched> m_columns;
    QStringList m_words;
    QLocale m_locale;
    std::vector<bool> m_matches;
    std::size_t m_next = 0;
};

} // namespace inspeqt::detail
