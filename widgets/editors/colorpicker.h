#pragma once

#include "model/cells/rgba.h"

#include <QWidget>

class QLineEdit;

namespace inspeqt::detail {

class ColorStrip;
class ComparisonButton;
class ShadePlane;

/// A popup with a plane of shades, strips for hue and alpha, and a field in hexadecimal.
class ColorPicker : public QWidget
{
    Q_OBJECT

public:
    enum Channels { Opaque, WithAlpha };

    ColorPicker(const Rgba& original, Channels channels, QWidget* parent);

    /// `color` with what the user has set here: the tint, the alpha, both or neither.
    Rgba appliedTo(const Rgba& color) const;

Q_SIGNALS:
    void edited();
    /// It closes next.
    void canceled();

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QLayout* makeFooter();
    void setColor(const Rgba& color);
    void takeTint();
    void takeAlpha();
    void takeHex();
    void revert();
    void showHex();
    void updateControls();

    Rgba m_original;
    Rgba m_color;
    Rgba m_beforeTyping;
    bool m_tintIsSet = false;
    bool m_alphaIsSet = false;
    /// Grey has no hue, so it is kept apart from the colour.
    double m_hue = 0;

    ShadePlane* m_plane;
    ColorStrip* m_hueStrip;
    ColorStrip* m_alphaStrip;
    ComparisonButton* m_comparison;
    QLineEdit* m_hex;
};

} // namespace inspeqt::detail
