#include "editors/colorcontrols.h"

#include "controls/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>
#include <QtMath>

namespace inspeqt::detail {
namespace {

qreal knobRadius(const QWidget& widget)
{
    return widget.fontMetrics().height() * 0.42;
}

/// Where the knob's centre can be: the knob and its focus ring stay inside the widget.
QRectF travelOf(const QWidget& widget)
{
    const qreal margin = std::ceil(knobRadius(widget)) + 3;
    return QRectF(widget.rect()).adjusted(margin, margin, -margin, -margin);
}

bool showsFocus(const QWidget& widget)
{
    return widget.hasFocus() && widget.window()->testAttribute(Qt::WA_KeyboardFocusChange);
}

/// A white ring with a dark edge, which can be seen on any colour.
void paintKnob(QPainter& painter, const QWidget& widget, const QPointF& centre, const QColor& color)
{
    const qreal radius = knobRadius(widget);
    painter.setPen(Qt::NoPen);
    const auto disc = [&](const QColor& fill, qreal size) {
        painter.setBrush(fill);
        painter.drawEllipse(centre, size, size);
    };
    if (showsFocus(widget))
        disc(Theme(widget).accent, radius + 3);
    disc(QColor(0, 0, 0, 90), radius + 1);
    disc(Qt::white, radius);
    disc(color, radius - 2);
}

} // namespace

ShadePlane::ShadePlane(QWidget* parent)
    : QWidget(parent)
{
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
}

void ShadePlane::setShade(double hue, double saturation, double value)
{
    m_hue = hue;
    m_saturation = saturation;
    m_value = value;
    update();
}

void ShadePlane::paintEvent(QPaintEvent*)
{
    const QRectF area = travelOf(*this);
    QLinearGradient tint(area.topLeft(), area.topRight());
    tint.setStops({{0, Qt::white}, {1, Rgba::fromHsv(m_hue, 1, 1).toColor()}});
    QLinearGradient shade(area.topLeft(), area.bottomLeft());
    shade.setStops({{0, QColor(0, 0, 0, 0)}, {1, Qt::black}});
    QPainterPath shape;
    shape.addRoundedRect(area, knobRadius(*this) * 0.6, knobRadius(*this) * 0.6);

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillPath(shape, tint);
    painter.fillPath(shape, shade);
    Theme(*this).drawBox(painter, area.toRect(), {}, QColor(128, 128, 128, 70));
    paintKnob(painter, *this,
              area.bottomLeft() + QPointF(area.width() * m_saturation, -area.height() * m_value),
              Rgba::fromHsv(m_hue, m_saturation, m_value).toColor());
}

void ShadePlane::mouseMoveEvent(QMouseEvent* event)
{
    const QRectF area = travelOf(*this);
    if (event->buttons().testFlag(Qt::LeftButton)) {
        moveTo((event->position().x() - area.left()) / area.width(),
               (area.bottom() - event->position().y()) / area.height());
    }
}

void ShadePlane::keyPressEvent(QKeyEvent* event)
{
    const double step = event->modifiers().testFlag(Qt::ShiftModifier) ? 0.1 : 0.01;
    const int key = event->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right)
        moveTo(m_saturation + (key == Qt::Key_Right ? step : -step), m_value);
    else if (key == Qt::Key_Up || key == Qt::Key_Down)
        moveTo(m_saturation, m_value + (key == Qt::Key_Up ? step : -step));
    else
        event->ignore();
}

void ShadePlane::moveTo(double saturation, double value)
{
    setShade(m_hue, std::clamp(saturation, 0.0, 1.0), std::clamp(value, 0.0, 1.0));
    Q_EMIT moved();
}

ColorStrip::ColorStrip(int steps, QWidget* parent)
    : QSlider(Qt::Horizontal, parent)
{
    setRange(0, steps);
    setLayoutDirection(Qt::LeftToRight);
    setFocusPolicy(Qt::StrongFocus);
    setFixedHeight(2 * (qCeil(knobRadius(*this)) + 3));
}

void ColorStrip::present(double fraction, QList<QColor> track, const QColor& knob)
{
    const QSignalBlocker quiet(this);
    setValue(qRound(std::clamp(fraction, 0.0, 1.0) * maximum()));
    m_track = std::move(track);
    m_knob = knob;
    update();
}

void ColorStrip::paintEvent(QPaintEvent*)
{
    const QRectF travel = travelOf(*this);
    const qreal half = std::round(knobRadius(*this) * 0.7);
    const QRectF track(travel.left(), height() / 2.0 - half, travel.width(), 2 * half);
    QLinearGradient gradient(track.topLeft(), track.topRight());
    for (qsizetype i = 0; i < m_track.size(); ++i)
        gradient.setColorAt(static_cast<qreal>(i) / static_cast<qreal>(m_track.size() - 1),
                            m_track[i]);
    QPainterPath shape;
    shape.addRoundedRect(track, half, half);

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrushOrigin(track.topLeft());
    if (!m_track.isEmpty() && m_track.front().alpha() < 255)
        painter.fillPath(shape, checkerboard(half));
    painter.fillPath(shape, gradient);
    paintKnob(painter, *this, {track.left() + track.width() * fraction(), track.center().y()},
              m_knob);
}

void ColorStrip::mouseMoveEvent(QMouseEvent* event)
{
    const QRectF travel = travelOf(*this);
    if (event->buttons().testFlag(Qt::LeftButton))
        setValue(qRound((event->position().x() - travel.left()) / travel.width() * maximum()));
}

void ComparisonButton::setColors(const QColor& before, const QColor& after)
{
    m_before = before;
    m_after = after;
    update();
}

void ComparisonButton::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    paintSwatch(painter, rect(), {m_before, m_after}, palette());
    if (showsFocus(*this)) {
        const Theme theme(*this);
        theme.drawBox(painter, rect(), {}, theme.accent);
    }
}

PopupButton::PopupButton(const QString& text, Emphasis emphasis, QWidget* parent)
    : QAbstractButton(parent)
    , m_emphasis(emphasis)
{
    setText(text);
    setAttribute(Qt::WA_Hover);
}

QSize PopupButton::sizeHint() const
{
    const Theme theme(*this);
    return {fontMetrics().horizontalAdvance(text()) + 2 * theme.unit, theme.fieldHeight};
}

void PopupButton::paintEvent(QPaintEvent*)
{
    const Theme theme(*this);
    const bool isDefault = m_emphasis == Default;
    const QColor inside = mixed(isDefault ? theme.accent : theme.band, theme.text,
                                isDown()           ? 0.2F
                                    : underMouse() ? 0.1F
                                                   : 0.0F);
    QPainter painter(this);
    theme.drawBox(painter, rect(), inside,
                  showsFocus(*this) ? theme.text
                      : isDefault   ? inside
                                    : theme.border);
    painter.setPen(isDefault ? theme.onAccent : theme.text);
    painter.drawText(rect(), Qt::AlignCenter, text());
}

} // namespace inspeqt::detail
