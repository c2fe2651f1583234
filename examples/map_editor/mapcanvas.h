#pragma once

#include "map.h"

#include <inspeqt/propertyhandle.h>

#include <QWidget>

#include <optional>
#include <set>

namespace maps {

/// Paints the map, and tells of clicks and drags. It changes nothing itself.
class MapCanvas : public QWidget
{
public:
    MapCanvas(const Map& map, const std::set<int>& selection);

    std::function<void(std::set<int>)> select;
    /// `offset` is from where the drag began.
    std::function<void(QPoint offset, inspeqt::EditPhase)> drag;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void endDrag(inspeqt::EditPhase phase);

    const Map& m_map;
    const std::set<int>& m_selection;
    std::optional<QPoint> m_press;
    bool m_isDragging = false;
};

} // namespace maps
