#pragma once

#include <QHeaderView>

namespace inspeqt::detail {

class GridView;

/// The columns' labels, under their categories. The name's stays in place, as its column does. A
/// click sorts, and with Ctrl or Shift selects the column.
class GridHeader final : public QHeaderView
{
public:
    explicit GridHeader(GridView& view);

    QSize sizeHint() const override;

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    bool showsGroups() const;
    /// The column whose trailing edge is at `x`; else -1.
    int edgeAt(int x) const;
    void paintLabel(QPainter& painter, int column, const std::vector<int>& selected) const;
    void paintGroups(QPainter& painter, const std::vector<int>& columns) const;

    GridView& m_view;
    int m_pressed = -1;
    int m_resized = -1;
};

} // namespace inspeqt::detail
