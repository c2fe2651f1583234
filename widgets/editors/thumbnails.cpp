// The thumbnails of image files.

#include "editors/builtineditors.h"
#include "model/cells/rgba.h"

#include <QAbstractScrollArea>
#include <QCache>
#include <QDateTime>
#include <QFileInfo>
#include <QImageReader>
#include <QPainter>
#include <QPainterPath>
#include <QThreadPool>

namespace inspeqt::detail {
namespace {

QImage readThumbnail(const QString& path, int side)
{
    QImageReader reader(path);
    reader.setAutoTransform(true);
    const QImage image = reader.read();
    if (image.isNull())
        return {};
    // A small texture is pixel art, which smoothing would blur.
    const bool shrinks = std::min(image.width(), image.height()) > side;
    const int square = std::min(image.width(), image.height());
    return image.copy((image.width() - square) / 2, (image.height() - square) / 2, square, square)
        .scaled(side, side, Qt::IgnoreAspectRatio,
                shrinks ? Qt::SmoothTransformation : Qt::FastTransformation);
}

/// One view's thumbnails. The view owns it.
class Thumbnails : public QObject
{
public:
    static Thumbnails& of(QWidget& view)
    {
        const QString name = QStringLiteral("inspeqt_thumbnails");
        if (auto* found = view.findChild<QObject*>(name, Qt::FindDirectChildrenOnly))
            return static_cast<Thumbnails&>(*found);
        auto* made = new Thumbnails(view);
        made->setObjectName(name);
        return *made;
    }

    ~Thumbnails() override { m_readers.clear(); }

    /// Empty while it is being read, and a null image if it cannot be.
    std::optional<QImage> find(const QString& path, int side)
    {
        const QFileInfo file(path);
        if (!file.isFile())
            return QImage();
        const QString key = QStringLiteral("%1 %2 %3 ")
                                .arg(side)
                                .arg(file.size())
                                .arg(file.lastModified().toMSecsSinceEpoch())
            + path;
        if (const std::optional<QImage>* known = m_images.object(key))
            return *known;
        m_images.insert(key, new std::optional<QImage>());
        // The newest request goes first: after a scroll, the older ones are out of view.
        m_readers.start(
            [this, key, path, side] {
                QMetaObject::invokeMethod(
                    this, [this, key, image = readThumbnail(path, side)] { keep(key, image); });
            },
            ++m_requests);
        return std::nullopt;
    }

private:
    explicit Thumbnails(QWidget& view)
        : QObject(&view)
        , m_images(1000)
        , m_readers(this)
    {
        m_readers.setMaxThreadCount(1);
    }

    void keep(const QString& key, const QImage& image)
    {
        m_images.insert(key, new std::optional<QImage>(image));
        auto* area = qobject_cast<QAbstractScrollArea*>(parent());
        (area ? area->viewport() : static_cast<QWidget*>(parent()))->update();
    }

    QCache<QString, std::optional<QImage>> m_images;
    int m_requests = 0;
    /// Last, so that it has waited for its thread before the rest goes.
    QThreadPool m_readers;
};

/// Hills under a sun, struck through for a file that gives no image.
void paintStandIn(const PaintContext& target, bool isBroken)
{
    QPainter& painter = target.painter;
    QColor ink = target.palette.color(QPalette::Text);
    ink.setAlphaF(0.4F);
    painter.translate(target.rect.topLeft());
    painter.scale(target.rect.width(), target.rect.height());
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink);
    painter.drawPolygon(
        QPolygonF({{0.18, 0.76}, {0.4, 0.42}, {0.55, 0.63}, {0.65, 0.53}, {0.82, 0.76}}));
    painter.drawEllipse(QPointF(0.68, 0.32), 0.08, 0.08);
    if (isBroken) {
        painter.setPen(QPen(QColor(0xE5, 0x53, 0x4B), 0.07, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QLineF(0.2, 0.2, 0.8, 0.8));
    }
}

} // namespace

void paintThumbnail(const PaintContext& target, const QString& path)
{
    QPainter& painter = target.painter;
    const QRectF rect = target.rect;
    const int side = qRound(rect.height() * painter.device()->devicePixelRatio());
    const std::optional<QImage> image = Thumbnails::of(*target.editor.view()).find(path, side);

    painter.setRenderHint(QPainter::Antialiasing);
    paintSwatch(painter, target.rect, {target.palette.color(QPalette::Base)}, target.palette);
    if (!image || image->isNull()) {
        paintStandIn(target, image && !path.isEmpty());
        return;
    }
    QBrush picture(*image);
    picture.setTransform(QTransform::fromScale(rect.width() / side, rect.height() / side));
    const qreal radius = painter.fontMetrics().height() / 4.0;
    QPainterPath shape;
    shape.addRoundedRect(rect, radius, radius);
    painter.setBrushOrigin(rect.topLeft());
    if (image->hasAlphaChannel())
        painter.fillPath(shape, checkerboard(rect.height() / 4));
    painter.fillPath(shape, picture);
}

} // namespace inspeqt::detail
