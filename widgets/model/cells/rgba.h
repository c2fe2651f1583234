#pragma once

// An exact colour, its hexadecimal text, and the painting of swatches.

#include <QBrush>
#include <QColor>
#include <QRect>

#include <array>
#include <optional>

class QPainter;
class QPalette;

namespace inspeqt::detail {

/// Red, green, blue and alpha, where 1 is full. Unlike a QColor, it rounds and clamps nothing.
struct Rgba
{
    static constexpr std::size_t alpha = 3;

    /// Each from 0 to 1.
    static Rgba fromHsv(double hue, double saturation, double value, double opacity = 1);
    QColor toColor() const;

    /// "#FFC773", or "#FFC77380" when it is not opaque.
    QString hex() const;
    /// This colour, changed to what `text` says: 3, 4, 6 or 8 digits, or a name such as "teal". A
    /// channel that the text leaves out, or agrees with, stays exactly as it is.
    std::optional<Rgba> withHex(const QString& text) const;

    /// How many channels withHex() reads in the text: 3, 4, or none.
    static std::size_t channelsIn(const QString& text);

    std::array<double, 4> channels = {0, 0, 0, 1};
};

/// What shows through a colour that is not opaque.
QBrush checkerboard(qreal square);
/// A rounded patch with an outline, in which the colours stand side by side.
void paintSwatch(QPainter& painter, const QRect& rect, const QList<QColor>& colors,
                 const QPalette& palette);

} // namespace inspeqt::detail
