#include "clockface.h"

#include <QLocale>
#include <QPainter>
#include <QPainterPath>

namespace desk {

namespace {

// The dial is drawn round the origin, with a radius of 100.
constexpr QRectF dialBox(-100, -100, 200, 200);

void drawRay(QPainter& painter, double turns, double from, double to, const QColor& color,
             double width)
{
    painter.setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QTransform().rotate(360 * turns).map(QLineF(0, -from, 0, -to)));
}

void drawLabel(QPainter& painter, const QString& text, double y, int height, const QColor& color)
{
    QFont font = painter.font();
    font.setPixelSize(height);
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(dialBox.translated(0, y), Qt::AlignCenter, text);
}

void drawHands(QPainter& painter, const Settings& settings, QTime time)
{
    for (int hour = 0; hour < 12; ++hour)
        drawRay(painter, hour / 12.0, hour % 3 == 0 ? 80 : 86, 90, settings.ink, 2.5);
    const int seconds = time.msecsSinceStartOfDay() / 1000;
    drawRay(painter, seconds / 43200.0, 0, 48, settings.ink, 7);
    drawRay(painter, seconds / 3600.0, 0, 74, settings.ink, 4.5);
    if (settings.showSeconds)
        drawRay(painter, seconds / 60.0, -14, 80, settings.accent, 2);
}

void drawDigits(QPainter& painter, const Settings& settings, QTime time)
{
    const QString format =
        settings.twentyFourHours ? QStringLiteral("HH:mm") : QStringLiteral("h:mm AP");
    drawLabel(painter, time.toString(format), 0, settings.twentyFourHours ? 50 : 34, settings.ink);
    if (settings.showSeconds)
        drawRay(painter, time.second() / 60.0, 88, 90, settings.accent, 7);
}

} // namespace

void drawClock(QPainter& painter, const Settings& settings, const QImage& picture,
               const QDateTime& now)
{
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.scale(settings.size / dialBox.width(), settings.size / dialBox.height());
    painter.translate(-dialBox.topLeft());

    QPainterPath dial;
    dial.addEllipse(dialBox);
    painter.fillPath(dial, settings.dial);
    if (!picture.isNull()) {
        const double scale = dialBox.width() / std::min(picture.width(), picture.height());
        QBrush brush(picture);
        brush.setTransform(QTransform::fromScale(scale, scale)
                               .translate(picture.width() / -2.0, picture.height() / -2.0));
        painter.fillPath(dial, brush);
    }

    if (settings.showWeekday) {
        const QString day = QLocale().dayName(now.date().dayOfWeek(), QLocale::ShortFormat);
        drawLabel(painter, day, 48, 17, settings.accent);
    }
    if (settings.style == Style::Analog)
        drawHands(painter, settings, now.time());
    else
        drawDigits(painter, settings, now.time());
    painter.restore();
}

} // namespace desk
