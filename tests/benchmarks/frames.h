#pragma once

#include "report.h"

#include <QTreeView>

namespace bench {

inline constexpr QSize panelSize(480, 900);

/// Counts the paint events of a window's tree.
class Frames : public QObject
{
public:
    /// `window` is the tree, or holds it.
    explicit Frames(QWidget& window);

    QTreeView& tree() const { return m_tree; }
    int count() const { return m_count; }

    /// Does the work, and handles events until the tree has been painted.
    void paintedAfter(const std::function<void()>& work);
    Seconds timeToFrame(const std::function<void()>& work);
    /// Shows the window at the panel's size, up to its first frame.
    void open();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget& m_window;
    QTreeView& m_tree;
    int m_count = 0;
};

/// From making a window to its first frame. The window must outlive the call.
Seconds timeOpening(const std::function<QWidget&()>& make);
Seconds openEmptyTree();

} // namespace bench
