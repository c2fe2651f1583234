#pragma once

#include "view/propertyview.h"

class QDropEvent;
class QHelpEvent;

namespace inspeqt::detail {

/// All that the mouse does in the view: clicks, scrubbing, reordering, the splitter, and drops.
class MouseInput
{
public:
    explicit MouseInput(PropertyView& view);

    /// For the viewport's events. True if it was used.
    bool handle(QEvent& event);
    bool isDragging() const { return m_mode != Mode::Idle && m_mode != Mode::Pressed; }
    /// Ends a drag, and restores what it changed.
    void cancel();
    void dropIfGone();

    Zone hoveredZone(const Row& row, int& part) const;
    /// Shows a scrub's value in a cell whose property has not been written yet.
    void showScrubbedValue(const Row& row, CellData& cell) const;
    void paintDropLine(QPainter& painter) const;

private:
    enum class Mode { Idle, Pressed, Scrubbing, Reordering, Splitting, Forwarding };

    struct Hit
    {
        bool isAt(const Hit& other) const
        {
            return spot.row.get() == other.spot.row.get() && spot.part == other.spot.part
                && zone == other.zone;
        }

        Spot spot;
        Zone zone = Zone::None;
    };

    struct Scrub
    {
        /// As it was when the drag began.
        Part part;
        int width = 0;
        double lastX = 0;
        ScrubDistance distance = {};
        std::vector<std::string> texts = {};
    };

    Hit hitAt(const QPoint& point) const;
    const Part* partAt(const Hit& hit) const;
    void hover(const Hit& hit);
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void click(const Hit& hit);
    void beginDrag(const QPoint& moved);
    void scrub(const QMouseEvent& event);
    void endScrub(Result (PropertyHandle::*end)() const);
    void aim(const QPoint& point);
    void forward(const QMouseEvent& event);
    void drag(QDropEvent& event);
    void showToolTip(const QHelpEvent& event) const;

    PropertyView& m_view;
    Mode m_mode = Mode::Idle;
    Hit m_hovered;
    Hit m_pressed;
    QPoint m_pressPoint;
    QPoint m_lastPoint;
    std::optional<Scrub> m_scrub;
    /// The dragged element would go before this index; the line is drawn at `m_dropY`.
    std::optional<std::size_t> m_dropIndex;
    int m_dropY = 0;
    QTimer m_autoScroll;
    QPointer<QWidget> m_receiver;
};

} // namespace inspeqt::detail
