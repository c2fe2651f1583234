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

Table::Table(TableEditor& editor)
    : EditObserver(editor)
    , q(editor)
    , cells(source, subject)
    , bars(*this)
    , grid(new GridView(*this, cells, editor))
{
    subject.listsColumns = true;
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
    connect(grid, &GridView::settled, this, &Table::watchObjectsInView);
    connect(searchField, &QLineEdit::textChanged, this,
            [this](const QString& text) { setWords(searchWords(text)); });
    connect(searchField, &SearchField::finished, this, [this] {
        grid->selectCell(cells.index(0, 0));
        grid->scrollToTop();
        grid->setFocus(Qt::TabFocusReason);
    });
}

Table::~Table()
{
    // A widget that loses the focus now must neither write nor read: the table may be dead.
    m_transactionDepth = 1;
    subject.session.setChangeListener({});
    subject.session.setReadOnly(true);
    disconnect(m_stackConnection);
    grid->disconnect(this);
    delete grid;
}

void Table::open(std::vector<Target> targets, std::optional<std::string_view> path)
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
    source = path ? TableSource(subject.session.handle(*path)) : TableSource(subject.session);
    cells.setMarks({});
    grid->forgetFittedWidths();
    m_matches.assign(source.count(), false);
    m_search.showMatches(ShowMatches::Soon);
    relistColumns();
    sort();
    startSearch();
    present();
}

CellView& Table::cellView() const
{
    return *grid;
}

void Table::announce(const Change& change)
{
    const QPointer<Table> self(this);
    m_isPanelBehind = true;
    hear(change);
    if (self)
        Q_EMIT q.propertyChanged(change);
}

/// A paste tells of each of its cells, so only the first change of a burst is shown at once.
void Table::hear(const Change& change)
{
    m_lastChange = change;
    cells.dropMarksAt(change);
    const bool movesRows = source.note(change);
    const bool isFirst = !std::exchange(m_hasHeardChange, true);
    if (!change.isPreview())
        bars.notice.clear();
    fallBehind();
    const bool isNewCount = movesRows && change.kind() != ChangeKind::Rename;
    if (m_transactionDepth == 0 && (isFirst || isNewCount) && source.isAccountedFor())
        catchUp();
}

void Table::reportReplay(const std::string&, const Result& result)
{
    const QPointer<Table> self(this);
    catchUp();
    if (!self)
        return;
    if (result)
        scrollToChange(m_lastChange);
    showNotice(QString::fromStdString(result.message()));
}

/// What an undo has changed must not go unseen.
void Table::scrollToChange(const Change& change)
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

void Table::cancelInput()
{
    grid->cancelInput();
    link.cancelInput();
}

bool Table::mustWait() const
{
    return m_transactionDepth > 0 || grid->isBusy() || isInsideGuard();
}

void Table::fallBehind()
{
    m_isBehind = true;
    if (!m_catchUpTimer.isActive())
        m_catchUpTimer.start();
}

void Table::catchUp()
{
    if (!m_isBehind)
        return;
    if (mustWait()) {
        fallBehind();
        return;
    }
    m_isBehind = false;
    std::optional<RowMoves> moves;
    grid->whileBusy([&] { moves = source.update(); });
    const QPointer<Table> self(this);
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

Result Table::transact(const QString& label, const std::function<Result()>& edits)
{
    const QPointer<Table> self(this);
    grid->editing().leave();
    link.commit();
    catchUp();
    m_addedRows.clear();
    ++m_transactionDepth;
    const EditSession session = subject.session;
    Result result = session.transact(label.toStdString(), edits);
    if (!self)
        return result;
    --m_transactionDepth;
    fallBehind();
    catchUp();
    if (self)
        followSelection();
    if (self)
        showNotice(QString::fromStdString(result.message()));
    return result;
}

void Table::followSelection()
{
    if (m_transactionDepth > 0)
        return;
    std::vector<std::size_t> rows;
    for (const int line : grid->selectedLines())
        rows.push_back(cells.rowOf(line));
    const bool isOther = rows != std::exchange(m_selectedRows, rows);
    const QPointer<Table> self(this);
    if (rows.size() <= mostRowsInDrag || !grid->isInUse() || grid->editing().isOpen())
        link.show(source, rows, subject.locale);
    if (!self)
        return;
    link.showMarks(cells);
    bars.update();
    if (isOther)
        Q_EMIT q.selectionChanged();
}

void Table::setPanel(Inspector* panel)
{
    disconnect(m_panelConnection);
    if (Inspector* old = link.panel(); old && old->undoStack() == &m_ownStack)
        old->setUndoStack(nullptr);
    link.setPanel(panel);
    if (!panel)
        return;
    // A stack that the host has given the panel serves both, unless the table has one too.
    QUndoStack* stack = panel->undoStack();
    panel->setUndoStack(nullptr);
    setUndoStack(!m_hostStack && stack != panel->undoStack() ? stack : m_hostStack.data());
    if (subject.undoSink)
        panel->setUndoSink(subject.undoSink);
    if (subject.session.isReadOnly())
        panel->setReadOnly(true);
    if (!subject.baseDirectory.isEmpty())
        panel->setBaseDirectory(subject.baseDirectory);
    m_panelConnection = connect(panel, &Inspector::propertyChanged, this, &Table::hear);
    followSelection();
}

void Table::setUndoStack(QUndoStack* stack)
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

QUndoStack* Table::undoStack()
{
    if (const Inspector* panel = link.panel())
        return panel->undoStack();
    return EditObserver::undoStack();
}

EditObserver::UndoSink Table::undoSink() const
{
    return link.panel() ? link.panel()->undoSink() : subject.undoSink;
}

void Table::setUndoSink(std::function<void(const UndoRecord&)> sink)
{
    subject.undoSink = std::move(sink);
    if (Inspector* panel = link.panel())
        panel->setUndoSink(subject.undoSink);
}

void Table::showNotice(const QString& message)
{
    bars.notice = message;
    bars.updateStatus();
}

/// A QObject tells of its changes: the table's owner, and the rows in view, may be such.
void Table::watchObjectsInView()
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
    // Other objects die, and rows go, without a word.
    if (std::exchange(m_missingRows, missing) != missing) {
        source.invalidate();
        fallBehind();
    }
    std::erase_if(m_watches,
                  [&](const auto& watch) { return std::erase(objects, watch.first.data()) == 0; });
    for (QObject* object : objects) {
        m_watches.emplace_back(
            object, std::make_unique<ObjectWatch>(*object, [this](ObjectWatch::Event event) {
                if (event == ObjectWatch::Event::PropertiesChanged)
                    requestRefresh();
                else
                    fallBehind();
            }));
    }
}

} // namespace inspeqt::detail
