#pragma once

// The controls of the colour picker. A spectrum is not mirrored in a right-to-left layout.

#include "model/cells/rgba.h"

#include <QAbstractButton>
#include <QSlider>

namespace inspeqt::detail {

/// Saturation from left to right, and value from the bottom up.
class ShadePlane : public QWidget
{
    Q_OBJECT

public:
    explicit ShadePlane(QWidget* parent);

    double saturation() const { return m_saturation; }
    double value() const { return m_value; }
    void setShade(double hue, double saturation, double value);

Q_SIGNALS:
    /// By the user.
    void moved();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void moveTo(double saturation, double value);

    double m_hue = 0;
    double m_saturation = 0;
    double m_value = 0;
};

/// A slider whose track is a gradient.
class ColorStrip : public QSlider
{
public:
    ColorStrip(int steps, QWidget* parent);

    double fraction() const { return static_cast<double>(value()) / maximum(); }
    /// Sends no signal. The colours are spread evenly along the track.
    void present(double fraction, QList<QColor> track, const QColor& knob);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QList<QColor> m_track;
    QColor m_knob;
};

/// The colour as it was, beside the colour as it is.
class ComparisonButton : public QAbstractButton
{
public:
    using QAbstractButton::QAbstractButton;
    void setColors(const QColor& before, const QColor& after);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QColor m_before;
    QColor m_after;
};

/// A button that looks like those in the rows.
class PopupButton : public QAbstractButton
{
public:
    enum Emphasis { Plain, Default };
    PopupButton(const QString& text, Emphasis emphasis, QWidget* parent);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Emphasis m_emphasis;
};

} // namespace inspeqt::detail
