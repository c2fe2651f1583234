#include "view/mouseinput.h"

#include "rows/rowtext.h"
#include "view/editing.h"
#include "view/embeddedwidgets.h"
#include "view/folding.h"
#include "view/rowcommands.h"

#include <QApplication>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>
#include <QtEvents>

namespace inspeqt::detail {

namespace {

/// In pixels. Less than a drag's usual start, so that small steps are within reach.
constexpr int scrubThreshold = 4;

bool canScrub(const Part* part)
{
    return part && part->acts() && part->isTyped() && part->number && !part->isFlat
        && !part->isUnset;
}

/// The row of the value that holds an element, above any ranges.
const Row* containerOf(const Row& element)
{
    const Row* above = element.parent;
    while (above->kind == Row::Kind::Range)
        above = above->parent;
    return above;
}

} // namespace

MouseInput::MouseInput(PropertyView& view)
    : m_view(view)
{
    m_autoScroll.setInterval(30);
    QObject::connect(&m_autoScroll, &QTimer::timeout, &view, [this] {
        const int edge = m_view.theme().lineHeight;
        const int y = m_lastPoint.y();
        const int beyond = y - std::max(edge, std::min(y, m_view.viewport()->height() - edge));
        m_view.verticalScrollBar()->setValue(m_view.verticalScrollBar()->value() + beyond / 2);
        aim(m_lastPoint);
    });
}

bool MouseInput::handle(QEvent& event)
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
    case QEvent::ToolTip:
        showToolTip(static_cast<QHelpEvent&>(event));
        return true;
    case QEvent::Leave:
    case QEvent::DragLeave:
        hover({});
        return false;
    default:
        return false;
    }
}

MouseInput::Hit MouseInput::hitAt(const QPoint& point) const
{
    Hit hit;
    if (Row* row = m_view.rowUnder(point)) {
        const std::shared_ptr<CellData> cell = m_view.cellOf(*row);
        hit.spot.row = row;
        hit.zone = m_view.geometryOf(*row, *cell).zoneAt(point, *cell, hit.spot.part);
    }
    return hit;
}

const Part* MouseInput::partAt(const Hit& hit) const
{
    Row* row = hit.spot.row.get();
    return row ? m_view.cellOf(*row)->part(hit.spot.part) : nullptr;
}

Zone MouseInput::hoveredZone(const Row& row, int& part) const
{
    part = m_hovered.spot.partIn(row);
    return m_hovered.spot.row.get() == &row ? m_hovered.zone : Zone::None;
}

void MouseInput::hover(const Hit& hit)
{
    if (hit.isAt(m_hovered))
        return;
    for (const Hit* each : {&std::as_const(m_hovered), &hit}) {
        if (Row* row = each->spot.row.get())
            m_view.viewport()->update(m_view.geometryOf(*row, *m_view.cellOf(*row)).rect);
    }
    m_hovered = hit;
    const Part* part = hit.zone == Zone::Part ? partAt(hit) : nullptr;
    Qt::CursorShape shape = Qt::ArrowCursor;
    if (hit.zone == Zone::Splitter)
        shape = Qt::SplitHCursor;
    else if (hit.zone == Zone::Grip)
        shape = Qt::OpenHandCursor;
    else if (canScrub(part))
        shape = Qt::SizeHorCursor;
    else if (part && part->acts() && part->isTyped() && !part->isFlat)
        shape = Qt::IBeamCursor;
    m_view.viewport()->setCursor(shape);
}

void MouseInput::press(const QMouseEvent& event)
{
    if (isDragging() && event.button() != Qt::LeftButton) {
        cancel();
        return;
    }
    m_pressPoint = event.position().toPoint();
    const Hit hit = hitAt(m_pressPoint);
    m_view.editing().leave();
    m_view.editing().leaveOtherRows(nullptr);
    m_view.setFocus(Qt::MouseFocusReason);
    Row* row = hit.spot.row.get();
    if (!row || event.button() != Qt::LeftButton)
        return;
    m_view.makeCurrent(*row);
    m_pressed = hit;
    m_mode = Mode::Idle;

    const bool isDouble = event.type() == QEvent::MouseButtonDblClick;
    const Part* part = partAt(hit);
    const bool isOnText = hit.zone == Zone::Label || (part && !part->acts());
    if (hit.zone == Zone::Splitter) {
        m_mode = Mode::Splitting;
    } else if (hit.zone == Zone::Arrow || row->kind == Row::Kind::Section
               || row->kind == Row::Kind::Range || (isDouble && isOnText)) {
        if (event.modifiers().testFlag(Qt::ShiftModifier))
            m_view.folding().setAllOpen(*row, !row->isExpanded);
        else
            m_view.folding().setOpen(*row, !row->isExpanded);
    } else if (part && part->isFlat && isDouble) {
        m_view.editing().activate(hit.spot);
    } else if (part && part->createWidget && part->acts()) {
        if (QWidget* widget = m_view.widgets().open(hit.spot)) {
            QWidget* child = widget->childAt(widget->mapFromParent(m_pressPoint));
            m_receiver = child ? child : widget;
            m_mode = Mode::Forwarding;
            forward(event);
        }
    } else {
        m_mode = Mode::Pressed;
    }
}

