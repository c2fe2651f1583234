#include "frames.h"

#include <QApplication>
#include <QDeadlineTimer>

namespace bench {
namespace {

QTreeView& treeIn(QWidget& window)
{
    auto* tree = qobject_cast<QTreeView*>(&window);
    tree = tree ? tree : window.findChild<QTreeView*>();
    require(tree != nullptr, "the window has no tree");
    return *tree;
}

/// The window system may still be closing the window of the trial before, and uncovering others.
void finishEarlierWork()
{
    QApplication::sync();
}

} // namespace

Frames::Frames(QWidget& window)
    : m_window(window)
    , m_tree(treeIn(window))
{
    m_tree.viewport()->installEventFilter(this);
}

void Frames::paintedAfter(const std::function<void()>& work)
{
    const int before = m_count;
    work();
    const QDeadlineTimer deadline(std::chrono::minutes(1));
    // One more turn after the last frame, for whatever that has left to do.
    for (int seen = -1; m_count == before || m_count != seen; QApplication::processEvents()) {
        require(!deadline.hasExpired(), "nothing was painted");
        seen = m_count;
    }
}

Seconds Frames::timeToFrame(const std::function<void()>& work)
{
    finishEarlierWork();
    return timed([&] { paintedAfter(work); });
}

void Frames::open()
{
    paintedAfter([this] {
        m_window.resize(panelSize);
        m_window.show();
    });
}

bool Frames::eventFilter(QObject*, QEvent* event)
{
    m_count += event->type() == QEvent::Paint ? 1 : 0;
    return false;
}

Seconds timeOpening(const std::function<QWidget&()>& make)
{
    finishEarlierWork();
    return timed([&] { Frames(make()).open(); });
}

Seconds openEmptyTree()
{
    std::optional<QTreeView> tree;
    return timeOpening([&]() -> QWidget& { return tree.emplace(); });
}

} // namespace bench
