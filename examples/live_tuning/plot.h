#pragma once

#include "gimbal.h"

#include <QWidget>

namespace tuning {

/// The last seconds of one axis: the angle that was wanted, the angle reached, and the torque.
class Plot : public QWidget
{
public:
    explicit Plot(QString title, QWidget* parent = nullptr);

    /// It keeps a copy, so that it paints without the lock.
    void setAxis(Axis axis);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void drawGrid(QPainter& painter, const QRectF& area, double range) const;
    /// `range` is the value at the top of the area.
    QPolygonF curve(double Sample::* value, const QRectF& area, double range) const;

    QString m_title;
    Axis m_axis;
};

} // namespace tuning