void MouseInput::move(const QMouseEvent& event)
{
    m_lastPoint = event.position().toPoint();
    if (m_mode == Mode::Pressed)
        beginDrag(m_lastPoint - m_pressPoint);
    switch (m_mode) {
    case Mode::Idle:
        hover(hitAt(m_lastPoint));
        break;
    case Mode::Pressed:
        break;
    case Mode::Scrubbing:
        scrub(event);
        break;
    case Mode::Reordering:
        aim(m_lastPoint);
        break;
    case Mode::Splitting: {
        const double x = event.position().x();
        const double labels = m_view.isRightToLeft() ? m_view.viewport()->width() - x : x;
        m_view.setSplit(std::clamp(labels / std::max(1, m_view.width()), 0.1, 0.9));
        break;
    }
    case Mode::Forwarding:
        forward(event);
        break;
    }
}

void MouseInput::beginDrag(const QPoint& moved)
{
    Row* row = m_pressed.spot.row.get();
    if (!row)
        return;
    const Part* part = partAt(m_pressed);
    if (canScrub(part) && std::abs(moved.x()) >= scrubThreshold) {
        const std::shared_ptr<CellData> cell = m_view.freshCell(*row);
        if (part = cell->part(m_pressed.spot.part); canScrub(part)) {
            m_scrub = Scrub{*part, m_view.rectOf(m_pressed.spot).width(), double(m_pressPoint.x())};
            m_mode = Mode::Scrubbing;
        }
    } else if ((!part || !part->acts() || part->isFlat) && m_view.cellOf(*row)->canMove
               && moved.manhattanLength() >= QApplication::startDragDistance()) {
        m_mode = Mode::Reordering;
        m_view.viewport()->setCursor(Qt::ClosedHandCursor);
        m_autoScroll.start();
    }
}

void MouseInput::release(const QMouseEvent& event)
{
    if (event.button() != Qt::LeftButton)
        return;
    const Hit pressed = m_pressed;
    const std::optional<std::size_t> dropIndex = m_dropIndex;
    const Mode mode = std::exchange(m_mode, Mode::Idle);
    if (mode == Mode::Scrubbing)
        endScrub(&PropertyHandle::commitPreview);
    else if (mode == Mode::Forwarding)
        forward(event);
    cancel();

    const QPoint point = event.position().toPoint();
    // The press may have committed a field, and so moved the rows.
    const bool stayed = (point - m_pressPoint).manhattanLength() < scrubThreshold;
    if (mode == Mode::Pressed && (stayed || hitAt(point).isAt(pressed)))
        click(pressed);
    if (const Row* row = pressed.spot.row.get(); row && mode == Mode::Reordering && dropIndex) {
        const std::size_t to = *dropIndex > row->first ? *dropIndex - 1 : *dropIndex;
        m_view.attempt({pressed.spot.row}, [&] { return moveElement(m_view, *row, to); });
    }
    hover(hitAt(point));
}

void MouseInput::click(const Hit& hit)
{
    const Part* part = partAt(hit);
    if (hit.zone == Zone::Browse) {
        m_view.editing().browse(hit.spot);
    } else if (part && !part->isFlat) {
        m_view.editing().activate(hit.spot);
    } else if (const Row* row = hit.spot.row.get(); row && hit.zone == Zone::Reset) {
        m_view.attempt(hit.spot, [handle = row->handle()] { return handle.resetToDefault(); });
    }
}

void MouseInput::scrub(const QMouseEvent& event)
{
    const double moved = event.position().x() - std::exchange(m_scrub->lastX, event.position().x());
    m_scrub->distance.add(m_view.isRightToLeft() ? -moved : moved, stepSizeFor(event.modifiers()));
    std::vector<std::string> texts = m_scrub->part.texts;
    for (std::string& text : texts)
        text = m_scrub->part.number->scrubbed(text, m_scrub->distance, m_scrub->width);
    if (texts == m_scrub->texts)
        return;
    const std::vector<std::string> before = std::exchange(m_scrub->texts, texts);
    const Part part = m_scrub->part;
    const bool isWritten =
        m_view.attempt(m_pressed.spot, [&] { return part.write(texts, EditPhase::Preview); });
    // A setter that ended the drag did so too early to take its own step back.
    if (!m_scrub)
        part.context.handle().cancelPreview();
    else if (!isWritten)
        m_scrub->texts = before;
}

