#pragma once

#include "controls/cellmouse.h"
#include "inspector/propertyview.h"

namespace inspeqt::detail {

/// What the mouse does in the panel besides working parts: folding, reordering and the splitter.
class MouseInput final : public CellMouse
{
public:
    explicit MouseInput(PropertyView& view);

    void paintDropLine(QPainter& painter) const;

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
    void aim(const QPoint& point);

    PropertyView& m_view;
    /// The dragged element would go before this index; the line is drawn at `m_dropY`.
    std::optional<std::size_t> m_dropIndex;
    int m_dropY = 0;
};

} // namespace inspeqt::detail
