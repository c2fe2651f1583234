#include "model/cells/rgba.h"

#include <QPainter>
#include <QPainterPath>
#include <QPalette>
#include <QRegularExpression>

#include <cmath>

namespace inspeqt::detail {
namespace {

int toByte(double channel)
{
    return qRound(std::clamp(channel, 0.0, 1.0) * 255);
}

/// Red, green, blue and perhaps alpha; empty if the text is no colour.
QByteArray bytesIn(const QString& text)
{
    static const QRegularExpression pattern(
        QStringLiteral("^(?:#|0x)?([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})$"),
        QRegularExpression::CaseInsensitiveOption);
    QString digits = pattern.match(text).captured(1);
    if (digits.isEmpty()) {
        const QColor named = text.startsWith(u'#') ? QColor() : QColor::fromString(text);
        if (!named.isValid())
            return {};
        digits = named.name().mid(1) + (named.alpha() == 0 ? QLatin1String("00") : QLatin1String());
    } else if (digits.size() <= 4) {
        for (qsizetype i = digits.size(); i-- > 0;)
            digits.insert(i, QChar(digits.at(i)));
    }
    return QByteArray::fromHex(digits.toLatin1());
}

} // namespace

Rgba Rgba::fromHsv(double hue, double saturation, double value, double opacity)
{
    const auto channel = [=](double offset) {
        const double sector = std::fmod(offset + hue * 6, 6);
        return value * (1 - saturation * std::clamp(std::min(sector, 4 - sector), 0.0, 1.0));
    };
    return {{channel(5), channel(3), channel(1), opacity}};
}

QColor Rgba::toColor() const
{
    return {toByte(channels[0]), toByte(channels[1]), toByte(channels[2]), toByte(channels[alpha])};
}

QString Rgba::hex() const
{
    QString text = QStringLiteral("#");
    for (std::size_t i = 0; i < channels.size(); ++i) {
        if (i != alpha || toByte(channels[i]) != 255)
            text += QStringLiteral("%1").arg(toByte(channels[i]), 2, 16, QChar(u'0'));
    }
    return text.toUpper();
}

std::optional<Rgba> Rgba::withHex(const QString& text) const
{
    const QByteArray bytes = bytesIn(text.trimmed());
    if (bytes.isEmpty())
        return std::nullopt;
    Rgba changed = *this;
    auto channel = changed.channels.begin();
    for (const char digitPair : bytes) {
        const int byte = static_cast<unsigned char>(digitPair);
        if (byte != toByte(*channel))
            *channel = byte / 255.0;
        ++channel;
    }
    return changed;
}

std::size_t Rgba::channelsIn(const QString& text)
{
    return static_cast<std::size_t>(bytesIn(text.trimmed()).size());
}

QBrush checkerboard(qreal square)
{
    const int side = std::max(2, qRound(square));
    QImage tile(2 * side, 2 * side, QImage::Format_RGB32);
    tile.fill(QColor(0xE8, 0xE8, 0xE8));
    {
        QPainter painter(&tile);
        for (const int corner : {0, side})
            painter.fillRect(corner, corner, side, side, QColor(0xA8, 0xA8, 0xA8));
    }
    return tile;
}

void paintSwatch(QPainter& painter, const QRect& rect, const QList<QColor>& colors,
                 const QPalette& palette)
{
    const qreal radius = painter.fontMetrics().height() / 4.0;
    QPainterPath shape;
    shape.addRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrushOrigin(rect.center());
    const auto count = static_cast<int>(colors.size());
    for (int i = 0; i < count; ++i) {
        const int left = rect.width() * i / count;
        const int right = rect.width() * (i + 1) / count;
        painter.save();
        painter.setClipRect(QRect(rect.left() + left, rect.top(), right - left, rect.height()),
                            Qt::IntersectClip);
        if (colors[i].alpha() < 255)
            painter.fillPath(shape, checkerboard(rect.height() / 4.0));
        painter.fillPath(shape, colors[i]);
        painter.restore();
    }
    QColor outline = palette.color(QPalette::Text);
    outline.setAlphaF(0.2F);
    painter.strokePath(shape, outline);
    painter.restore();
}

} // namespace inspeqt::detail
