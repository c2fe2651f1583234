#include "table/tablecommands.h"

#include "controls/editing.h"
#include "model/messages.h"
#include "table/gridview.h"
#include "table/tableeditorprivate.h"

#include <QKeyEvent>

namespace inspeqt::detail {

namespace {

Result selectedBlock(const TableEditorPrivate& table, CellRange& block)
{
    const GridView& grid = *table.grid;
    block = {grid.selectedLines(), grid.selectedColumns()};
    if (const QModelIndex current = grid.currentIndex(); block.lines.empty() && current.isValid())
        block = {{current.row()}, {current.column()}};
    if (block.lines.empty())
        return refusal(TableEditor::tr("No cell is selected."));
    std::size_t cells = 0;
    for (const QItemSelectionRange& range : grid.selectionModel()->selection())
        cells += static_cast<std::size_t>(range.width()) * static_cast<std::size_t>(range.height());
    if (cells > 0 && cells < block.lines.size() * block.columns.size())
        return refusal(TableEditor::tr("Select the same columns in each of the rows."));
    return {};
}

Result editBlock(TableEditorPrivate& table, const QString& label,
                 FunctionRef<Result(const CellRange&)> edit)
{
    return table.transact(label, [&] {
        CellRange block;
        const Result found = selectedBlock(table, block);
        return found ? edit(block) : found;
    });
}

/// Goes from the last selected row to the first, so that the numbers of the others hold.
Result editRows(TableEditorPrivate& table, FunctionRef<Result(std::size_t)> edit)
{
    std::vector<std::size_t> rows = table.selectedRows();
    if (table.source.kind() == RowSource::Kind::Objects)
        return refusal(TableEditor::tr("A selection of objects keeps its rows."));
    if (rows.empty())
        return refusal(TableEditor::tr("No row is selected."));
    std::ranges::sort(rows, std::greater());
    for (const std::size_t row : rows) {
        if (Result done = edit(row); !done)
            return done;
    }
    return {};
}

/// Selects these lines with those of the rows that the last edit added, and scrolls to the first.
void selectWithAddedRows(TableEditorPrivate& table, std::vector<int> lines, int firstColumn,
                         int lastColumn)
{
    for (const std::size_t row : table.addedRows())
        lines.push_back(table.cells.lineOf(row));
    table.grid->selectLines(std::move(lines), firstColumn, lastColumn);
    table.grid->scrollTo(table.grid->currentIndex());
}

Result addRows(TableEditorPrivate& table, const QString& label,
               const std::function<Result()>& edits)
{
    const QPointer<TableEditorPrivate> kept(&table);
    Result done = table.transact(label, edits);
    if (done && kept)
        selectWithAddedRows(table, {}, 0, table.cells.columnCount() - 1);
    return done;
}

Result clearCells(TableEditorPrivate& table, Clearing clearing)
{
    return editBlock(
        table,
        clearing == Clearing::Empty ? TableEditor::tr("Clear Cells")
                                    : TableEditor::tr("Reset Cells"),
        [&](const CellRange& block) { return clearBlock(table.cells, block, clearing); });
}

Result cutCells(TableEditorPrivate& table)
{
    const Result copied = table.q.copy();
    return !copied ? copied : editBlock(table, TableEditor::tr("Cut"), [&](const CellRange& block) {
        return clearBlock(table.cells, block, Clearing::Cut);
    });
}

Result renameCurrentRow(TableEditorPrivate& table)
{
    GridView& grid = *table.grid;
    if (const QModelIndex name = grid.currentIndex().siblingAtColumn(0); name.isValid())
        grid.editing().open(table.cells.cellAt(name));
    return {};
}

Commands commandsOf(TableEditorPrivate& table)
{
    const QModelIndex current = table.grid->currentIndex();
    const bool hasCells = current.isValid() || table.grid->selectionModel()->hasSelection();
    const bool canEdit = !table.context.session.isReadOnly();
    const bool canEditCells = canEdit && hasCells;
    const ContainerRights rights(table.source.container());
    const bool canRemove = rights.canRemove && !table.selectedRows().empty();
    // Delete takes away what was selected: rows by their names, or else what cells hold.
    const bool isOnRows = current.column() == 0
        && std::ssize(table.grid->selectedColumns()) == table.cells.columnCount();
    const auto on = [&table](auto work, auto... more) {
        return [=, &table] { return work(table, more...); };
    };
    const auto call = [&table](auto slot) { return std::bind_front(slot, &table.q); };
    const QKeySequence deleteKey(Qt::Key_Delete);

    Commands commands = {
        {TableEditor::tr("Cu&t"), QKeySequence::Cut, canEditCells, on(cutCells)},
        {TableEditor::tr("&Copy"), QKeySequence::Copy, hasCells, call(&TableEditor::copy)},
        {TableEditor::tr("&Paste"), QKeySequence::Paste, canEdit, call(&TableEditor::paste)},
        {TableEditor::tr("&Fill Down"), Qt::CTRL | Qt::Key_D, canEditCells,
         call(&TableEditor::fillDown)},
        {TableEditor::tr("C&lear"), isOnRows ? QKeySequence() : deleteKey, canEditCells,
         on(clearCells, Clearing::Empty)},
        {TableEditor::tr("&Reset to Default"), Qt::CTRL | Qt::Key_Backspace, canEditCells,
         on(clearCells, Clearing::Default)},
    };
    if (!rights.type)
        return commands;
    commands.emplace_back();
    commands.push_back(
        {TableEditor::tr("&Add Row"), Qt::CTRL | Qt::Key_Return, rights.canAdd, on(addRowAndName)});
    commands.push_back({TableEditor::tr("D&uplicate Rows"), Qt::CTRL | Qt::SHIFT | Qt::Key_D,
                        rights.canAdd && canRemove, call(&TableEditor::duplicateRows)});
    if (table.source.kind() == RowSource::Kind::Named)
        commands.push_back({TableEditor::tr("Re&name Row"), {}, canRemove, on(renameCurrentRow)});
    commands.push_back({TableEditor::tr("&Delete Rows"),
                        isOnRows ? deleteKey : Qt::CTRL | Qt::Key_Delete, canRemove,
                        call(&TableEditor::removeRows)});
    return commands;
}

} // namespace

Result addRowAndName(TableEditorPrivate& table)
{
    const QPointer<TableEditorPrivate> kept(&table);
    Result added = table.q.addRow();
    if (!added || !kept)
        return added;
    table.grid->setFocus(Qt::OtherFocusReason);
    return renameCurrentRow(table);
}

std::optional<RowCommand> tableCommandFor(TableEditorPrivate& table, const QKeyEvent& event)
{
    const Qt::KeyboardModifiers held = event.modifiers() & ~Qt::KeypadModifier;
    QKeySequence keys = keysOf(event);
    if (event.key() == Qt::Key_Insert && !held)
        keys = Qt::CTRL | Qt::Key_Return;
    if (event.key() == Qt::Key_Backspace && !held && table.grid->currentIndex().column() > 0)
        keys = Qt::Key_Delete;
    const Commands commands = commandsOf(table);
    // Ctrl+Delete deletes rows also where Delete alone does.
    if (keys == QKeySequence(Qt::CTRL | Qt::Key_Delete)
        && commands.back().keys == QKeySequence(Qt::Key_Delete))
        keys = Qt::Key_Delete;
    return findCommand(commands, keys);
}

void showTableMenu(TableEditorPrivate& table, const QPoint& globalPosition)
{
    showMenu(*table.grid, commandsOf(table), globalPosition);
}

} // namespace inspeqt::detail

