#pragma once

// Sorting and searching, which read every row of a table. Neither looks at a password.

#include "model/search/valuescanner.h"
#include "table/columns.h"
#include "table/rowsource.h"

#include <QDeadlineTimer>

#include <deque>
#include <map>

namespace inspeqt::detail {

/// Whether the rows are the entries of a secret map.
bool hasSecretNames(const RowSource& source);
bool isSecretCell(const RowSource& source, std::size_t row, const Column& column);
/// Whether no cell of the column is secret, and no metadata provider has a say in any.
bool isPlainColumn(const RowSource& source, const Column& column);

/// All rows, by a column's values or with the name column by their names. Equal rows keep their
/// order, and those with no value come last either way.
std::vector<std::size_t> sortedRows(const RowSource& source, const Column& column,
                                    Qt::SortOrder order);

/// What is worked out once for all values at one place in a column: the cell, or a member in it.
struct ScanNode
{
    Metadata metadata;
    /// By the Property of a member, or by the Type of a key, an element or a content.
    std::map<const void*, std::unique_ptr<ScanNode>> children = {};
    /// Made when a search first meets a scalar here.
    std::optional<ValueScanner> scanner = {};
    /// Keeps the address by which this node is found from being used again.
    Retained<Property> member = {};
};

/// Finds the rows that hold every word, a slice at a time.
class GridSearch
{
public:
    GridSearch(const RowSource& source, std::span<const Column> columns, QStringList words,
               const QLocale& locale);

    /// The source must still have the rows that it had at first.
    void run(const RowSource& source, QDeadlineTimer deadline);
    bool isDone() const { return m_next == m_matches.size(); }
    /// For each row; false for one that has not been reached.
    const std::vector<bool>& matches() const { return m_matches; }

private:
    bool isMatch(const Root& root, const Path& row, const std::string& name);

    std::deque<std::pair<Path, ScanNode>> m_columns;
    QStringList m_words;
    QLocale m_locale;
    std::vector<bool> m_matches;
    std::size_t m_next = 0;
};

} // namespace inspeqt::detail
