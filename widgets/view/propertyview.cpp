// The view's rows, cells and geometry. Its events are in viewevents.cpp.

#include "view/propertyview.h"

#include "types/failure.h"
#include "view/editing.h"
#include "view/embeddedwidgets.h"
#include "view/folding.h"
#include "view/mouseinput.h"
#include "view/slimscrollbar.h"

#include <QAbstractItemDelegate>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace inspeqt::detail {

namespace {

/// Only tells heights, and reads no value to do so: the view paints whole rows itself.
class HeightDelegate final : public QAbstractItemDelegate
{
public:
    explicit HeightDelegate(PropertyView& view)
        : QAbstractItemDelegate(&view)
        , m_view(view)
    {
    }

    void paint(QPainter*, const QStyleOptionViewItem&, const QModelIndex&) const override {}
    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        return {0, std::max(m_view.rows().rowAt(index).height, m_view.theme().lineHeight)};
    }

private:
    PropertyView& m_view;
};

QString messageAt(const Row* row, const Result& result)
{
    const bool isOwn = row && !result && (result.path().empty() || result.path() == row->path());
    return QString::fromStdString(isOwn ? result.cause() : result.message()).left(1000);
}

} // namespace

PropertyView::PropertyView(RowModel& rows, Inspector& inspector)
    : QTreeView(&inspector)
    , m_rows(rows)
    , m_inspector(inspector)
    , m_theme(*this)
    , m_folding(std::make_unique<Folding>(*this))
    , m_widgets(std::make_unique<EmbeddedWidgets>(*this))
    , m_editing(std::make_unique<Editing>(*this))
    , m_mouse(std::make_unique<MouseInput>(*this))
{
    setFrameShape(NoFrame);
    setHeaderHidden(true);
    setIndentation(0);
    setUniformRowHeights(true);
    setEditTriggers(NoEditTriggers);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new HeightDelegate(*this));
    setAcceptDrops(true);
    makeSlim(*verticalScrollBar());
    viewport()->setBackgroundRole(QPalette::Window);
    viewport()->setMouseTracking(true);
    setModel(&rows);
    header()->setMinimumSectionSize(0);

    m_settleTimer.setSingleShot(true);
    connect(&m_settleTimer, &QTimer::timeout, this, &PropertyView::settle);
}

PropertyView::~PropertyView()
{
    cancelInput();
    m_widgets->clear();
}

Row* PropertyView::rowUnder(const QPoint& point) const
{
    const QModelIndex index = indexAt({viewport()->width() / 2, point.y()});
    return index.isValid() ? &m_rows.rowAt(index) : nullptr;
}

Row* PropertyView::currentRow() const
{
    return currentIndex().isValid() ? &m_rows.rowAt(currentIndex()) : nullptr;
}

Row* PropertyView::rowAfter(const Row& row) const
{
    const QModelIndex index = indexBelow(m_rows.indexOf(row));
    return index.isValid() ? &m_rows.rowAt(index) : nullptr;
}

Row* PropertyView::rowBefore(const Row& row) const
{
    const QModelIndex index = indexAbove(m_rows.indexOf(row));
    return index.isValid() ? &m_rows.rowAt(index) : nullptr;
}

