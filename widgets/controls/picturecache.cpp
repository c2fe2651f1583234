#include "controls/picturecache.h"

#include <QCache>
#include <QPaintEngine>
#include <QPainter>

namespace inspeqt::detail {

namespace {

// In bytes.
constexpr qsizetype pictureCacheSize = 4 << 20;
constexpr qsizetype largestCachedPicture = pictureCacheSize / 8;

struct PictureKey
{
    bool operator==(const PictureKey&) const = default;
    friend std::size_t qHash(const PictureKey& key, std::size_t seed)
    {
        return qHashMulti(qHashBits(key.look.data(), sizeof(key.look), seed), key.size,
                          key.phase[0], key.phase[1]);
    }

    PictureLook look;
    QSize size;
    qreal scale;
    /// At a scale such as 1.5, a picture may start in the middle of one of the screen's pixels.
    std::array<int, 2> phase;
};

bool paintsPixels(const QPainter& painter, const QTransform& toDevice)
{
    return painter.paintEngine()->type() == QPaintEngine::Raster
        && toDevice.type() <= QTransform::TxScale && toDevice.m11() == toDevice.m22()
        && toDevice.m11() > 0;
}

} // namespace

void drawCached(QPainter& painter, const QRect& bounds, const PictureLook& look,
                FunctionRef<void(QPainter&)> draw)
{
    const QTransform toDevice = painter.deviceTransform();
    const QRectF exact = toDevice.mapRect(QRectF(bounds));
    const QRect pixels = exact.toAlignedRect();
    const qsizetype bytes = qsizetype(4) * pixels.width() * pixels.height();
    if (bounds.isEmpty() || bytes > largestCachedPicture || !paintsPixels(painter, toDevice)) {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        draw(painter);
        painter.restore();
        return;
    }

    static QCache<PictureKey, QImage> pictures(pictureCacheSize);
    const QPoint phase = ((exact.topLeft() - pixels.topLeft()) * 64).toPoint();
    const PictureKey key{look, bounds.size(), toDevice.m11(), {phase.x(), phase.y()}};
    QImage* image = pictures.object(key);
    if (!image) {
        image = new QImage(pixels.size(), QImage::Format_ARGB32_Premultiplied);
        image->fill(Qt::transparent);
        QPainter onImage(image);
        onImage.setRenderHint(QPainter::Antialiasing);
        onImage.setTransform(toDevice * QTransform::fromTranslate(-pixels.x(), -pixels.y()));
        draw(onImage);
        onImage.end();
        pictures.insert(key, image, bytes);
    }
    const QTransform world = painter.transform();
    painter.setTransform(toDevice.inverted() * world);
    painter.drawImage(pixels.topLeft(), *image);
    painter.setTransform(world);
}

} // namespace inspeqt::detail
