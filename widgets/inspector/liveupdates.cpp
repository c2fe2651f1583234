#include "inspector/liveupdates.h"

#include "edit/handles/handledata.h"
#include "inspector/inspectorprivate.h"
#include "inspector/propertyview.h"
#include "qt/objectwatch.h"

#include <QEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace inspeqt::detail {

namespace {

/// So many changes in so many milliseconds are each shown at once, and the rest together.
constexpr int burstSize = 3;
constexpr int burstLength = 50;

/// Whether there may be a QObject between the value of the row's parent and its own.
bool mayShowObject(const Row& row)
{
    if (!row.parent || row.isGroupPart())
        return true;
    return row.isValue() && (row.isListed || row.cell)
        && (row.steps.size() > 1 || isHolder(*row.type) || row.type->inherits(typeOf<QObject>()));
}

void collectObjects(const Row& row, std::vector<QPointer<QObject>>& objects)
{
    if (mayShowObject(row)) {
        visitResolved(row.handle(), [&](const Root&, ResolvedPath& resolved) {
            walkIntoContents(resolved);
            for (const ResolvedPath::Level& level : resolved.levels) {
                if (QObject* object = asQObject(level.value))
                    objects.emplace_back(object);
            }
            return true;
        });
    }
    for (const auto& child : row.children)
        collectObjects(*child, objects);
}

} // namespace

LiveUpdates::LiveUpdates(InspectorPrivate& panel)
    : m_panel(panel)
{
    connect(&m_pollTimer, &QTimer::timeout, this, &LiveUpdates::poll);
    m_burstTimer.setSingleShot(true);
    m_burstTimer.setInterval(burstLength);
    connect(&m_burstTimer, &QTimer::timeout, this, [this] {
        if (std::exchange(m_changesInBurst, 0) > burstSize)
            noteChange();
    });

    // An object may have changed between coming into view and being watched.
    m_watchTimer.setSingleShot(true);
    connect(&m_watchTimer, &QTimer::timeout, this, [this] {
        if (watchShownObjects())
            noteChange();
    });
    const auto watchSoon = [this] {
        if (!m_watchTimer.isActive())
            m_watchTimer.start();
    };
    connect(panel.view, &QTreeView::expanded, this, watchSoon);
    connect(panel.view->verticalScrollBar(), &QScrollBar::valueChanged, this, watchSoon);
    connect(panel.view->verticalScrollBar(), &QScrollBar::rangeChanged, this, watchSoon);
    connect(panel.view, &PropertyView::refreshed, this, [this] {
        if (!m_isPolling)
            watchShownObjects();
    });
    whenThreadAnswers(*this, [this] { noteChange(); });
    panel.view->installEventFilter(this);
}

LiveUpdates::~LiveUpdates() = default;

void LiveUpdates::setPollInterval(int interval)
{
    m_pollTimer.setInterval(std::max(interval, 0));
    if (m_isShown && interval > 0)
        m_pollTimer.start();
    else
        m_pollTimer.stop();
}

bool LiveUpdates::eventFilter(QObject*, QEvent* event)
{
    // These come for a minimized window too, in which isVisible() stays true.
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        m_isShown = event->type() == QEvent::Show;
        setPollInterval(pollInterval());
    }
    return false;
}

void LiveUpdates::poll()
{
    // A dock widget behind another's tab is not hidden, but moved out of sight.
    if (m_panel.rows.isBusy() || m_panel.view->viewport()->visibleRegion().isEmpty())
        return;
    if (m_panel.isSelectionStale()) {
        m_panel.refresh();
        return;
    }
    const auto categories = m_panel.rows.categories();
    {
        const QScopedValueRollback guard(m_isPolling, true);
        m_panel.findFavorites();
        m_panel.view->poll();
    }
    if (categories != m_panel.rows.categories())
        m_panel.updateBars();
}

bool LiveUpdates::watchShownObjects()
{
    if (m_panel.rows.isBusy()) {
        m_watchTimer.start();
        return false;
    }
    std::vector<QPointer<QObject>> objects;
    {
        const auto busy = m_panel.rows.markBusy();
        collectObjects(m_panel.rows.root(), objects);
    }
    bool hasNew = false;
    auto before = std::exchange(m_watched, {});
    for (const QPointer<QObject>& object : objects) {
        if (!object || m_watched.contains(object))
            continue;
        Watched& watched = m_watched[object] = std::move(before[object]);
        if (watched.object)
            continue;
        watched = {object, std::make_unique<ObjectWatch>(*object, [this](ObjectWatch::Event) {
                       noteChange();
                   })};
        hasNew = true;
    }
    return hasNew;
}

void LiveUpdates::noteChange()
{
    if (m_panel.isRefreshPosted())
        return;
    if (!m_burstTimer.isActive())
        m_burstTimer.start();
    if (++m_changesInBurst <= burstSize)
        m_panel.requestRefresh();
}

} // namespace inspeqt::detail