namespace inspeqt {

Result TableEditor::addRow()
{
    return detail::addRows(*d, tr("Add Row"), [&] {
        detail::PathStep added;
        return d->source.append({}, added);
    });
}

Result TableEditor::duplicateRows()
{
    return detail::addRows(*d, tr("Duplicate Rows"), [&] {
        return detail::editRows(*d, [&](std::size_t row) { return d->source.duplicate(row); });
    });
}

Result TableEditor::removeRows()
{
    const QPointer kept(d.get());
    int line = 0;
    Result done = d->transact(tr("Delete Rows"), [&] {
        const std::vector<std::size_t>& rows = d->selectedRows();
        line = rows.empty() ? 0 : d->cells.lineOf(rows.front());
        if (!rows.empty() && rows.size() == d->source.count() && d->source.container().isValid())
            return d->source.container().clear();
        return detail::editRows(*d, [&](std::size_t row) { return d->source.remove(row); });
    });
    if (done && kept)
        d->grid->selectCell(d->cells.index(std::min(line, d->cells.rowCount() - 1), 0));
    return done;
}

Result TableEditor::copy()
{
    d->grid->editing().leave();
    d->catchUp();
    detail::CellRange block;
    std::string text;
    Result done = detail::selectedBlock(*d, block);
    if (done)
        d->grid->whileBusy([&] { done = copyBlock(d->cells, block, text); });
    if (done)
        detail::writeClipboard({std::move(text), colorScalesOf(d->cells, block)});
    d->showNotice(QString::fromStdString(done.message()));
    return done;
}

Result TableEditor::paste()
{
    const QPointer kept(d.get());
    detail::CellRange block{{}, {0}};
    Result done = d->transact(tr("Paste"), [&] {
        if (d->cells.columnCount() == 0)
            return detail::refusal(tr("There is no table"));
        // With no row to select, the text makes new ones.
        Result pasted = d->cells.rowCount() > 0 ? detail::selectedBlock(*d, block) : Result();
        if (pasted)
            pasted = pasteBlock(*d->grid, d->cells, d->source, block, detail::readClipboard());
        if (pasted)
            d->grid->selectLines(block.lines, block.columns.front(), block.columns.back());
        return pasted;
    });
    if (done && kept && !d->addedRows().empty())
        detail::selectWithAddedRows(*d, d->grid->selectedLines(), block.columns.front(),
                                    block.columns.back());
    return done;
}

Result TableEditor::fillDown()
{
    return detail::editBlock(*d, tr("Fill Down"), [&](const detail::CellRange& block) {
        return fillBlockDown(d->cells, block);
    });
}

} // namespace inspeqt
