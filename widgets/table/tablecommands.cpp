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
    const Result copied = copyCells(table);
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
    const QKeySequence deleteKey(Qt::Key_Delete);

    Commands commands = {
        {TableEditor::tr("Cu&t"), QKeySequence::Cut, canEditCells, on(cutCells)},
        {TableEditor::tr("&Copy"), QKeySequence::Copy, hasCells, on(copyCells)},
        {TableEditor::tr("&Paste"), QKeySequence::Paste, canEdit, on(pasteCells)},
        {TableEditor::tr("&Fill Down"), Qt::CTRL | Qt::Key_D, canEditCells, on(fillDown)},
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
                        rights.canAdd && canRemove, on(duplicateRows)});
    if (table.source.kind() == RowSource::Kind::Named)
        commands.push_back({TableEditor::tr("Re&name Row"), {}, canRemove, on(renameCurrentRow)});
    commands.push_back({TableEditor::tr("&Delete Rows"),
                        isOnRows ? deleteKey : Qt::CTRL | Qt::Key_Delete, canRemove,
                        on(removeRows)});
    return commands;
}

} // namespace

Result addRow(TableEditorPrivate& table)
{
    return addRows(table, TableEditor::tr("Add Row"), [&] {
        PathStep added;
        return table.source.append({}, added);
    });
}

Result addRowAndName(TableEditorPrivate& table)
{
    const QPointer<TableEditorPrivate> kept(&table);
    Result added = addRow(table);
    if (!added || !kept)
        return added;
    table.grid->setFocus(Qt::OtherFocusReason);
    return renameCurrentRow(table);
}

Result duplicateRows(TableEditorPrivate& table)
{
    return addRows(table, TableEditor::tr("Duplicate Rows"), [&] {
        return editRows(table, [&](std::size_t row) { return table.source.duplicate(row); });
    });
}

Result removeRows(TableEditorPrivate& table)
{
    const QPointer<TableEditorPrivate> kept(&table);
    int line = 0;
    Result done = table.transact(TableEditor::tr("Delete Rows"), [&] {
        const std::vector<std::size_t>& rows = table.selectedRows();
        line = rows.empty() ? 0 : table.cells.lineOf(rows.front());
        if (!rows.empty() && rows.size() == table.source.count()
            && table.source.container().isValid())
            return table.source.container().clear();
        return editRows(table, [&](std::size_t row) { return table.source.remove(row); });
    });
    if (done && kept)
        table.grid->selectCell(table.cells.index(std::min(line, table.cells.rowCount() - 1), 0));
    return done;
}

Result copyCells(TableEditorPrivate& table)
{
    table.grid->editing().leave();
    table.catchUp();
    CellRange block;
    std::string text;
    Result done = selectedBlock(table, block);
    if (done)
        table.grid->whileBusy([&] { done = copyBlock(table.cells, block, text); });
    if (done)
        writeClipboard({std::move(text), colorScalesOf(table.cells, block)});
    table.showNotice(QString::fromStdString(done.message()));
    return done;
}

Result pasteCells(TableEditorPrivate& table)
{
    const QPointer<TableEditorPrivate> kept(&table);
    CellRange block{{}, {0}};
    Result done = table.transact(TableEditor::tr("Paste"), [&] {
        if (table.cells.columnCount() == 0)
            return refusal(TableEditor::tr("There is no table"));
        // With no row to select, the text makes new ones.
        Result pasted = table.cells.rowCount() > 0 ? selectedBlock(table, block) : Result();
        if (pasted)
            pasted = pasteBlock(*table.grid, table.cells, table.source, block, readClipboard());
        if (pasted)
            table.grid->selectLines(block.lines, block.columns.front(), block.columns.back());
        return pasted;
    });
    if (done && kept && !table.addedRows().empty())
        selectWithAddedRows(table, table.grid->selectedLines(), block.columns.front(),
                            block.columns.back());
    return done;
}

Result fillDown(TableEditorPrivate& table)
{
    return editBlock(table, TableEditor::tr("Fill Down"),
                     [&](const CellRange& block) { return fillBlockDown(table.cells, block); });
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
