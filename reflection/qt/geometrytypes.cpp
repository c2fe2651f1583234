// The value types that are a few numbers, which are named as Qt's getters are.

#include "base/failure.h"
#include "qt/valuetypes.h"
#include "types/specifierkeys.h"

#include <QQuaternion>
#include <QRect>
#include <QVector2D>
#include <QVector4D>

namespace inspeqt::detail {
namespace {

constexpr Specifier vectorEditor{keys::Editor, "Vector"};

template <class Point>
void describePoint()
{
    Members<Point> point(vectorEditor);
    point.add("x", &Point::x, &Point::setX);
    point.add("y", &Point::y, &Point::setY);
    if constexpr (requires { &Point::z; })
        point.add("z", &Point::z, &Point::setZ);
    if constexpr (requires { &Point::w; })
        point.add("w", &Point::w, &Point::setW);
}

template <class Size>
void describeSize()
{
    Members<Size> size(vectorEditor);
    size.add("width", &Size::width, &Size::setWidth);
    size.add("height", &Size::height, &Size::setHeight);
}

/// A QRect keeps its far corner, which must fit an int too.
template <class Rect, class Number>
void place(Rect& rect, Number x, Number y, Number width, Number height)
{
    if constexpr (std::is_integral_v<Number>) {
        if (!std::in_range<int>(std::int64_t(x) + width)
            || !std::in_range<int>(std::int64_t(x) + width - 1)
            || !std::in_range<int>(std::int64_t(y) + height)
            || !std::in_range<int>(std::int64_t(y) + height - 1))
            throw Failure("the rectangle would reach past the range of int");
    }
    rect.setRect(x, y, width, height);
}

/// Unlike with Qt's setX(), a new x moves the rectangle and keeps its size.
template <class Rect, class Number>
void describeRect()
{
    Members<Rect> rect(vectorEditor);
    rect.add("x", &Rect::x, [](Rect& r, Number x) { place(r, x, r.y(), r.width(), r.height()); });
    rect.add("y", &Rect::y, [](Rect& r, Number y) { place(r, r.x(), y, r.width(), r.height()); });
    rect.add("width", &Rect::width,
             [](Rect& r, Number width) { place(r, r.x(), r.y(), width, r.height()); });
    rect.add("height", &Rect::height,
             [](Rect& r, Number height) { place(r, r.x(), r.y(), r.width(), height); });
}

template <class Margins>
void describeMargins()
{
    Members<Margins> margins(vectorEditor);
    margins.add("left", &Margins::left, &Margins::setLeft);
    margins.add("top", &Margins::top, &Margins::setTop);
    margins.add("right", &Margins::right, &Margins::setRight);
    margins.add("bottom", &Margins::bottom, &Margins::setBottom);
}

} // namespace

void describeGeometryTypes()
{
    describePoint<QPoint>();
    describePoint<QPointF>();
    describePoint<QVector2D>();
    describePoint<QVector3D>();
    describePoint<QVector4D>();
    describeSize<QSize>();
    describeSize<QSizeF>();
    describeRect<QRect, int>();
    describeRect<QRectF, qreal>();
    describeMargins<QMargins>();
    describeMargins<QMarginsF>();

    Members<QQuaternion> quaternion(Specifier{keys::Editor, "Rotation"});
    quaternion.add("scalar", &QQuaternion::scalar, &QQuaternion::setScalar);
    quaternion.add("x", &QQuaternion::x, &QQuaternion::setX);
    quaternion.add("y", &QQuaternion::y, &QQuaternion::setY);
    quaternion.add("z", &QQuaternion::z, &QQuaternion::setZ);
}

} // namespace inspeqt::detail
