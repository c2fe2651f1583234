// TableEditor's public calls. The work is in TableEditorPrivate.

#include <inspeqt/tableeditor.h>

#include "controls/editing.h"
#include "controls/searchfield.h"
#include "controls/styling/stylesheets.h"
#include "table/gridview.h"
#include "table/tableeditorprivate.h"

#include <QDataStream>
#include <QIODevice>
#include <QScrollBar>

namespace inspeqt {

namespace {

/// "IQT" and the number of the format.
constexpr quint32 stateMark = 0x49515401;

} // namespace

TableEditor::TableEditor(QWidget* parent)
    : QWidget(parent)
    , d(std::make_unique<detail::TableEditorPrivate>(*this))
{
    EditorRegistry::shared(); // Registers the built-in editors.
    setAutoFillBackground(true);
    detail::followStyleSheets(*this, *d, [this] { d->bars.fitToStyle(); });
    d->setUndoStack(nullptr);
    d->bars.fitToStyle();
}

TableEditor::~TableEditor()
{
    // While `d` is whole, take back a drag or a preview, and drop what is being typed.
    blockSignals(true);
    d->grid->whileBusy([this] { d->cancelInput(); });
    d->setPanel(nullptr);
}

Result TableEditor::setTable(const Target& owner, std::string_view path)
{
    d->open({owner}, path);
    return owner == Target() ? Result() : d->source.status();
}

void TableEditor::setTargets(std::vector<Target> targets)
{
    d->open(std::move(targets), std::nullopt);
}

void TableEditor::clear()
{
    setTable(Target());
}

void TableEditor::setInspector(Inspector* panel)
{
    if (panel == inspector())
        return;
    d->link.commit();
    d->setPanel(panel);
}

Inspector* TableEditor::inspector() const
{
    return d->link.panel();
}

void TableEditor::setUndoStack(QUndoStack* stack)
{
    d->setUndoStack(stack);
}

QUndoStack* TableEditor::undoStack() const
{
    return d->undoStack();
}

void TableEditor::setUndoSink(std::function<void(const UndoRecord&)> sink)
{
    d->context.undoSink = std::move(sink);
    if (Inspector* panel = inspector())
        panel->setUndoSink(d->context.undoSink);
}

void TableEditor::setEditHandler(EditHandler handler)
{
    d->setEditHandler(std::move(handler));
}

void TableEditor::setReadOnly(bool readOnly)
{
    if (readOnly) {
        commitPendingEdit();
        d->cancelInput();
    }
    d->context.session.setReadOnly(readOnly);
    if (Inspector* panel = inspector())
        panel->setReadOnly(readOnly);
    refresh();
}

bool TableEditor::isReadOnly() const
{
    return d->context.session.isReadOnly();
}

void TableEditor::setBars(Bars bars)
{
    d->bars.shown = bars;
    d->bars.fitToStyle();
}

TableEditor::Bars TableEditor::bars() const
{
    return d->bars.shown;
}

void TableEditor::setBaseDirectory(const QString& directory)
{
    d->context.baseDirectory = directory;
    if (Inspector* panel = inspector())
        panel->setBaseDirectory(directory);
    refresh();
}

QString TableEditor::baseDirectory() const
{
    return d->context.baseDirectory;
}

EditorRegistry& TableEditor::editors()
{
    requestRefresh();
    return d->context.editors;
}

QStringList TableEditor::categories() const
{
    QStringList names;
    for (const auto& [name, label] : d->categories())
        names += name;
    return names;
}

void TableEditor::setCategoryFilter(const QStringList& categories)
{
    commitPendingEdit();
    d->cancelInput();
    d->context.categoryFilter = categories;
    refresh();
}

QStringList TableEditor::categoryFilter() const
{
    return d->context.categoryFilter;
}

void TableEditor::setSearchText(const QString& text)
{
    if (text != searchText())
        d->searchField->setText(text);
}

QString TableEditor::searchText() const
{
    return d->searchField->text();
}

bool TableEditor::isSearching() const
{
    return d->isSearching();
}

void TableEditor::sortByColumn(int column, Qt::SortOrder order)
{
    const bool exists = column >= 0 && column < d->cells.columnCount();
    d->setSorting({exists ? std::optional(d->cells.column(column).key) : std::nullopt, order});
}

void TableEditor::setProblems(const std::vector<Result>& problems)
{
    d->catchUp();
    d->cells.setMarks(problems);
    d->bars.updateStatus();
    d->link.showMarks(d->cells);
}

std::vector<std::size_t> TableEditor::selectedRows() const
{
    d->catchUp();
    return d->selectedRows();
}

void TableEditor::selectRows(const std::vector<std::size_t>& rows)
{
    d->grid->editing().leave();
    d->catchUp();
    std::vector<int> lines(rows.size());
    std::ranges::transform(rows, lines.begin(),
                           [&](std::size_t row) { return d->cells.lineOf(row); });
    d->grid->selectLines(std::move(lines), 0, d->cells.columnCount() - 1);
}

PropertyHandle TableEditor::handle(std::string_view path) const
{
    return d->source.handle(path);
}

bool TableEditor::showCell(std::string_view path)
{
    d->grid->editing().leave();
    d->grid->editing().commit();
    d->catchUp();
    const QModelIndex index = d->cells.indexOf(path);
    d->grid->scrollTo(index);
    d->grid->selectCell(index);
    return index.isValid();
}

bool TableEditor::editCell(std::string_view path)
{
    detail::Row* cell = showCell(path) ? d->grid->currentRow() : nullptr;
    return cell && d->grid->editing().open(*cell);
}

std::string TableEditor::currentCell() const
{
    d->catchUp();
    return d->grid->currentIndex().data(PathRole).toString().toStdString();
}

bool TableEditor::commitPendingEdit()
{
    const bool isGridDone = d->grid->commitInput();
    return d->link.commit() && isGridDone;
}

QByteArray TableEditor::saveState() const
{
    QByteArray state;
    QDataStream stream(&state, QIODevice::WriteOnly);
    stream.setVersion(QDataStream::Qt_6_0);
    const detail::RowSorting& sorting = d->sorting();
    stream << stateMark << sorting.key.has_value()
           << QString::fromStdString(sorting.key.value_or(""))
           << (sorting.order == Qt::DescendingOrder) << QString::fromStdString(currentCell())
           << QPoint(d->grid->horizontalScrollBar()->value(), d->grid->verticalScrollBar()->value())
           << d->grid->chosenWidths();
    return state;
}

bool TableEditor::restoreState(const QByteArray& state)
{
    QDataStream stream(state);
    stream.setVersion(QDataStream::Qt_6_0);
    quint32 mark = 0;
    stream >> mark;
    if (mark != stateMark)
        return false;
    bool isSorted = false;
    bool isDescending = false;
    QString key;
    QString current;
    QPoint scrolled;
    QHash<QString, int> widths;
    stream >> isSorted >> key >> isDescending >> current >> scrolled >> widths;
    if (stream.status() != QDataStream::Ok)
        return false;
    d->setSorting({isSorted ? std::optional(key.toStdString()) : std::nullopt,
                   isDescending ? Qt::DescendingOrder : Qt::AscendingOrder});
    d->grid->setChosenWidths(widths);
    showCell(current.toStdString());
    d->grid->horizontalScrollBar()->setValue(scrolled.x());
    d->grid->verticalScrollBar()->setValue(scrolled.y());
    return true;
}

QAbstractItemModel* TableEditor::model() const
{
    d->catchUp();
    return &d->cells;
}

QSize TableEditor::sizeHint() const
{
    return QSize(56, 36) * fontMetrics().height();
}

void TableEditor::refresh()
{
    d->refresh();
}

void TableEditor::requestRefresh()
{
    d->requestRefresh();
}

void TableEditor::changeEvent(QEvent* event)
{
    QWidget::changeEvent(event);
    d->followWidget(*event);
}

} // namespace inspeqt
