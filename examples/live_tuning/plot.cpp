#include "plot.h"

#include <QLocale>
#include <QPainter>

#include <cmath>

namespace tuning {

Plot::Plot(QString title, QWidget* parent)
    : QWidget(parent)
    , m_title(std::move(title))
{
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setMinimumSize(QSize(26, 10) * fontMetrics().height());
}

void Plot::setAxis(Axis axis)
{
    m_axis = std::move(axis);
    update();
}

QPolygonF Plot::curve(double Sample::* value, const QRectF& area, double range) const
{
    const double step = area.width() / Axis::traceLength;
    double x = area.right() - step * static_cast<double>(m_axis.trace.size());
    QPolygonF points;
    for (const Sample& sample : m_axis.trace) {
        x += step;
        points += QPointF(x, area.center().y() - sample.*value / range * area.height() / 2);
    }
    return points;
}

void Plot::drawGrid(QPainter& painter, const QRectF& area, double range) const
{
    const double unit = fontMetrics().height();
    QColor faint = palette().color(QPalette::Text);
    faint.setAlpha(28);
    for (const double share : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
        const double y = area.center().y() - share * area.height() / 2;
        painter.fillRect(QRectF(area.left(), y, area.width(), 1), faint);
        painter.drawText(QRectF(0, y - unit / 2, area.left() - unit / 2, unit), Qt::AlignRight,
                         locale().toString(share * range) + QChar(0xB0));
    }
    constexpr int seconds = Axis::traceLength / Axis::samplesPerSecond;
    for (int second = 0; second <= seconds; ++second) {
        const double x = area.left() + area.width() * second / seconds;
        painter.fillRect(QRectF(x, area.top(), 1, area.height()), faint);
    }
}

void Plot::paintEvent(QPaintEvent*)
{
    double widest = 1;
    for (const Sample& sample : m_axis.trace)
        widest = std::max({widest, std::abs(sample.wanted), std::abs(sample.angle)});
    const double range = std::ceil(widest * 1.05 / 20) * 20;

    const int unit = fontMetrics().height();
    const QRectF area = rect().marginsRemoved(QMargins(4, 3, 1, 1) * unit);
    QPainter painter(this);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    drawGrid(painter, area, range);

    QPointF legend(area.left(), 1.75 * unit);
    const auto label = [&](const QString& text, const QColor& color) {
        painter.setPen(color);
        painter.drawText(legend, text);
        legend.rx() += fontMetrics().horizontalAdvance(text) + 1.5 * unit;
    };
    const auto draw = [&](const QString& name, double Sample::* value, double top, QPen pen) {
        label(name, pen.color());
        pen.setJoinStyle(Qt::RoundJoin);
        painter.setPen(pen);
        painter.drawPolyline(curve(value, area, top));
    };
    painter.setRenderHint(QPainter::Antialiasing);
    label(m_title, palette().color(QPalette::Text));
    const double peak = m_axis.mechanics.peakTorque;
    draw(tr("Wanted"), &Sample::wanted, range, {palette().color(QPalette::PlaceholderText), 1});
    draw(tr("Torque, of %L1 Nm").arg(peak), &Sample::torque, peak, {QColor(214, 120, 30), 1});
    draw(tr("Angle"), &Sample::angle, range, {palette().color(QPalette::Highlight), 2});
}

} // namespace tuning