void PropertyView::makeCurrent(Row& row)
{
    const bool scrolled = hasAutoScroll();
    setAutoScroll(false);
    selectionModel()->setCurrentIndex(
        m_rows.indexOf(row), QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    setAutoScroll(scrolled);
}

void PropertyView::reveal(Row& row)
{
    for (Row* above = row.parent; above->parent; above = above->parent)
        m_folding->setOpen(*above, true);
    makeCurrent(row);
    const QModelIndex index = m_rows.indexOf(row);
    const int top = visualRect(index).top();
    if (top < -viewport()->height() / 2 || top > 3 * viewport()->height() / 2)
        scrollTo(index, PositionAtCenter);
    // Rows tell their height only once they are in view, which may push this one out again.
    for (int pass = 0; pass < 2; ++pass) {
        scrollTo(index);
        measureVisibleRows();
    }
    settle();
}

std::pair<std::string, int> PropertyView::scrollPosition()
{
    const Row* top = rowUnder({});
    if (!top || verticalScrollBar()->value() == 0)
        return {};
    return {top->id(), -visualRect(m_rows.indexOf(*top)).top()};
}

void PropertyView::setScrollPosition(const std::string& id, int offset)
{
    verticalScrollBar()->setValue(0);
    if (id.empty() || m_rows.root().children.empty())
        return;
    Row* row = m_rows.root().children.front().get();
    while (row && row->id() != id)
        row = rowAfter(*row);
    for (int pass = 0; row && pass < 2; ++pass) {
        const int top = visualRect(m_rows.indexOf(*row)).top();
        verticalScrollBar()->setValue(verticalScrollBar()->value() + top + offset);
        measureVisibleRows();
    }
}

std::shared_ptr<CellData> PropertyView::cellOf(Row& row) const
{
    if (!row.cell) {
        const RowModel::Busy busy(m_rows);
        auto& self = const_cast<PropertyView&>(*this);
        row.cell = CellData::build(row, self, self);
        m_mouse->showScrubbedValue(row, *row.cell);
        m_rowsWithCells.emplace_back(&row);
    }
    return row.cell;
}

std::shared_ptr<CellData> PropertyView::freshCell(Row& row)
{
    const std::shared_ptr<CellData> old = std::exchange(row.cell, nullptr);
    cellOf(row);
    if (!old)
        return row.cell;
    m_rowsWithCells.pop_back();
    if (!old->looksLike(*row.cell))
        m_rows.announce(row);
    else if (paintsAnew(row, *old))
        viewport()->update(geometryOf(row, *old).rect);
    return row.cell;
}

RowGeometry PropertyView::geometryOf(const Row& row, const CellData& cell) const
{
    const QRect line = visualRect(m_rows.indexOf(row));
    return {row,          cell,
            m_theme,      QRect(0, line.top(), viewport()->width(), line.height()),
            splitWidth(), layoutDirection()};
}

QRect PropertyView::rectOf(const Spot& spot) const
{
    Row* row = spot.row.get();
    if (!row)
        return {};
    const std::shared_ptr<CellData> cell = cellOf(*row);
    const RowGeometry geometry = geometryOf(*row, *cell);
    if (geometry.rect.isEmpty() || !cell->part(spot.part))
        return {};
    return geometry.parts[static_cast<std::size_t>(spot.part)];
}

int PropertyView::splitWidth() const
{
    // It is a share of the whole view, so that it stays put when the scroll bar comes and goes.
    const int room = viewport()->width();
    const int least = std::min(4 * m_theme.unit, room / 3);
    return std::clamp(qRound(m_split * width()), least, room - 2 * least);
}

void PropertyView::setSplit(double share)
{
    m_split = share;
    setColumnWidth(0, splitWidth());
    viewport()->update();
    settle();
}

void PropertyView::setHighlights(const QStringList& words)
{
    m_highlights = words;
    viewport()->update();
}

void PropertyView::setEmptyText(const QString& headline, const QString& advice)
{
    m_emptyHeadline = headline;
    m_emptyAdvice = advice;
    if (m_rows.root().children.empty())
        viewport()->update();
}

void PropertyView::refresh()
{
    std::vector<RowRef> lineage;
    for (Row* row = currentRow(); row && row->parent; row = row->parent)
        lineage.emplace_back(row);

    if (syncRows())
        m_folding->apply();
    if (!currentRow()) {
        const auto survivor = std::ranges::find_if(lineage, &RowRef::get);
        if (survivor != lineage.end())
            makeCurrent(*survivor->get());
    }
    m_mouse->dropIfGone();
    m_editing->dropIfGone();
    refreshCells();
    Q_EMIT refreshed();
}

void PropertyView::refreshCells()
{
    if (isVisible()) {
        measureVisibleRows();
        for (Row* row : visibleRows())
            freshCell(*row);
        settle();
        return;
    }
    for (const RowRef& each : std::exchange(m_rowsWithCells, {})) {
        if (Row* row = each.get())
            row->cell.reset();
    }
}

std::vector<Row*> PropertyView::visibleRows() const
{
    std::vector<Row*> visible;
    Row* row = rowUnder({});
    int y = row ? visualRect(m_rows.indexOf(*row)).top() : 0;
    for (; row && y < viewport()->height(); row = rowAfter(*row)) {
        visible.push_back(row);
        y += std::max(row->height, m_theme.lineHeight);
    }
    return visible;
}

bool PropertyView::measure(Row& row)
{
    const int height =
        RowGeometry::heightOf(row, *cellOf(row), m_theme, viewport()->width(), splitWidth());
    if (height == row.height)
        return false;
    row.height = height;
    setUniformRowHeights(false);
    scheduleDelayedItemsLayout();
    return true;
}

void PropertyView::measureVisibleRows()
{
    if (m_isMeasuring || m_rows.isBusy())
        return;
    const QScopedValueRollback guard(m_isMeasuring, true);
    const std::vector<Row*> visible = visibleRows();
    for (Row* row : visible)
        measure(*row);
    executeDelayedItemsLayout();
    std::erase_if(m_rowsWithCells, [&](const RowRef& each) {
        Row* row = each.get();
        if (row && std::ranges::find(visible, row) == visible.end())
            row->cell.reset();
        return !row || !row->cell;
    });
}

void PropertyView::settle()
{
    if (m_isMeasuring || m_rows.isBusy()) {
        m_settleTimer.start();
        return;
    }
    measureVisibleRows();
    m_widgets->place(visibleRows());
    m_editing->place();
}

bool PropertyView::isInUse() const
{
    return m_mouse->isDragging() || m_editing->isOpen();
}

void PropertyView::cancelInput()
{
    m_mouse->cancel();
    m_editing->cancel();
}

bool PropertyView::attempt(const Spot& spot, FunctionRef<Result()> work)
{
    // The spot may belong to something that the work destroys.
    const Spot place{spot.row, spot.part};
    Result result;
    const Result ran = guarded([&] { result = work(); });
    if (!ran)
        result = ran;
    if (Row* row = place.row.get()) {
        report(*row, result);
        if (row->problem)
            row->problem->part = place.part;
    } else if (!result) {
        Q_EMIT noticed(messageAt(nullptr, result));
    }
    return static_cast<bool>(result);
}

void PropertyView::report(Row& row, const Result& result)
{
    if (result && result.warnings().empty())
        setProblem(row, std::nullopt);
    else
        setProblem(row, Problem{messageAt(&row, result)});
    // An editor may show a state of its own, which no change tells of.
    if (row.cell && !m_rows.isBusy())
        freshCell(row);
}

void PropertyView::setProblem(Row& row, std::optional<Problem> problem)
{
    if (!row.problem && !problem)
        return;
    if (!row.problem)
        m_rowsWithProblems.emplace_back(&row);
    row.problem = problem ? std::make_unique<Problem>(std::move(*problem)) : nullptr;
    m_rows.announce(row);
    if (!m_rows.isBusy() && measure(row) && row.problem && &row == currentRow())
        scrollTo(m_rows.indexOf(row));
    settle();
}

void PropertyView::clearProblems(std::string_view path)
{
    for (const RowRef& each : std::exchange(m_rowsWithProblems, {})) {
        Row* row = each.get();
        if (!row || !row->problem)
            continue;
        if (row->problem->draft.isNull() || row->isWithin(path))
            setProblem(*row, std::nullopt);
        else
            m_rowsWithProblems.push_back(each);
    }
}

void PropertyView::unfold(Row& row)
{
    m_folding->setOpen(row, true);
}

void PropertyView::showPopup(Row& row, const PropertyHandle& handle, QWidget* popup)
{
    m_editing->showPopup(row, handle, popup);
}

void PropertyView::onRefresh(QObject* receiver, std::function<void()> update)
{
    connect(this, &PropertyView::refreshed, receiver, std::move(update));
}

void PropertyView::reset()
{
    m_rowsWithCells.clear();
    m_rowsWithProblems.clear();
    m_widgets->clear();
    setUniformRowHeights(true);
    QTreeView::reset();
}

} // namespace inspeqt::detail
