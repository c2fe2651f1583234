#include "formats/tables/rowreader.h"

#include "base/characters.h"
#include "base/failure.h"
#include "values/text/scalartext.h"

namespace inspeqt::detail {

using Place = TableFault::Place;

std::optional<RowFault> errorValueIn(const RowCell& cell)
{
    static constexpr std::string_view errors[] = {
        "#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"};
    const std::string& text = cell.piece.text;
    if (cell.piece.kind != CellSyntax::Kind::Cell || !text.starts_with('#')
        || !isOneOf(text, errors))
        return std::nullopt;
    return RowFault{Place::Value,
                    cell.column,
                    {excerpt(text) + " is a spreadsheet's error value, and is read as text"}};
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
            faults.push_back({Place::Value, cell.column, {result.cause()}});
    }
    return row;
}

Result RowReader::write(std::span<const RowCell> cells, ObjectRef row,
                        std::vector<RowFault>& faults) const
{
    ValueTree tree = ValueTree::of(ValueTree::Form::Members, *m_file.rowType);
    tree.children.reserve(cells.size());
    for (const RowCell& cell : cells) {
        const TableColumn& column = m_file.columns[cell.column];
        if (!column.property)
            continue;
        std::vector<CellFault> own;
        tree.children.push_back(readCell(cell.piece, column.property->type(), column.style, own));
        tree.children.back().property = column.property;
        if (std::optional<RowFault> error = own.empty() ? errorValueIn(cell) : std::nullopt)
            faults.push_back(std::move(*error));
        for (CellFault& fault : own)
            faults.push_back({Place::Text,
                              cell.column,
                              {std::move(fault.cause), std::move(fault.path)},
                              fault.isUnknown});
    }
    Result result = m_loader.load(row, std::move(tree));
    for (std::size_t i = 0; result && i < result.warnings().size(); ++i)
        faults.push_back(faultOfWarning(result.warnings()[i]));
    return result;
}

/// A warning is "path: cause", from the row.
RowFault RowReader::faultOfWarning(const std::string& warning) const
{
    for (std::size_t end = warning.find(": "); end != std::string::npos;
         end = warning.find(": ", end + 1)) {
        Path path;
        if (!guarded([&] { path = parsePath(warning.substr(0, end)); }) || path.empty())
            continue;
        const auto column = m_file.columnOf.find(m_file.rowType->findProperty(path[0].text));
        if (column == m_file.columnOf.end())
            break;
        return {Place::Value,
                column->second,
                {warning.substr(end + 2), {path.begin() + 1, path.end()}}};
    }
    return {Place::Row, 0, {warning}};
}

} // namespace inspeqt::detail
