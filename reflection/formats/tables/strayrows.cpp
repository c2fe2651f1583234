#include "formats/tables/strayrows.h"

#include "base/realtext.h"
#include "values/text/cellreader.h"

#include <algorithm>
#include <cmath>

namespace inspeqt::detail {
namespace {

/// Empty unless the cell is a number with no digit groups.
std::optional<double> numberIn(const CellSyntax& cell)
{
    std::string text = cell.text;
    std::ranges::replace(text, ',', '.');
    double number = 0;
    return readReal(text, number) == std::errc() ? std::optional(number) : std::nullopt;
}

} // namespace

StrayRows::StrayRows(const SourceTable& source)
    : m_source(source)
    , m_columns(source.headers.size())
{
}

void StrayRows::add(const SourceRow& row)
{
    const bool isLast = m_rows + 1 == m_source.rowCount();
    for (const auto& [index, cell] : row.cells) {
        Column& column = m_columns[index];
        if (column.hasText || cell.text.empty() || cell.text == "None")
            continue;
        const std::optional<double> number = numberIn(cell);
        (isLast ? column.last : column.sum) += number.value_or(0);
        if (m_rows == 0)
            column.startsWithText = !number && !MarkEvidence().add(cell.text);
        else if (number)
            column.hasNumbers = true;
        else
            column.hasText = true;
    }
    if (isLast)
        m_lastName = row.name.text;
    ++m_rows;
}

std::vector<std::string> StrayRows::remarks() const
{
    std::size_t numeric = 0;
    std::size_t withUnit = 0;
    bool addsUp = false;
    for (const Column& column : m_columns) {
        if (!column.hasNumbers || column.hasText)
            continue;
        ++numeric;
        withUnit += column.startsWithText ? 1 : 0;
        addsUp = addsUp || std::fabs(column.sum - column.last) < 1e-6 * std::fabs(column.sum);
    }

    std::vector<std::string> found;
    const auto lineOf = [&](std::size_t row) {
        return "line " + std::to_string(m_source.lineOf(row));
    };
    if (numeric > 1 && withUnit == numeric) {
        found.push_back(lineOf(0)
                        + " has text in each column of numbers, and is read as a row; "
                          "if it holds units, remove it");
    }
    const std::string name = foldedName(m_lastName);
    if (addsUp && m_rows > 2
        && (name.find("total") != std::string::npos || name.starts_with("sum"))) {
        found.push_back(lineOf(m_rows - 1)
                        + " adds up the rows above it, and is read as a row; "
                          "if it holds totals, remove it");
    }
    return found;
}

} // namespace inspeqt::detail
