// Pictures, gradients and the like as one piece of text.
// Qt's own stream operators would not do: they change an image's format, and trust what they read.

#include "base/failure.h"
#include "qt/valuetypes.h"

#include <QBitmap>
#include <QBrush>
#include <QColorSpace>
#include <QCursor>
#include <QDataStream>
#include <QGuiApplication>
#include <QIODevice>
#include <QIcon>
#include <QtEndian>

namespace inspeqt::detail {
namespace {

constexpr quint8 formatVersion = 1;

void expect(bool holds)
{
    if (!holds)
        throw Failure(ResultKind::InvalidText,
                      "it is not data that Inspeqt has written for this type");
}

template <class T>
T take(QDataStream& in)
{
    T value{};
    in >> value;
    expect(in.status() == QDataStream::Ok);
    return value;
}

template <class Enum>
Enum takeEnum(QDataStream& in, Enum last)
{
    const auto number = take<quint8>(in);
    expect(number <= static_cast<int>(last));
    return static_cast<Enum>(number);
}

double takeFinite(QDataStream& in)
{
    const auto number = take<double>(in);
    expect(std::isfinite(number));
    return number;
}

QPointF takePoint(QDataStream& in)
{
    const double x = takeFinite(in);
    return {x, takeFinite(in)};
}

qint64 rowBytes(int width, int depth)
{
    return (qint64(width) * depth + 7) / 8;
}

void write(QDataStream& out, const QImage& image)
{
    out << quint8(image.format());
    if (image.isNull())
        return;
    out << image.size() << image.devicePixelRatio() << image.dotsPerMeterX()
        << image.dotsPerMeterY() << image.offset() << quint32(image.colorCount());
    for (const QRgb color : image.colorTable())
        out << color;
    const QStringList keys = image.textKeys();
    out << image.colorSpace().iccProfile() << quint32(keys.size());
    for (const QString& key : keys)
        out << key << image.text(key);
    for (int y = 0; y < image.height(); ++y)
        out.device()->write(reinterpret_cast<const char*>(image.constScanLine(y)),
                            rowBytes(image.width(), image.depth()));
}

void read(QDataStream& in, QImage& image)
{
    const auto format = takeEnum(in, QImage::Format(QImage::NImageFormats - 1));
    if (format == QImage::Format_Invalid)
        return;
    const auto size = take<QSize>(in);
    expect(!size.isEmpty());
    const qint64 bytes = rowBytes(size.width(), QImage(1, 1, format).depth());
    expect(bytes > 0 && bytes <= in.device()->bytesAvailable() / size.height());
    image = QImage(size, format);
    if (image.isNull())
        throw Failure(ResultKind::TooLarge, "there is not enough memory for the image");
    const double ratio = takeFinite(in);
    expect(ratio > 0);
    image.setDevicePixelRatio(ratio);
    image.setDotsPerMeterX(take<int>(in));
    image.setDotsPerMeterY(take<int>(in));
    image.setOffset(take<QPoint>(in));
    QList<QRgb> colors;
    for (auto count = take<quint32>(in); count > 0; --count)
        colors.append(take<QRgb>(in));
    image.setColorTable(colors);
    if (const auto profile = take<QByteArray>(in); !profile.isEmpty())
        image.setColorSpace(QColorSpace::fromIccProfile(profile));
    for (auto count = take<quint32>(in); count > 0; --count) {
        const auto key = take<QString>(in);
        image.setText(key, take<QString>(in));
    }
    for (int y = 0; y < size.height(); ++y)
        expect(in.device()->read(reinterpret_cast<char*>(image.scanLine(y)), bytes) == bytes);
}

void write(QDataStream& out, const QPixmap& pixmap)
{
    write(out, pixmap.toImage());
}

void read(QDataStream& in, QPixmap& pixmap)
{
    QImage image;
    read(in, image);
    if (image.depth() == 1)
        pixmap = QBitmap::fromImage(image);
    else
        pixmap = QPixmap::fromImage(image, Qt::NoOpaqueDetection);
}

void read(QDataStream& in, QBitmap& bitmap)
{
    QImage image;
    read(in, image);
    bitmap = QBitmap::fromImage(image);
}

template <class Picture>
Picture takePicture(QDataStream& in)
{
    checkPixmapsExist();
    Picture picture;
    read(in, picture);
    return picture;
}

/// The engine of an icon that Qt has streamed.
QString engineOf(const QByteArray& streamed)
{
    QDataStream in(streamed);
    QString key;
    in >> key;
    return key;
}

/// An icon with no sizes is drawn by its engine, and only the one for SVG can store itself.
QByteArray drawingOf(const QIcon& icon)
{
    QByteArray streamed;
    QDataStream out(&streamed, QIODeviceBase::WriteOnly);
    out.setVersion(QDataStream::Qt_6_0);
    out << icon;
    if (engineOf(streamed) != u"svg")
        throw Failure("the icon is drawn by code of its own, so it cannot be stored");
    return streamed;
}

void write(QDataStream& out, const QIcon& icon)
{
    std::vector<std::tuple<QIcon::Mode, QIcon::State, QSize>> entries;
    for (const auto mode : {QIcon::Normal, QIcon::Disabled, QIcon::Active, QIcon::Selected}) {
        for (const auto state : {QIcon::Off, QIcon::On}) {
            for (const QSize& size : icon.availableSizes(mode, state))
                entries.emplace_back(mode, state, size);
        }
    }
    out << icon.isMask() << (entries.empty() ? drawingOf(icon) : QByteArray())
        << quint32(entries.size());
    for (const auto& [mode, state, size] : entries) {
        out << quint8(mode) << quint8(state);
        write(out, icon.pixmap(size, 1, mode, state));
    }
}

void read(QDataStream& in, QIcon& icon)
{
    const bool isMask = take<bool>(in);
    if (const auto drawing = take<QByteArray>(in); !drawing.isEmpty()) {
        expect(engineOf(drawing) == u"svg");
        checkPixmapsExist();
        QDataStream streamed(drawing);
        streamed.setVersion(QDataStream::Qt_6_0);
        streamed >> icon;
        if (icon.isNull())
            throw Failure("the icon needs Qt's plugin for SVG icons");
    }
    for (auto count = take<quint32>(in); count > 0; --count) {
        const auto mode = takeEnum(in, QIcon::Selected);
        const auto state = takeEnum(in, QIcon::Off);
        icon.addPixmap(takePicture<QPixmap>(in), mode, state);
    }
    if (isMask)
        icon.setIsMask(true);
}

void write(QDataStream& out, const QCursor& cursor)
{
    out << cursor.hotSpot() << cursor.pixmap().isNull();
    if (cursor.pixmap().isNull()) {
        write(out, cursor.bitmap());
        write(out, cursor.mask());
    } else {
        write(out, cursor.pixmap());
    }
}

void read(QDataStream& in, QCursor& cursor)
{
    const auto spot = take<QPoint>(in);
    if (take<bool>(in)) {
        const auto bitmap = takePicture<QBitmap>(in);
        const auto mask = takePicture<QBitmap>(in);
        expect(!bitmap.isNull() && bitmap.size() == mask.size());
        cursor = QCursor(bitmap, mask, spot.x(), spot.y());
    } else {
        const auto pixmap = takePicture<QPixmap>(in);
        expect(!pixmap.isNull());
        cursor = QCursor(pixmap, spot.x(), spot.y());
    }
}

void write(QDataStream& out, const QGradient& gradient)
{
    if (gradient.type() == QGradient::LinearGradient) {
        const auto& linear = static_cast<const QLinearGradient&>(gradient);
        out << linear.start() << linear.finalStop();
    } else if (gradient.type() == QGradient::RadialGradient) {
        const auto& radial = static_cast<const QRadialGradient&>(gradient);
        out << radial.center() << radial.centerRadius() << radial.focalPoint()
            << radial.focalRadius();
    } else {
        const auto& conical = static_cast<const QConicalGradient&>(gradient);
        out << conical.center() << conical.angle();
    }
    const QGradientStops stops = gradient.stops();
    out << quint8(gradient.spread()) << quint8(gradient.coordinateMode())
        << quint8(gradient.interpolationMode()) << quint32(stops.size());
    for (const auto& [position, color] : stops)
        out << position << color;
}

QGradient takeGeometry(QDataStream& in, Qt::BrushStyle style)
{
    const QPointF start = takePoint(in);
    if (style == Qt::LinearGradientPattern)
        return QLinearGradient(start, takePoint(in));
    const double size = takeFinite(in);
    if (style == Qt::ConicalGradientPattern)
        return QConicalGradient(start, size);
    const QPointF focus = takePoint(in);
    return QRadialGradient(start, size, focus, takeFinite(in));
}

QGradient takeGradient(QDataStream& in, Qt::BrushStyle style)
{
    QGradient gradient = takeGeometry(in, style);
    gradient.setSpread(takeEnum(in, QGradient::RepeatSpread));
    gradient.setCoordinateMode(takeEnum(in, QGradient::ObjectMode));
    gradient.setInterpolationMode(takeEnum(in, QGradient::ComponentInterpolation));
    QGradientStops stops;
    for (auto count = take<quint32>(in); count > 0; --count) {
        const double position = takeFinite(in);
        const QByteArray spec = in.device()->peek(1);
        expect(position >= 0 && position <= 1 && !spec.isEmpty()
               && static_cast<uchar>(spec[0]) <= QColor::ExtendedRgb);
        stops.append({position, take<QColor>(in)});
    }
    gradient.setStops(stops);
    return gradient;
}

/// All but the colour.
void write(QDataStream& out, const QBrush& brush)
{
    out << quint8(brush.style()) << brush.transform();
    if (brush.gradient())
        write(out, *brush.gradient());
    else if (brush.style() == Qt::TexturePattern)
        write(out, brush.textureImage());
}

void read(QDataStream& in, QBrush& brush)
{
    const auto style = takeEnum(in, Qt::TexturePattern);
    const auto transform = take<QTransform>(in);
    if (style == Qt::TexturePattern) {
        QImage texture;
        read(in, texture);
        brush = QBrush(texture);
    } else if (style > Qt::DiagCrossPattern) {
        expect(style <= Qt::ConicalGradientPattern);
        brush = QBrush(takeGradient(in, style));
    } else {
        brush = QBrush(style);
    }
    brush.setTransform(transform);
}

template <class T>
bool hasNoData(const T& value)
{
    if constexpr (std::is_same_v<T, QCursor>)
        return value.shape() != Qt::BitmapCursor;
    else if constexpr (std::is_same_v<T, QBrush>)
        return value.style() == Qt::NoBrush && value.transform().isIdentity();
    else
        return value.isNull();
}

template <class T>
QByteArray bytesOf(const void* packed)
{
    QByteArray bytes;
    if (const T& value = as<Packed<T>>(packed).value; !hasNoData(value)) {
        QDataStream out(&bytes, QIODeviceBase::WriteOnly);
        out.setVersion(QDataStream::Qt_6_0);
        out << formatVersion;
        write(out, value);
    }
    return bytes;
}

std::string encode(const QByteArray& bytes)
{
    // qCompress() keeps the size in 32 bits.
    if (!std::in_range<qint32>(bytes.size()))
        throw Failure(ResultKind::TooLarge, "a picture of more than 2 GB cannot be stored");
    return bytes.isEmpty() ? std::string() : qCompress(bytes).toBase64().toStdString();
}

QByteArray decode(std::string_view text)
{
    constexpr qint64 bestRatioOfDeflate = 1032;
    const QByteArray packed = *QByteArray::fromBase64Encoding(
        QByteArray(text.data(), qsizetype(text.size())), QByteArray::AbortOnBase64DecodingErrors);
    expect(packed.size() > 4
           && qFromBigEndian<quint32>(packed.constData()) <= packed.size() * bestRatioOfDeflate);
    return qUncompress(packed);
}

template <class T>
void store(void* packed, std::string_view text)
{
    T value;
    if (!text.empty()) {
        QDataStream in(decode(text));
        in.setVersion(QDataStream::Qt_6_0);
        expect(take<quint8>(in) == formatVersion);
        read(in, value);
        expect(in.atEnd());
    }
    as<Packed<T>>(packed).value = value;
}

template <class T>
bool haveSameContent(const void* a, const void* b)
{
    if constexpr (requires(const T& value) { value.cacheKey(); }) {
        if (as<Packed<T>>(a).value.cacheKey() == as<Packed<T>>(b).value.cacheKey())
            return true;
    }
    bool isSame = false;
    // What cannot be stored is like nothing else.
    return tryRun([&] { isSame = bytesOf<T>(a) == bytesOf<T>(b); }) && isSame;
}

template <class T>
void describePacked()
{
    static constexpr StringOps ops = {
        [](const void* packed, std::string& buffer) -> std::string_view {
            return buffer = encode(bytesOf<T>(packed));
        },
        &store<T>,
    };
    makeText(valueType<Packed<T>>(), ops, &haveSameContent<T>);
}

/// Text and files can ask for any type that a QVariant may hold.
template <class T>
void makeOnlyWithPixmaps()
{
    valueType<T>().lifecycle.construct = [](void* storage) {
        checkPixmapsExist();
        ::new (storage) T;
    };
}

} // namespace

void checkPixmapsExist()
{
    if (!qobject_cast<QGuiApplication*>(QCoreApplication::instance()))
        throw Failure("a QPixmap can be made only in a program with a QGuiApplication");
}

void describePackedTypes()
{
    describePacked<QImage>();
    describePacked<QPixmap>();
    describePacked<QBitmap>();
    describePacked<QIcon>();
    describePacked<QCursor>();
    describePacked<QBrush>();
    makeOnlyWithPixmaps<QPixmap>();
    makeOnlyWithPixmaps<QBitmap>();
    makeOnlyWithPixmaps<Packed<QPixmap>>();
    makeOnlyWithPixmaps<Packed<QBitmap>>();
}

} // namespace inspeqt::detail
