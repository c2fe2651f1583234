#pragma once

#include "document.h"

#include <QGraphicsView>

class QGraphicsPathItem;

namespace level {

/// The level from above, in metres. Entities are selected and dragged here; the wheel zooms.
class Canvas : public QGraphicsView
{
public:
    /// The document must outlive the canvas.
    explicit Canvas(Document& document, QWidget* parent = nullptr);
    ~Canvas() override;

    /// The grid point in the middle of the view.
    glm::vec2 center() const;

protected:
    void drawBackground(QPainter* painter, const QRectF& area) override;
    void drawForeground(QPainter* painter, const QRectF& area) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void showDocument();
    void selectInDocument();

    Document& m_document;
    /// The scene owns them.
    std::map<EntityId, QGraphicsPathItem*> m_items;
    /// Where the button went down on an entity, until it is released or Escape is pressed.
    std::optional<QPoint> m_grip;
    bool m_isDragging = false;
    bool m_isShowing = false;
};

} // namespace level
