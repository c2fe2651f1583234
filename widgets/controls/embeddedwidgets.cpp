#include "controls/embeddedwidgets.h"

#include "base/failure.h"
#include "model/cells/registrydata.h"

#include <QApplication>
#include <QFocusEvent>

namespace inspeqt::detail {

namespace {

/// Whether the user is in the widget, or in a popup or a dialog of its own.
bool isInUse(const QWidget* widget)
{
    if (!widget)
        return false;
    for (const QWidget* start : {widget->window()->focusWidget(), QApplication::activePopupWidget(),
                                 QApplication::activeModalWidget()}) {
        for (const QWidget* each = start; each; each = each->parentWidget()) {
            if (each == widget)
                return true;
        }
    }
    return false;
}

} // namespace

QWidget* EmbeddedWidgets::open(const PartRef& spot)
{
    const std::shared_ptr<CellData> cell = m_view.cellOf(*spot.row.get());
    const QPointer<QWidget> widget = widgetFor(spot, *cell->part(spot.part));
    if (widget)
        widget->setFocus(Qt::OtherFocusReason);
    return widget;
}

int EmbeddedWidgets::openedPart(const Row& row) const
{
    const auto entry = std::ranges::find_if(m_entries, [&](const Entry& each) {
        return each.isOnDemand && each.widget && each.spot.row.get() == &row;
    });
    return entry == m_entries.end() ? -1 : entry->spot.part;
}

Row* EmbeddedWidgets::rowInUse() const
{
    const auto entry = std::ranges::find_if(m_entries, isInUse, &Entry::widget);
    return entry == m_entries.end() ? nullptr : entry->spot.row.get();
}

QWidget* EmbeddedWidgets::widgetFor(const PartRef& spot, const PartData& part)
{
    for (const Entry& entry : m_entries) {
        if (entry.spot.partIn(*spot.row.get()) == spot.part)
            return entry.widget;
    }
    QWidget* widget = nullptr;
    m_view.whileBusy([&] { widget = create(spot, part); });
    return widget;
}

QWidget* EmbeddedWidgets::create(const PartRef& spot, const PartData& part)
{
    QWidget* widget = nullptr;
    const Result made = tryRun([&] { widget = part.createWidget(part.context); });
    m_entries.push_back({spot, widget, &part.context.type(), bool(part.paint)});
    part.context.report(made);
    if (!widget)
        return nullptr;
    widget->setParent(m_view.widget().viewport());
    if (widget->accessibleName().isEmpty())
        widget->setAccessibleName(spot.row.get()->label());
    for (QWidget* each : widget->findChildren<QWidget*>() + QWidgetList{widget}) {
        if (each->focusPolicy() == Qt::WheelFocus)
            each->setFocusPolicy(Qt::StrongFocus);
        each->installEventFilter(this);
    }
    m_view.position(*widget, *spot.row.get(), m_view.rectOf(spot));
    widget->show();
    return widget;
}

/// The wheel scrolls the panel past a widget, unless the user has given that the focus.
bool EmbeddedWidgets::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::Wheel)
        return false;
    const auto* widget = static_cast<QWidget*>(watched);
    const auto isIdle = [&](const Entry& entry) {
        return entry.widget && entry.widget->isAncestorOf(widget) && !isInUse(entry.widget);
    };
    if (std::ranges::none_of(m_entries, isIdle))
        return false;
    QCoreApplication::sendEvent(m_view.widget().viewport(), event);
    event->accept();
    return true;
}

PartRef EmbeddedWidgets::spotLeftByTab(bool forwards) const
{
    const QWidget* focused = m_view.widget().window()->focusWidget();
    const auto entry = std::ranges::find_if(m_entries, [&](const Entry& each) {
        return focused && each.widget && each.widget->isAncestorOf(focused);
    });
    if (entry == m_entries.end())
        return {};
    const auto step = forwards ? &QWidget::nextInFocusChain : &QWidget::previousInFocusChain;
    for (const QWidget* next = (focused->*step)();
         next != focused && entry->widget->isAncestorOf(next); next = (next->*step)()) {
        if ((next->focusPolicy() & Qt::TabFocus) != 0 && next->isVisible() && next->isEnabled()
            && !next->focusProxy())
            return {};
    }
    return entry->spot;
}

bool EmbeddedWidgets::isStillNeeded(const Entry& entry, const std::vector<Row*>& visibleRows) const
{
    Row* row = entry.spot.row.get();
    if (!row)
        return false;
    const bool isVisible = std::ranges::find(visibleRows, row) != visibleRows.end();
    if ((entry.isOnDemand || !isVisible) && !isInUse(entry.widget))
        return false;
    const PartData* part = m_view.cellOf(*row)->part(entry.spot.part);
    return part && part->createWidget && &part->context.type() == entry.type
        && !m_view.rectOf(entry.spot).isEmpty();
}

void EmbeddedWidgets::place(const std::vector<Row*>& visibleRows)
{
    const std::size_t revision = revisionOf(m_view.inspectorContext().editors);
    if (std::exchange(m_revision, revision) != revision)
        clear();
    for (const Entry& entry : std::exchange(m_entries, {})) {
        if (isStillNeeded(entry, visibleRows))
            m_entries.push_back(entry);
        else
            discard(entry);
    }
    for (Row* row : visibleRows) {
        const std::shared_ptr<CellData> cell = m_view.cellOf(*row);
        for (int i = 0; const PartData* part = cell->part(i); ++i) {
            if (part->createWidget && !part->paint)
                widgetFor({row, i}, *part);
        }
    }
    for (const Entry& entry : m_entries) {
        if (entry.widget) {
            m_view.position(*entry.widget, *entry.spot.row.get(), m_view.rectOf(entry.spot));
            entry.widget->setEnabled(
                m_view.cellOf(*entry.spot.row.get())->part(entry.spot.part)->isEnabled);
        }
    }
}

void EmbeddedWidgets::discard(const Entry& entry)
{
    if (!entry.widget)
        return;
    if (isInUse(entry.widget))
        m_view.widget().setFocus(Qt::OtherFocusReason);
    entry.widget->hide();
    // It may be in the middle of the edit that took its row away.
    entry.widget->deleteLater();
}

bool EmbeddedWidgets::commit()
{
    QWidget* focused = m_view.widget().window()->focusWidget();
    const auto entry = std::ranges::find_if(m_entries, isInUse, &Entry::widget);
    if (!focused || entry == m_entries.end())
        return true;
    const RowRef row = entry->spot.row;
    // In a window that is not active, Qt moves the focus without telling the widget.
    if (!focused->hasFocus()) {
        QFocusEvent out(QEvent::FocusOut, Qt::OtherFocusReason);
        QCoreApplication::sendEvent(focused, &out);
    }
    m_view.widget().setFocus(Qt::OtherFocusReason);
    return !row.get() || !row.get()->problem;
}

void EmbeddedWidgets::clear()
{
    for (const Entry& entry : std::exchange(m_entries, {}))
        discard(entry);
}

} // namespace inspeqt::detail
