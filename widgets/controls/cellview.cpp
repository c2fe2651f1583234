#include "controls/cellview.h"

#include "base/failure.h"
#include "controls/cellmouse.h"
#include "controls/editing.h"
#include "controls/embeddedwidgets.h"
#include "controls/slimscrollbar.h"
#include "controls/updates/pendingcells.h"
#include "controls/viewowner.h"
#include "edit/handles/handledata.h"
#include "edit/targets/concealer.h"

#include <QKeyEvent>
#include <QPainter>

#include <set>

namespace inspeqt::detail {

namespace {

QString messageAt(const Row* row, const Result& result)
{
    const bool isOwn = row && !result && (result.path().empty() || result.path() == row->path());
    return QString::fromStdString(isOwn ? result.cause() : result.message()).left(1000);
}

} // namespace

CellView::CellView(QAbstractItemView& widget, ViewOwner& owner)
    : m_theme(widget)
    , m_widgets(std::make_unique<EmbeddedWidgets>(*this))
    , m_editing(std::make_unique<Editing>(*this))
    , m_widget(widget)
    , m_owner(owner)
{
    widget.setFrameShape(QFrame::NoFrame);
    widget.setEditTriggers(QAbstractItemView::NoEditTriggers);
    widget.setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    widget.setAcceptDrops(true);
    widget.viewport()->setMouseTracking(true);
    makeSlim(*widget.verticalScrollBar());
    m_settleTimer.setSingleShot(true);
    m_settleTimer.callOnTimeout([this] { settle(); });
}

CellView::~CellView() = default;

const InspectorContext& CellView::inspectorContext() const
{
    return m_owner.context;
}

std::shared_ptr<CellData> CellView::cellOf(Row& row) const
{
    if (!row.cell) {
        whileBusy([&] {
            row.cell = const_cast<CellView&>(*this).buildCell(row);
            row.cell->isPending = isPending(row);
            showPendingValues(*row.cell);
            m_mouse->showScrubbedValue(row, *row.cell);
        });
        m_rowsWithCells.emplace_back(&row);
    }
    return row.cell;
}

std::shared_ptr<CellData> CellView::freshCell(Row& row)
{
    const std::shared_ptr<CellData> old = std::exchange(row.cell, nullptr);
    cellOf(row);
    if (old) {
        m_rowsWithCells.pop_back();
        showNewCell(row, *old);
    }
    return row.cell;
}

void CellView::freshenCells(const std::vector<Row*>& rows)
{
    std::vector<std::pair<RowRef, std::shared_ptr<CellData>>> replaced;
    readTogether(inspectorContext().session.handle({}), [&] {
        for (Row* row : rows) {
            std::shared_ptr<CellData> old = std::exchange(row->cell, nullptr);
            cellOf(*row);
            if (old) {
                m_rowsWithCells.pop_back();
                replaced.emplace_back(row, std::move(old));
            }
        }
    });
    for (const auto& [kept, old] : replaced) {
        if (Row* row = kept.get(); row && row->cell)
            showNewCell(*row, *old);
    }
}

std::shared_ptr<CellData> CellView::buildCell(Row& row)
{
    return CellData::build(row, *this);
}

ContextData CellView::contextOf(Row& row)
{
    return {&m_widget, &m_widget, this, &row, row.handle(), row.type};
}

void CellView::dropCellsExcept(const std::vector<Row*>& kept)
{
    const std::set<const Row*> wanted(kept.begin(), kept.end());
    std::erase_if(m_rowsWithCells, [&](const RowRef& each) {
        Row* row = each.get();
        if (row && !wanted.contains(row))
            row->cell.reset();
        return !row || !row->cell;
    });
}

void CellView::placeWidgets(const std::vector<Row*>& visible)
{
    whileBusy([&] { m_widgets->place(visible); });
    m_editing->place();
}

void CellView::position(QWidget& child, const Row&, const QRect& rect) const
{
    child.setGeometry(rect);
}

void CellView::forgetRows()
{
    m_rowsWithCells.clear();
    m_rowsWithProblems.clear();
    m_widgets->clear();
}

RowState CellView::stateOf(const Row& row) const
{
    RowState state;
    state.highlights = m_highlights;
    state.hoveredZone = m_mouse->hoveredZone(row, state.hoveredPart);
    state.isDropTarget = state.hoveredZone != Zone::None && m_mouse->isOverDropTarget();
    state.focusedPart = m_editing->focusedPart(row);
    state.coveredPart = std::max(m_editing->typedPart(row), m_widgets->openedPart(row));
    return state;
}

void CellView::setWithheldText(const QString& headline, const QString& advice)
{
    m_withheldText = {headline, advice};
    m_widget.viewport()->update();
}

void CellView::paintEmptyText(QPainter& painter) const
{
    const auto& [headline, advice] = m_withheldText.first.isEmpty() ? m_emptyText : m_withheldText;
    QRect room =
        m_widget.viewport()->rect().adjusted(m_theme.unit, 3 * m_theme.unit, -m_theme.unit, 0);
    QRect used;
    painter.setFont(m_theme.bold);
    painter.setPen(m_theme.text);
    painter.drawText(room, Qt::AlignHCenter | Qt::TextWordWrap, headline, &used);
    room.setTop(used.bottom() + m_theme.padding);
    painter.setFont(m_theme.font);
    painter.setPen(m_theme.dimText);
    painter.drawText(room, Qt::AlignHCenter | Qt::TextWordWrap, advice);
}

QRect CellView::rectOf(const PartRef& spot) const
{
    Row* row = spot.row.get();
    if (!row)
        return {};
    const std::shared_ptr<CellData> cell = cellOf(*row);
    const PartGeometry geometry = partsOf(*row, *cell);
    if (geometry.rect.isEmpty() || !cell->part(spot.part))
        return {};
    return geometry.parts[static_cast<std::size_t>(spot.part)];
}

void CellView::setHighlights(const QStringList& words)
{
    m_highlights = words;
    m_widget.viewport()->update();
}

void CellView::setEmptyText(const QString& headline, const QString& advice)
{
    m_emptyText = {headline, advice};
    if (!m_widget.model()->hasChildren())
        m_widget.viewport()->update();
}

bool CellView::isInUse() const
{
    return m_mouse->isDragging() || m_editing->isOpen();
}

bool CellView::dragTakesKey(const QKeyEvent& event)
{
    const bool isDragging = m_mouse->isDragging();
    if (isDragging && event.key() == Qt::Key_Escape)
        m_mouse->cancel();
    return isDragging;
}

bool CellView::claimsKey(const QKeyEvent& event) const
{
    Row* row = currentRow();
    return (event.key() == Qt::Key_Escape && m_mouse->isDragging())
        || (row && m_editing->wantsKey(*row, event));
}

void CellView::compose(QInputMethodEvent& event)
{
    Row* row = currentRow();
    if (row && !(event.preeditString().isEmpty() && event.commitString().isEmpty()))
        m_editing->compose(*row, event);
}

bool CellView::hasFocusInside() const
{
    return m_widget.isAncestorOf(m_widget.window()->focusWidget());
}

Row* CellView::rowInUse() const
{
    Row* row = m_rowInUse.get();
    return row && row == currentRow() && hasFocusInside() ? row : nullptr;
}

void CellView::setRowInUse(Row* row)
{
    if (const Row* old = std::exchange(m_rowInUse, row).get(); old && old != row)
        noteRowLeft();
}

std::vector<Row*> CellView::rowsInUse() const
{
    std::vector<Row*> rows = rowsWithInvalidText();
    for (Row* row : {rowInUse(), const_cast<Row*>(m_editing->openRow()), m_widgets->rowInUse()}) {
        if (row)
            rows.push_back(row);
    }
    return rows;
}

std::vector<Row*> CellView::rowsWithInvalidText() const
{
    std::vector<Row*> rows;
    for (const RowRef& each : m_rowsWithProblems) {
        if (Row* row = each.get(); row && row->problem && !row->problem->typedText.isNull())
            rows.push_back(row);
    }
    return rows;
}

bool CellView::commitInput()
{
    const bool isScrubDone = m_mouse->commit();
    const bool isEditDone = m_editing->commit();
    const Row* refused = std::exchange(m_refusedOnLeaving, {}).get();
    const bool wasRefused = refused && refused->problem && !refused->button();
    Row* unread = firstInvalidValue();
    if (unread && !m_editing->isOpen())
        reveal(*unread);
    return isScrubDone && isEditDone && !wasRefused && !unread;
}

/// Passes over the parameters of buttons, which do not belong to the objects.
Row* CellView::firstInvalidValue() const
{
    const std::vector<Row*> rows = rowsWithInvalidText();
    const auto found = std::ranges::find(rows, nullptr, &Row::button);
    return found != rows.end() ? *found : nullptr;
}

void CellView::reopenInvalidText()
{
    if (Row* row = firstInvalidValue(); row && !m_editing->isOpen())
        m_editing->focus({row, row->problem->part});
}

Result CellView::editSelection(const PartRef& spot, FunctionRef<Result(const PartData&)> edit)
{
    const std::shared_ptr<CellData> cell = cellOf(*spot.row.get());
    return edit(*cell->part(spot.part));
}

void CellView::cancelInput()
{
    m_mouse->cancel();
    m_editing->cancel();
}

bool CellView::attempt(const PartRef& spot, FunctionRef<Result()> work)
{
    // `spot` may belong to something that the work destroys.
    const PartRef place{spot.row, spot.part};
    if (Row* row = place.row.get(); row && row == currentRow())
        setRowInUse(row);
    Result result;
    const Result ran = tryRun([&] { result = work(); });
    if (!ran)
        result = ran;
    if (Row* row = place.row.get()) {
        report(*row, result);
        if (row->problem)
            row->problem->part = place.part;
    } else if (!result) {
        notice(messageAt(nullptr, result));
    }
    return static_cast<bool>(result);
}

void CellView::report(Row& row, const Result& result)
{
    // The click that took the focus may be on a button that counts on the edit.
    if (!result && !hasFocusInside())
        m_refusedOnLeaving = &row;

    if (result && result.warnings().empty())
        setProblem(row, std::nullopt);
    else
        setProblem(row,
                   Problem{.message = messageAt(&row, concealedTyping(result, row.handle())),
                           .severity = result ? Diagnostic::Warning : Diagnostic::Error});
    // An editor may show a state of its own, which no change tells of.
    if (row.cell && !isBusy())
        freshCell(row);
}

void CellView::setProblem(Row& row, std::optional<Problem> problem)
{
    if (!row.problem && !problem)
        return;
    if (!row.problem)
        m_rowsWithProblems.emplace_back(&row);
    row.problem = problem ? std::make_unique<Problem>(std::move(*problem)) : nullptr;
    showProblem(row);
}

void CellView::clearProblems(std::string_view path)
{
    for (const RowRef& each : std::exchange(m_rowsWithProblems, {})) {
        Row* row = each.get();
        if (!row || !row->problem)
            continue;
        if (row->problem->typedText.isNull() || row->isWithin(path))
            setProblem(*row, std::nullopt);
        else
            m_rowsWithProblems.push_back(each);
    }
}

void CellView::showPopup(Row& row, const PropertyHandle& handle, QWidget* popup)
{
    m_editing->showPopup(row, handle, popup);
}

} // namespace inspeqt::detail
