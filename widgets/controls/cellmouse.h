#pragma once

#include "controls/cellview.h"

class QDropEvent;

namespace inspeqt::detail {

/// What the mouse does to the parts of cells: hovering, clicks, scrubbing and drops. Each view adds
/// what lies round them.
class CellMouse
{
public:
    virtual ~CellMouse() = default;

    /// Handles an event of the viewport. True if it was used.
    bool handle(QEvent& event);
    bool isDragging() const { return m_state != State::Idle && m_state != State::Pressed; }
    /// Ends a drag, and restores what it changed.
    void cancel();
    /// Ends a scrub as a release does; the rest of the movement is ignored. False if refused.
    bool commit();
    void dropIfGone();

    Zone hoveredZone(const Row& row, int& part) const;
    /// Whether what hovers is data that a drop handler of the registries would take.
    bool isOverDropTarget() const { return m_isOverDropTarget; }
    /// Shows a scrub's value in a cell whose property has not been written yet.
    void showScrubbedValue(const Row& row, CellData& cell) const;

protected:
    /// Dragging is any drag of the view's own.
    enum class State { Idle, Pressed, Scrubbing, Forwarding, Dragging };
    enum class DragEnd { Dropped, Cancelled };

    struct Hit
    {
        bool isAt(const Hit& other) const
        {
            return spot.row.get() == other.spot.row.get() && spot.part == other.spot.part
                && zone == other.zone;
        }

        PartRef spot;
        Zone zone = Zone::None;
    };

    explicit CellMouse(CellView& view);

    virtual Hit hitAt(const QPoint& point) const = 0;
    virtual Qt::CursorShape cursorAt(const Hit& hit) const;
    /// Rich text.
    virtual QString toolTipAt(const Hit& hit) const;
    /// The left button has gone down on a row.
    virtual void pressOn(const Hit& hit, const QMouseEvent& event) = 0;
    virtual void click(const Hit& hit);
    /// The mouse has moved in State::Pressed, on a row that is still there.
    virtual void beginDrag(const QPoint& moved) = 0;
    virtual void dragTo(const QPointF& point) = 0;
    virtual void endDrag(DragEnd end) = 0;
    /// Scrolls towards `m_lastPoint`. It is called while `m_autoScroll` runs.
    virtual void autoScroll() = 0;

    const PartData* partAt(const Hit& hit) const;
    void pressPart(const Hit& hit, const QMouseEvent& event);
    /// False unless the press was on a number, and the mouse has gone far enough sideways.
    bool beginScrub(const QPoint& moved);

    State m_state = State::Idle;
    Hit m_pressed;
    QPoint m_lastPoint;
    QTimer m_autoScroll;

private:
    struct Scrub
    {
        /// As it was when the drag began.
        PartData part;
        int width = 0;
        double lastX = 0;
        ScrubDistance distance = {};
        std::vector<std::string> texts = {};
    };

    void hover(const Hit& hit);
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void scrub(const QMouseEvent& event);
    bool endScrub(Result (PropertyHandle::*end)() const);
    void forward(const QMouseEvent& event);
    void drag(QDropEvent& event);

    CellView& m_view;
    Hit m_hovered;
    bool m_isOverDropTarget = false;
    QPoint m_pressPoint;
    std::optional<Scrub> m_scrub;
    QPointer<QWidget> m_receiver;
};

} // namespace inspeqt::detail
