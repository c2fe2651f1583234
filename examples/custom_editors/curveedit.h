#pragma once

#include <inspeqt/cell.h>

#include <QWidget>

/// Edits a Curve with the mouse and the keyboard. It keeps no copy of the curve: it reads and
/// writes through the handle, which brings undo, clamps and the editing of many objects at once.
class CurveEdit : public QWidget
{
public:
    explicit CurveEdit(const inspeqt::EditorContext& context);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// As (time, value); none where the selected objects differ.
    QList<QPointF> keys() const;
    void setKeys(const QList<QPointF>& keys, inspeqt::EditPhase phase);
    void moveKey(const QPointF& place, inspeqt::EditPhase phase);
    qsizetype keyAt(const QPointF& position) const;
    QTransform toPixels() const;

    inspeqt::EditorContext m_context;
    qsizetype m_current = 0;
    bool m_isDragging = false;
};
