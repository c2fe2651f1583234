// How a table follows edits, undo and its panel. Its rows' order is in tableorder.cpp.

#include "table/tableeditorprivate.h"

#include "controls/editing.h"
#include "controls/searchfield.h"
#include "edit/handles/handledata.h"
#include "edit/targets/targetdata.h"
#include "qt/objectwatch.h"
#include "table/gridview.h"
#include "types/access.h"

namespace inspeqt::detail {

namespace {

/// While a drag selects more rows than this, the panel waits for its end.
constexpr std::size_t mostRowsInDrag = 50;

} // namespace

TableEditorPrivate::TableEditorPrivate(TableEditor& editor)
    : ViewOwner(editor)
    , q(editor)
    , cells(source, context)
    , bars(*this)
    , grid(new GridView(*this, cells, editor))
{
    context.listsColumns = true;
    bars.layOut(*grid);

    m_catchUpTimer.setSingleShot(true);
    whenThreadAnswers(*this, [this] { requestRefresh(); });
    connect(&m_catchUpTimer, &QTimer::timeout, this, [this] {
        // A command of the host's own may have done anything.
        if (std::exchange(m_hasStackMoved, false) && !m_hasHeardChange) {
            source.invalidate();
            m_isBehind = true;
        }
        m_hasHeardChange = false;
        catchUp();
    });
    connect(grid, &GridView::moved, this, [this] {
        bars.notice.clear();
        followSelection();
    });
    connect(grid, &GridView::problemChanged, this, [this] { showNotice({}); });
    connect(grid, &GridView::settled, this, &TableEditorPrivate::watchObjectsInView);
    connect(searchField, &QLineEdit::textChanged, this,
            [this](const QString& text) { setWords(searchWords(text)); });
    connect(searchField, &SearchField::finished, this, [this] {
        grid->selectCell(cells.index(0, 0));
        grid->scrollToTop();
        grid->setFocus(Qt::TabFocusReason);
    });
}

TableEditorPrivate::~TableEditorPrivate()
{
    // A widget that loses the focus now must neither write nor read: the table may be dead.
    m_transactionDepth = 1;
    context.session.setChangeListener({});
    context.session.setReadOnly(true);
    disconnect(m_stackConnection);
    grid->disconnect(this);
    delete grid;
}

void TableEditorPrivate::open(std::vector<Target> targets, std::optional<std::string_view> path)
{
    // A getter has called for it, in the middle of a walk over the present rows.
    if (grid->isBusy()) {
        QTimer::singleShot(0, this, [this, targets, kept = std::optional<std::string>(path)] {
            open(targets, kept);
        });
        return;
    }
    if (!mustWait()) {
        grid->editing().commit();
        link.commit();
    }
    cancelInput();
    observe(std::move(targets));

    m_search.stop();
    grid->present({}, {}, {});
    source = path ? RowSource(context.session.handle(*path)) : RowSource(context.session);
    cells.setMarks({});
    grid->forgetFittedWidths();
    m_matches.assign(source.count(), false);
    m_search.showMatches(ShowMatches::Soon);
    relistColumns();
    sort();
    startSearch();
    present();
}

CellView& TableEditorPrivate::cellView() const
{
    return *grid;
}

void TableEditorPrivate::announce(const Change& change)
{
    const QPointer<TableEditorPrivate> self(this);
    m_isPanelBehind = true;
    noteChange(change);
    if (self)
        Q_EMIT q.propertyChanged(change);
}

/// A paste tells of each of its cells, so only the first change of a burst is shown at once.
void TableEditorPrivate::noteChange(const Change& change)
{
    followOutsideChanges();
    m_lastChange = change;
    cells.dropMarksAt(change);
    const bool movesRows = source.note(change);
    const bool isFirst = !std::exchange(m_hasHeardChange, true);
    if (!change.isPreview())
        bars.notice.clear();
    requestCatchUp();
    const bool isNewCount = movesRows && change.kind() != ChangeKind::Rename;
    if (m_transactionDepth == 0 && (isFirst || isNewCount) && source.isAccountedFor())
        catchUp();
}

void TableEditorPrivate::reportReplay(const std::string&, const Result& result)
{
    const QPointer<TableEditorPrivate> self(this);
    catchUp();
    if (!self)
        return;
    if (result)
        scrollToChange(m_lastChange);
    showNotice(QString::fromStdString(result.message()));
}

/// What an undo has changed must not go unseen.
void TableEditorPrivate::scrollToChange(const Change& change)
{
    const std::size_t row = source.rowOf(change);
    const std::optional<std::string> place =
        row == noRow ? std::nullopt : source.placeIn(row, change);
    if (place) {
        const std::string path = pathText(std::array{source.stepOf(row)});
        grid->scrollTo(cells.indexOf(
            place->empty() || place->starts_with('[') ? path + *place : path + '.' + *place));
    }
}

void TableEditorPrivate::cancelInput()
{
    grid->cancelInput();
    link.cancelInput();
}

bool TableEditorPrivate::mustWait() const
{
    return m_transactionDepth > 0 || grid->isBusy() || isInsideGuard();
}

void TableEditorPrivate::requestCatchUp()
{
    m_isBehind = true;
    if (!m_catchUpTimer.isActive())
        m_catchUpTimer.start();
}

void TableEditorPrivate::catchUp()
{
    // Rows that have moved elsewhere are noted before they are counted again.
    if (!mustWait())
        followOutsideChanges();
    if (!m_isBehind)
        return;
    if (mustWait()) {
        requestCatchUp();
        return;
    }
    m_isBehind = false;
    std::optional<RowMoves> moves;
    grid->whileBusy([&] { moves = source.update(); });
    const QPointer<TableEditorPrivate> self(this);
    if (moves)
        followRows(*moves);
    if (!self)
        return;
    grid->refresh();
    bars.update();
    link.showMarks(cells);
    if (Inspector* panel = link.panel(); std::exchange(m_isPanelBehind, false) && panel)
        panel->refresh();
}

Result TableEditorPrivate::transact(const QString& label, const std::function<Result()>& edits)
{
    const QPointer<TableEditorPrivate> self(this);
    grid->editing().leave();
    link.commit();
    catchUp();
    m_addedRows.clear();
    ++m_transactionDepth;
    const EditSession session = context.session;
    Result result = session.transact(label.toStdString(), edits);
    if (!self)
        return result;
    --m_transactionDepth;
    requestCatchUp();
    catchUp();
    if (self)
        followSelection();
    if (self)
        showNotice(QString::fromStdString(result.message()));
    return result;
}

void TableEditorPrivate::followSelection()
{
    if (m_transactionDepth > 0)
        return;
    std::vector<std::size_t> rows;
    for (const int line : grid->selectedLines())
        rows.push_back(cells.rowOf(line));
    const bool isOther = rows != std::exchange(m_selectedRows, rows);
    const QPointer<TableEditorPrivate> self(this);
    if (rows.size() <= mostRowsInDrag || !grid->isInUse() || grid->editing().isOpen())
        link.show(source, rows, context.locale);
    if (!self)
        return;
    link.showMarks(cells);
    bars.update();
    if (isOther)
        Q_EMIT q.selectionChanged();
}

void TableEditorPrivate::setPanel(Inspector* panel)
{
    disconnect(m_panelConnection);
    if (Inspector* old = link.panel(); old && old->undoStack() == &m_ownStack)
        old->setUndoStack(nullptr);
    link.setPanel(panel);
    setPartner(panel ? &link.view().owner() : nullptr);
    if (!panel)
        return;
    // A stack that the host has given the panel serves both, unless the table has one too.
    QUndoStack* stack = panel->undoStack();
    panel->setUndoStack(nullptr);
    setUndoStack(!m_hostStack && stack != panel->undoStack() ? stack : m_hostStack.data());
    if (context.undoSink)
        panel->setUndoSink(context.undoSink);
    if (context.session.isReadOnly())
        panel->setReadOnly(true);
    if (!context.baseDirectory.isEmpty())
        panel->setBaseDirectory(context.baseDirectory);
    m_panelConnection =
        connect(panel, &Inspector::propertyChanged, this, &TableEditorPrivate::noteChange);
    followSelection();
}

void TableEditorPrivate::setUndoStack(QUndoStack* stack)
{
    disconnect(m_stackConnection);
    m_hostStack = stack;
    if (!stack)
        stack = &m_ownStack;
    if (Inspector* panel = link.panel())
        panel->setUndoStack(stack);
    m_stackConnection = connect(stack, &QUndoStack::indexChanged, this, [this] {
        m_hasStackMoved = true;
        m_catchUpTimer.start();
    });
}

QUndoStack* TableEditorPrivate::undoStack()
{
    if (const Inspector* panel = link.panel())
        return panel->undoStack();
    return ViewOwner::undoStack();
}

ViewOwner::UndoSink TableEditorPrivate::undoSink() const
{
    return link.panel() ? link.panel()->undoSink() : context.undoSink;
}

void TableEditorPrivate::showNotice(const QString& message)
{
    bars.notice = message;
    bars.updateStatus();
}

/// A QObject tells of its changes: the table's owner, and the rows in view, may be such.
void TableEditorPrivate::watchObjectsInView()
{
    const std::vector<std::size_t> rows = grid->rowsInView();
    std::size_t missing = rows.size();
    std::vector<QObject*> objects;
    const auto add = [&](ObjectRef value) {
        if (QObject* object = asQObject(value))
            objects.push_back(object);
        return true;
    };
    grid->whileBusy([&] {
        visitResolved(source.container(),
                      [&](const Root& root, ResolvedPath&) { return add(root.object); });
        source.visitRows(rows, [&](std::size_t, const Root& row) {
            --missing;
            return add(innermost(row.object));
        });
    });
    // Nothing signals the death of other objects, or the loss of rows.
    if (std::exchange(m_missingRows, missing) != missing) {
        source.invalidate();
        requestCatchUp();
    }
    std::erase_if(m_watches,
                  [&](const auto& watch) { return std::erase(objects, watch.first.data()) == 0; });
    for (QObject* object : objects) {
        m_watches.emplace_back(
            object, std::make_unique<ObjectWatch>(*object, [this](ObjectWatch::Event event) {
                if (event == ObjectWatch::Event::PropertiesChanged)
                    requestRefresh();
                else
                    requestCatchUp();
            }));
    }
}

} // namespace inspeqt::detail
