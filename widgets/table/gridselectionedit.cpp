// What is entered in the current cell goes to every selected cell of its kind.

#include "edit/targets/concealer.h"
#include "model/messages.h"
#include "table/gridview.h"
#include "table/tableeditorprivate.h"
#include "types/typedata.h"

#include <set>

namespace inspeqt::detail {

namespace {

/// The columns of each selected line. The names are left out.
std::map<int, std::set<int>> cellsOf(const QItemSelection& selection)
{
    std::map<int, std::set<int>> cells;
    for (const QItemSelectionRange& range : selection) {
        for (int line = range.top(); line <= range.bottom(); ++line) {
            for (int column = std::max(range.left(), 1); column <= range.right(); ++column)
                cells[line].insert(column);
        }
    }
    return cells;
}

/// Returns the part of `cell` at `index` if it takes the same input as `model`; else null.
const PartData* likePart(const CellData& cell, bool isSameColumn, const PartData& model, int index)
{
    const PartData* part = cell.part(index);
    if (!part || !part->acts() || part->kind != model.kind || part->isTyped() != model.isTyped()
        || part->isMasked != model.isMasked || part->number.has_value() != model.number.has_value()
        || bool(part->validate) != bool(model.validate))
        return nullptr;
    // A number's field in another column may be one axis of a vector.
    const auto isWhole = [](const PartData& each) {
        const Row* row = ContextData::of(each.context).row.get();
        return row && row->isValue() && each.context.handle().path() == row->handle().path();
    };
    const bool areNumbers = model.number && isWhole(model) && isWhole(*part)
        && isNumber(model.context.type()) && isNumber(part->context.type());
    const bool isSameType =
        part->context.type() == model.context.type() && isWhole(model) == isWhole(*part);
    return isSameColumn || areNumbers || isSameType ? part : nullptr;
}

} // namespace

bool GridView::isOneOfSeveral(const Row& row) const
{
    const QModelIndex index = m_cells.indexOf(row);
    if (row.position == 0 || !selectionModel()->isSelected(index))
        return false;
    return std::ranges::any_of(selectionModel()->selection(),
                               [&](const QItemSelectionRange& range) {
                                   return range.topLeft() != index || range.bottomRight() != index;
                               });
}

Result GridView::editSelection(const PartRef& spot, FunctionRef<Result(const PartData&)> edit)
{
    setProblem(*spot.row.get(), std::nullopt);
    const std::shared_ptr<CellData> ownCell = cellOf(*spot.row.get());
    const PartData* model = ownCell->part(spot.part);
    if (!model)
        return refusal(TableEditor::tr("The cell has changed."));
    const int ownColumn = spot.row.get()->position;
    const QVariantHash editorState = spot.row.get()->editorState;

    int passedOver = 0;
    const auto editCell = [&](Row& line, int column) {
        const std::unique_ptr<Row> row = makeCell(line, m_cells.column(column), column);
        row->editorState = editorState;
        const std::shared_ptr<CellData> cell = buildCell(*row);
        const PartData* part = likePart(*cell, column == ownColumn, *model, spot.part);
        passedOver += part ? 0 : 1;
        Result edited = part ? edit(*part) : Result();
        return edited ? edited
                      : failureAt(m_cells.source().stepOf(line.first), m_cells.column(column),
                                  concealedTyping(edited, row->handle()));
    };
    const QPointer<GridView> self(this);
    Result result = m_table.transact(TableEditor::tr("Edit Cells"), [&] {
        for (const auto& [line, columns] : cellsOf(selectionModel()->selection())) {
            const std::unique_ptr<Row> whole = m_cells.makeLine(m_cells.rowOf(line));
            for (const int column : columns) {
                if (Result edited = editCell(*whole, column); !edited)
                    return edited;
            }
        }
        return Result();
    });
    if (self && result && passedOver > 0) {
        notice(
            TableEditor::tr("%L1 of the selected cells cannot take this, and stayed as they were.")
                .arg(passedOver));
    }
    return result;
}

} // namespace inspeqt::detail
