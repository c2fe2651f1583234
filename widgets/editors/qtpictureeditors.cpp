// Previews of QIcon, QPixmap and QImage, which can also be loaded from a file, dropped and cleared.

#include "editors/qteditors.h"
#include "model/cells/celldata.h"
#include "model/cells/rgba.h"
#include "model/messages.h"
#include "model/values.h"
#include "types/specifierkeys.h"

#include <QFileDialog>
#include <QIcon>
#include <QImageReader>
#include <QMimeData>
#include <QPainter>
#include <QPixmapCache>

namespace inspeqt::detail {
namespace {

QString sizeLabel(const QSize& size)
{
    return QStringLiteral("%1 × %2").arg(size.width()).arg(size.height());
}

QString labelOf(const QIcon& icon)
{
    if (!icon.name().isEmpty())
        return icon.name();
    const QList<QSize> sizes = icon.availableSizes();
    return sizes.isEmpty() ? Tr::tr("Any size")
                           : sizeLabel(std::ranges::max(sizes, {}, &QSize::width));
}

template <class Picture>
QString labelOf(const Picture& picture)
{
    return sizeLabel(picture.size());
}

void draw(QPainter& painter, const QRect& room, const QIcon& icon)
{
    icon.paint(&painter, room);
}

/// Shrunk to fit, and never enlarged.
template <class Picture>
void draw(QPainter& painter, const QRect& room, const Picture& picture)
{
    const qreal ratio = painter.device()->devicePixelRatio();
    const QSize size =
        picture.size()
            .scaled(picture.size().boundedTo(room.size() * ratio), Qt::KeepAspectRatio)
            .expandedTo({1, 1});
    const QString key = QStringLiteral("inspeqt %1 %2 %3")
                            .arg(QString::fromStdString(typeOf<Picture>().name()), sizeLabel(size))
                            .arg(picture.cacheKey());
    QPixmap small;
    if (!QPixmapCache::find(key, &small)) {
        const Picture scaled =
            picture.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        if constexpr (std::is_same_v<Picture, QImage>)
            small = QPixmap::fromImage(scaled);
        else
            small = scaled;
        QPixmapCache::insert(key, small);
    }
    QRect place({}, (size / ratio).expandedTo({1, 1}));
    place.moveCenter(room.center());
    if (small.hasAlphaChannel())
        painter.fillRect(place, checkerboard(painter.fontMetrics().height() / 3.0));
    painter.drawPixmap(place, small);
}

template <class Picture>
void paintPicture(const Picture& picture, const PaintContext& target)
{
    if (picture.isNull()) {
        paintThumbnail(target, {});
        return;
    }
    paintSwatch(target.painter, target.rect, {target.palette.color(QPalette::Base)},
                target.palette);
    draw(target.painter, target.rect - (QMargins() + 3), picture);
}

template <class Picture>
Result store(const PropertyHandle& handle, const QImage& image)
{
    if constexpr (std::is_same_v<Picture, QImage>)
        return handle.setValue(image);
    else
        return handle.setValue(Picture(QPixmap::fromImage(image)));
}

template <class Picture>
Result load(const PropertyHandle& handle, const QString& path)
{
    QImageReader reader(path);
    reader.setAutoTransform(true);
    const QImage image = reader.read();
    if (image.isNull()) {
        return refusal(
            Tr::tr("%1 cannot be read: %2").arg(QFileInfo(path).fileName(), reader.errorString()));
    }
    // An icon's file may hold several sizes, or a drawing.
    if constexpr (std::is_same_v<Picture, QIcon>)
        return handle.setValue(QIcon(path));
    else
        return store<Picture>(handle, image);
}

template <class Picture>
Result browseForPicture(const EditorContext& context)
{
    auto* dialog =
        new QFileDialog(context.view(), Tr::tr("Choose an Image"), context.baseDirectory());
    dialog->setFileMode(QFileDialog::ExistingFile);
    const QString formats = QString::fromLatin1(QImageReader::supportedImageFormats().join(" *."));
    dialog->setNameFilters({Tr::tr("Images (*.%1)").arg(formats), Tr::tr("All files (*)")});
    QObject::connect(dialog, &QFileDialog::fileSelected, dialog, [context](const QString& path) {
        context.report(load<Picture>(context.handle(), path));
    });
    context.showPopup(dialog);
    return {};
}

/// Empty unless the data is one local file.
QString droppedFile(const QMimeData& data)
{
    return data.urls().size() == 1 ? data.urls().constFirst().toLocalFile() : QString();
}

template <class Picture>
void allowPictureDrop(const PropertyHandle& handle, CellPart part)
{
    part.setDropHandler(
        [](const QMimeData& data) { return data.hasImage() || !droppedFile(data).isEmpty(); },
        [handle](const QMimeData& data) {
            const auto image = data.imageData().value<QImage>();
            return image.isNull() ? load<Picture>(handle, droppedFile(data))
                                  : store<Picture>(handle, image);
        });
}

template <class Picture>
void editPicture(EditorCell& cell)
{
    const std::vector<Picture> pictures = valuesOf<Picture>(cell.handle());
    const bool isMixed = pictures.size() > 1 && cell.handle().isMixed();
    const Picture picture = isMixed || pictures.empty() ? Picture() : pictures.front();
    const bool isLarge = !picture.isNull() && !std::is_same_v<Picture, QIcon>;
    cell.setLineCount(isLarge ? 3 : 1);

    CellPart preview = cell.addPainted(std::bind_front(paintPicture<Picture>, picture));
    preview.setWidth(isLarge ? 4 : 1)
        .setToolTip(Tr::tr("Choose an image"))
        .setAction(browseForPicture<Picture>);
    allowPictureDrop<Picture>(cell.handle(), preview);

    CellPart label = cell.addLabel(picture.isNull() ? noneText() : labelOf(picture)).setStretch(1);
    CellData::partOf(label).isMixed = isMixed;
    CellData::partOf(label).isDimmed = true;
    allowPictureDrop<Picture>(cell.handle(), label);

    if (cell.isEditable() && (isMixed || !picture.isNull())
        && !cell.metadata().flag(keys::NoClear)) {
        cell.addButton(
                Tr::tr("Clear"),
                [](const EditorContext& context) { return context.handle().setValue(Picture()); })
            .setGlyph(CellGlyph::Remove);
    }
}

} // namespace

void addQtPictureEditors(EditorRegistry& registry)
{
    registry.addForType(typeOf<QIcon>(), editPicture<QIcon>);
    registry.addForType(typeOf<QPixmap>(), editPicture<QPixmap>);
    registry.addForType(typeOf<QImage>(), editPicture<QImage>);
}

} // namespace inspeqt::detail
