#include "formats/tables/tablesource.h"

#include "base/failure.h"
#include "formats/json/jsontree.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

std::atomic<std::uint64_t> lastSerial = 0;

} // namespace

const CellSyntax* cellIn(const RowCells& cells, std::size_t column)
{
    const auto found = std::ranges::lower_bound(cells, column, {}, &RowCell::column);
    return found != cells.end() && found->column == column ? &found->syntax : nullptr;
}

SourceTable::SourceTable(TableText text)
    : m_text(std::move(text))
    , m_serial(++lastSerial)
{
}

const CellSyntax* SourceTable::cellAt(std::size_t row, std::size_t column) const
{
    // A row's cells are mostly read one after another.
    thread_local std::pair<std::uint64_t, std::size_t> place;
    thread_local SourceRow latest;
    if (place != std::pair(m_serial, row)) {
        place = {};
        read(row, latest);
        place = {m_serial, row};
    }
    return cellIn(latest.cells, column);
}

void checkTableSize(const TableSize& size)
{
    const auto check = [](std::uint64_t count, std::uint64_t most, const char* cause) {
        if (count > most)
            throw Failure(ResultKind::TooLarge, cause);
    };
    check(size.textBytes, std::uint64_t{512} << 20, "the table's text is longer than 512 MiB");
    check(size.rows, 10'000'000, "the table has more than 10 million rows");
    check(size.columns, 16'384, "the table has more than 16384 columns");
    check(size.cells, 100'000'000, "the table has more than 100 million cells");
    check(size.rowBytes, std::uint64_t{1} << 30, "the table's rows would take more than 1 GiB");
    check(size.badCells, 2'000'000, "the table has more than 2 million cells with a problem");
    if (size.jsonValues > maxJsonValues)
        throw Failure(ResultKind::TooLarge,
                      "as JSON the table has more than " + std::to_string(maxJsonValues / 1'000'000)
                          + " million values");
}

} // namespace inspeqt::detail