void MouseInput::endScrub(Result (PropertyHandle::*end)() const)
{
    const PropertyHandle handle = m_scrub->part.context.handle();
    m_scrub.reset();
    m_view.attempt(m_pressed.spot, [&] { return (handle.*end)(); });
}

void MouseInput::showScrubbedValue(const Row& row, CellData& cell) const
{
    const int index = m_scrub ? m_pressed.spot.partIn(row) : -1;
    const Part* part = cell.part(index);
    if (part && part->texts == m_scrub->part.texts && !m_scrub->texts.empty())
        cell.parts[static_cast<std::size_t>(index)].setValues(m_scrub->texts);
}

void MouseInput::aim(const QPoint& point)
{
    const Row* dragged = m_pressed.spot.row.get();
    const Row* under = m_view.rowUnder(point);
    const Row* element = under;
    while (
        dragged && element
        && !(element->kind == Row::Kind::Element && containerOf(*element) == containerOf(*dragged)))
        element = element->parent;
    if (!dragged || !element)
        return;
    const QRect top = m_view.visualRect(m_view.rows().indexOf(*element));
    const bool isBefore = element == under && point.y() < top.center().y();
    const Row* last = element;
    while (last->isExpanded && !last->children.empty())
        last = last->children.back().get();
    m_dropIndex = element->first + (isBefore ? 0 : 1);
    m_dropY = isBefore ? top.top() : m_view.visualRect(m_view.rows().indexOf(*last)).bottom() + 1;
    m_view.viewport()->update();
}

void MouseInput::paintDropLine(QPainter& painter) const
{
    if (m_dropIndex) {
        const Theme& theme = m_view.theme();
        painter.fillRect(theme.unit, m_dropY - 1, m_view.viewport()->width() - 2 * theme.unit, 2,
                         theme.accent);
    }
}

void MouseInput::cancel()
{
    m_mode = Mode::Idle;
    m_autoScroll.stop();
    if (std::exchange(m_dropIndex, std::nullopt)) {
        m_view.viewport()->unsetCursor();
        m_view.viewport()->update();
    }
    if (m_scrub)
        endScrub(&PropertyHandle::cancelPreview);
}

void MouseInput::dropIfGone()
{
    if (m_mode != Mode::Idle && !m_pressed.spot.row.get())
        cancel();
}

/// The viewport has the mouse until the button is released, though the widget now covers it.
void MouseInput::forward(const QMouseEvent& event)
{
    if (!m_receiver)
        return;
    QMouseEvent local(event.type(), m_receiver->mapFrom(m_view.viewport(), event.position()),
                      event.globalPosition(), event.button(), event.buttons(), event.modifiers());
    const bool propagated = !m_receiver->testAttribute(Qt::WA_NoMousePropagation);
    m_receiver->setAttribute(Qt::WA_NoMousePropagation);
    QCoreApplication::sendEvent(m_receiver, &local);
    if (m_receiver)
        m_receiver->setAttribute(Qt::WA_NoMousePropagation, !propagated);
}

void MouseInput::drag(QDropEvent& event)
{
    const Hit hit = hitAt(event.position().toPoint());
    const Part* part = partAt(hit);
    const bool isWanted = part && part->isEnabled && part->drop && part->acceptsDrop
        && part->acceptsDrop(*event.mimeData());
    hover(isWanted && event.type() != QEvent::Drop ? hit : Hit());
    // A drag that is refused as it enters is never heard of again.
    event.setAccepted(isWanted || event.type() == QEvent::DragEnter);
    if (!isWanted)
        return;
    event.setDropAction(Qt::CopyAction);
    if (event.type() == QEvent::Drop)
        m_view.attempt(hit.spot, [&, drop = part->drop] { return drop(*event.mimeData()); });
}

void MouseInput::showToolTip(const QHelpEvent& event) const
{
    const Hit hit = hitAt(event.pos());
    const Part* part = partAt(hit);
    QString tip;
    if (hit.zone == Zone::Reset)
        tip = Inspector::tr("Reset to default");
    else if (part && !part->toolTip.isEmpty())
        tip = plainToolTip(part->toolTip);
    else if (const Row* row = hit.spot.row.get())
        tip = m_view.rows().indexOf(*row).data(Qt::ToolTipRole).toString();
    QToolTip::showText(event.globalPos(), tip, m_view.viewport());
}

} // namespace inspeqt::detail
