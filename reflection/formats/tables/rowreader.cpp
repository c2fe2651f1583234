#include "formats/tables/rowreader.h"

#include "base/characters.h"
#include "base/failure.h"
#include "base/quotedtext.h"

namespace inspeqt::detail {

using Place = TableFault::Place;

std::optional<RowFault> errorValueIn(const RowCell& cell)
{
    static constexpr std::string_view errors[] = {
        "#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"};
    const std::string& text = cell.syntax.text;
    if (cell.syntax.kind != CellSyntax::Kind::Cell || !text.starts_with('#')
        || !isOneOf(text, errors))
        return std::nullopt;
    return RowFault{Place::Value,
                    cell.column,
                    {{}, excerpt(text) + " is a spreadsheet's error value, and is read as text"}};
}

RowReader::RowReader(const TableFile& file)
    : m_file(file)
    , m_loader(*file.rowType)
{
}

std::shared_ptr<TableRow> RowReader::read(const RowCells& cells, const RowStore& rows,
                                          std::vector<RowFault>& faults) const
{
    std::shared_ptr<TableRow> row = rows.makeRow({});
    if (write(cells, row->object(), faults))
        return row;
    faults.clear();
    row = rows.makeRow({});
    for (const RowCell& cell : cells) {
        if (const Result result = write({&cell, 1}, row->object(), faults); !result)
            faults.push_back({Place::Value, cell.column, {{}, result.cause(), result.kind()}});
    }
    return row;
}

Result RowReader::write(std::span<const RowCell> cells, ObjectRef row,
                        std::vector<RowFault>& faults) const
{
    ValueTree tree = ValueTree::of(TreeForm::Members, *m_file.rowType);
    tree.children.reserve(cells.size());
    for (const RowCell& cell : cells) {
        const TableColumn& column = m_file.columns[cell.column];
        if (!column.property)
            continue;
        std::vector<CellFault> own;
        tree.children.push_back(readCell(cell.syntax, column.property->type(), column.style, own));
        tree.children.back().property = column.property;
        if (std::optional<RowFault> error = own.empty() ? errorValueIn(cell) : std::nullopt)
            faults.push_back(std::move(*error));
        for (CellFault& fault : own)
            faults.push_back({Place::Text, cell.column, std::move(fault)});
    }
    Result result = m_loader.load(row, std::move(tree));
    for (std::size_t i = 0; result && i < result.warningDetails().size(); ++i)
        faults.push_back(faultOfWarning(result.warningDetails()[i]));
    return result;
}

/// Assigns a warning to the column that its path starts with, or else to the row as a whole.
RowFault RowReader::faultOfWarning(const Result::Warning& warning) const
{
    Path path;
    tryRun([&] { path = parsePath(warning.path); });
    const auto column = path.empty()
        ? m_file.columnOf.end()
        : m_file.columnOf.find(m_file.rowType->findProperty(path[0].text));
    if (column == m_file.columnOf.end())
        return {Place::Row, 0, {{}, warning.message(), warning.kind}};
    return {Place::Value,
            column->second,
            {{path.begin() + 1, path.end()}, warning.cause, warning.kind}};
}

} // namespace inspeqt::detail
