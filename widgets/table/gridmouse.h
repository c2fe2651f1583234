#pragma once

#include "controls/cellmouse.h"

namespace inspeqt::detail {

class GridView;

/// What the mouse does in the grid. A click and a drag select, and a double click edits. Check
/// boxes and buttons act at once; in the current cell, numbers scrub and lists open too.
class GridMouse final : public CellMouse
{
public:
    explicit GridMouse(GridView& view);

private:
    Hit hitAt(const QPoint& point) const override;
    Qt::CursorShape cursorAt(const Hit& hit) const override;
    QString toolTipAt(const Hit& hit) const override;
    void pressOn(const Hit& hit, const QMouseEvent& event) override;
    void click(const Hit& hit) override;
    void beginDrag(const QPoint& moved) override;
    void dragTo(const QPointF& point) override;
    void endDrag(DragEnd end) override;
    void autoScroll() override;
    /// Whether the hit is in the current cell, and nothing else is selected.
    bool isLive(const Hit& hit) const;

    GridView& m_view;
    /// The press was on a cell that was live already.
    bool m_wasLive = false;
};

} // namespace inspeqt::detail
