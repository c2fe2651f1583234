#include "controls/cellmouse.h"

#include "base/failure.h"
#include "controls/editing.h"
#include "controls/embeddedwidgets.h"
#include "model/cells/registrydata.h"
#include "model/rowtext.h"

#include <QCoreApplication>
#include <QToolTip>
#include <QtEvents>

namespace inspeqt::detail {

namespace {

/// In pixels. Less than a drag's usual start, so that small steps are within reach.
constexpr int scrubThreshold = 4;

bool canScrub(const PartData* part)
{
    return part && part->acts() && part->isTyped() && part->number && !part->isFlat
        && !part->isUnset;
}

struct DropTaker
{
    std::function<Result(const QMimeData&)> drop;
    /// It is a handler of the registries, which serves the whole row.
    bool isRow = false;
};

/// The host's own come first: a decorator's part, the registries, and then the editor's part.
DropTaker takerOf(const QMimeData& data, const CellData& cell, int index, const EditorRegistry& own)
{
    const PartData* part = cell.part(index);
    const bool partAccepts =
        part && part->isEnabled && part->drop && part->acceptsDrop && part->acceptsDrop(data);
    if (cell.rowContext && cell.rowContext->isEditable()
        && !(partAccepts && part->isDecoration())) {
        for (const DropHandler& handler : dropHandlersOf(own)) {
            if (handler.accepts(*cell.rowContext, data))
                return {std::bind_front(handler.drop, *cell.rowContext), true};
        }
    }
    return partAccepts ? DropTaker{part->drop} : DropTaker();
}

} // namespace

CellMouse::CellMouse(CellView& view)
    : m_view(view)
{
    m_autoScroll.setInterval(30);
    m_autoScroll.callOnTimeout([this] { autoScroll(); });
}

bool CellMouse::handle(QEvent& event)
{
    switch (event.type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        press(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseMove:
        move(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseButtonRelease:
        release(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::DragEnter:
    case QEvent::DragMove:
    case QEvent::Drop:
        drag(static_cast<QDropEvent&>(event));
        return true;
    case QEvent::ToolTip: {
        const auto& help = static_cast<QHelpEvent&>(event);
        QToolTip::showText(help.globalPos(), toolTipAt(hitAt(help.pos())),
                           m_view.widget().viewport());
        return true;
    }
    case QEvent::Leave:
    case QEvent::DragLeave:
        m_isOverDropTarget = false;
        hover({});
        return false;
    default:
        return false;
    }
}

const PartData* CellMouse::partAt(const Hit& hit) const
{
    Row* row = hit.spot.row.get();
    return row ? m_view.cellOf(*row)->part(hit.spot.part) : nullptr;
}

Zone CellMouse::hoveredZone(const Row& row, int& part) const
{
    part = m_hovered.spot.partIn(row);
    return m_hovered.spot.row.get() == &row ? m_hovered.zone : Zone::None;
}

void CellMouse::hover(const Hit& hit)
{
    QWidget& viewport = *m_view.widget().viewport();
    if (!hit.isAt(m_hovered)) {
        for (const Hit* each : {&std::as_const(m_hovered), &hit}) {
            if (Row* row = each->spot.row.get())
                viewport.update(m_view.partsOf(*row, *m_view.cellOf(*row)).rect);
        }
        m_hovered = hit;
    }
    if (const Qt::CursorShape shape = cursorAt(hit); shape != viewport.cursor().shape())
        viewport.setCursor(shape);
}

Qt::CursorShape CellMouse::cursorAt(const Hit& hit) const
{
    const PartData* part = hit.zone == Zone::Part ? partAt(hit) : nullptr;
    if (canScrub(part))
        return Qt::SizeHorCursor;
    return part && part->acts() && part->isTyped() && !part->isFlat ? Qt::IBeamCursor
                                                                    : Qt::ArrowCursor;
}

void CellMouse::press(const QMouseEvent& event)
{
    if (isDragging() && event.button() != Qt::LeftButton) {
        cancel();
        return;
    }
    m_pressPoint = event.position().toPoint();
    const Hit hit = hitAt(m_pressPoint);
    m_view.editing().leave();
    m_view.editing().leaveOtherRows(nullptr);
    m_view.widget().setFocus(Qt::MouseFocusReason);
    if (!hit.spot.row.get() || event.button() != Qt::LeftButton)
        return;
    m_pressed = hit;
    m_state = State::Idle;
    pressOn(hit, event);
}

void CellMouse::pressPart(const Hit& hit, const QMouseEvent& event)
{
    const PartData* part = partAt(hit);
    if (part && part->isFlat && event.type() == QEvent::MouseButtonDblClick) {
        m_view.editing().activate(hit.spot);
    } else if (part && part->createWidget && part->acts()) {
        if (QWidget* widget = m_view.widgets().open(hit.spot)) {
            QWidget* child = widget->childAt(widget->mapFromParent(m_pressPoint));
            m_receiver = child ? child : widget;
            m_state = State::Forwarding;
            forward(event);
        }
    } else {
        m_state = State::Pressed;
    }
}

void CellMouse::move(const QMouseEvent& event)
{
    m_lastPoint = event.position().toPoint();
    if (m_state == State::Pressed && m_pressed.spot.row.get())
        beginDrag(m_lastPoint - m_pressPoint);
    if (m_state == State::Idle)
        hover(hitAt(m_lastPoint));
    else if (m_state == State::Scrubbing)
        scrub(event);
    else if (m_state == State::Forwarding)
        forward(event);
    else if (m_state == State::Dragging)
        dragTo(event.position());
}

bool CellMouse::beginScrub(const QPoint& moved)
{
    if (!canScrub(partAt(m_pressed)) || std::abs(moved.x()) < scrubThreshold)
        return false;
    const std::shared_ptr<CellData> cell = m_view.freshCell(*m_pressed.spot.row.get());
    if (const PartData* part = cell->part(m_pressed.spot.part); canScrub(part)) {
        m_scrub = Scrub{*part, m_view.rectOf(m_pressed.spot).width(), double(m_pressPoint.x())};
        m_state = State::Scrubbing;
    }
    return true;
}

void CellMouse::release(const QMouseEvent& event)
{
    if (event.button() != Qt::LeftButton)
        return;
    const Hit pressed = m_pressed;
    const State state = std::exchange(m_state, State::Idle);
    if (state == State::Scrubbing)
        endScrub(&PropertyHandle::commitPreview);
    else if (state == State::Forwarding)
        forward(event);
    else if (state == State::Dragging)
        endDrag(DragEnd::Dropped);

    const QPoint point = event.position().toPoint();
    // The press may have committed a field, and so moved the rows.
    const bool stayed = (point - m_pressPoint).manhattanLength() < scrubThreshold;
    if (state == State::Pressed && (stayed || hitAt(point).isAt(pressed)))
        click(pressed);
    hover(hitAt(point));
}

void CellMouse::click(const Hit& hit)
{
    const PartData* part = partAt(hit);
    if (hit.zone == Zone::Browse)
        m_view.editing().browse(hit.spot);
    else if (part && !part->isFlat)
        m_view.editing().activate(hit.spot);
}

void CellMouse::scrub(const QMouseEvent& event)
{
    const double moved = event.position().x() - std::exchange(m_scrub->lastX, event.position().x());
    m_scrub->distance.add(m_view.widget().isRightToLeft() ? -moved : moved,
                          stepSizeFor(event.modifiers()));
    const std::vector<std::string>& starts = m_scrub->part.texts;
    std::vector<std::string> texts(starts.size());
    for (std::size_t i = 0; i < starts.size(); ++i) {
        texts[i] = i > 0 && starts[i] == starts[i - 1]
            ? texts[i - 1]
            : m_scrub->part.number->scrubbed(starts[i], m_scrub->distance, m_scrub->width);
    }
    if (texts == m_scrub->texts)
        return;
    std::vector<std::string> before = std::exchange(m_scrub->texts, texts);
    const CellPart::Writer write = m_scrub->part.write;
    const PropertyHandle handle = m_scrub->part.context.handle();
    const bool isWritten =
        m_view.attempt(m_pressed.spot, [&] { return write(texts, EditPhase::Preview); });
    // A setter that ended the drag did so too early to take its own step back.
    if (!m_scrub)
        handle.cancelPreview();
    else if (!isWritten)
        m_scrub->texts = std::move(before);
}

bool CellMouse::endScrub(Result (PropertyHandle::*end)() const)
{
    const PropertyHandle handle = m_scrub->part.context.handle();
    m_scrub.reset();
    return m_view.attempt(m_pressed.spot, [&] { return (handle.*end)(); });
}

void CellMouse::showScrubbedValue(const Row& row, CellData& cell) const
{
    const int index = m_scrub ? m_pressed.spot.partIn(row) : -1;
    const PartData* part = cell.part(index);
    if (part && part->texts == m_scrub->part.texts && !m_scrub->texts.empty())
        cell.parts[static_cast<std::size_t>(index)].setValues(m_scrub->texts);
}

void CellMouse::cancel()
{
    if (std::exchange(m_state, State::Idle) == State::Dragging)
        endDrag(DragEnd::Cancelled);
    if (m_scrub)
        endScrub(&PropertyHandle::cancelPreview);
}

bool CellMouse::commit()
{
    if (!m_scrub)
        return true;
    m_state = State::Idle;
    return endScrub(&PropertyHandle::commitPreview);
}

void CellMouse::dropIfGone()
{
    if (m_state != State::Idle && !m_pressed.spot.row.get())
        cancel();
}

/// The viewport has the mouse until the button is released, though the widget now covers it.
void CellMouse::forward(const QMouseEvent& event)
{
    if (!m_receiver)
        return;
    QMouseEvent local(event.type(),
                      m_receiver->mapFrom(m_view.widget().viewport(), event.position()),
                      event.globalPosition(), event.button(), event.buttons(), event.modifiers());
    const bool propagated = !m_receiver->testAttribute(Qt::WA_NoMousePropagation);
    m_receiver->setAttribute(Qt::WA_NoMousePropagation);
    QCoreApplication::sendEvent(m_receiver, &local);
    if (m_receiver)
        m_receiver->setAttribute(Qt::WA_NoMousePropagation, !propagated);
}

void CellMouse::drag(QDropEvent& event)
{
    const Hit hit = hitAt(event.position().toPoint());
    const QMimeData& data = *event.mimeData();
    DropTaker taker;
    if (Row* row = hit.spot.row.get()) {
        const std::shared_ptr<CellData> cell = m_view.cellOf(*row);
        // What throws takes nothing.
        const auto find = [&] {
            taker = takerOf(data, *cell, hit.spot.part, m_view.inspectorContext().editors);
        };
        m_view.whileBusy([&] { tryRun(find); });
    }
    const bool isHovering = taker.drop && event.type() != QEvent::Drop;
    m_isOverDropTarget = isHovering && taker.isRow;
    hover(isHovering ? hit : Hit());
    // A drag that is refused as it enters is never heard of again.
    event.setAccepted(taker.drop || event.type() == QEvent::DragEnter);
    if (!taker.drop)
        return;
    event.setDropAction(Qt::CopyAction);
    if (event.type() == QEvent::Drop)
        m_view.attempt(taker.isRow ? PartRef{hit.spot.row} : hit.spot,
                       [&] { return taker.drop(data); });
}

QString CellMouse::toolTipAt(const Hit& hit) const
{
    const PartData* part = partAt(hit);
    return part ? plainToolTip(part->toolTip) : QString();
}

} // namespace inspeqt::detail
