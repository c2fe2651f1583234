#include "controls/partgeometry.h"

#include <QStyle>

namespace inspeqt::detail {

int naturalWidth(const PartData& part, const Theme& theme)
{
    if (part.stretch > 0)
        return 0;
    if (part.width > 0)
        return qRound(part.width * theme.fieldHeight);
    if (!part.icon.isNull() && part.text.isEmpty())
        return theme.fieldHeight;
    const int text = theme.lines.width(part.text, theme.font) + 1
        + (part.icon.isNull() ? 0 : theme.unit + theme.gap);
    return part.kind == PartLook::Kind::Label ? text : text + 2 * theme.unit;
}

PartGeometry::PartGeometry(const CellData& cell, const QRect& bounds,
                           Qt::LayoutDirection layoutDirection)
    : direction(layoutDirection)
    , rect(bounds)
    , parts(cell.parts.size())
{
}

int PartGeometry::place(const CellData& cell, bool isLeading, const QRect& line, const Theme& theme)
{
    int fixed = -theme.gap;
    double shares = 0;
    for (const PartData& part : cell.parts) {
        if (part.isLeading == isLeading && !part.isDecoration()) {
            fixed += naturalWidth(part, theme) + theme.gap;
            shares += part.stretch;
        }
    }
    int spare = std::max(0, line.width() - fixed);
    int x = line.left();
    for (std::size_t i = 0; i < cell.parts.size(); ++i) {
        const PartData& part = cell.parts[i];
        if (part.isLeading != isLeading || part.isDecoration())
            continue;
        int width = naturalWidth(part, theme);
        if (part.stretch > 0) {
            width = qRound(spare * part.stretch / shares);
            spare -= width;
            shares -= part.stretch;
        } else if (part.kind == PartLook::Kind::Button && part.glyph != CellGlyph::None
                   && x > line.left() && shares <= 0) {
            x += std::exchange(spare, 0);
        }
        const bool isTall =
            part.kind == PartLook::Kind::Painted || part.kind == PartLook::Kind::Widget;
        const int height = line.height() + (isTall ? (cell.lineCount - 1) * theme.lineHeight : 0);
        parts[i] = QRect(x, line.top(), std::max(0, std::min(width, line.right() + 1 - x)), height);
        x += width + theme.gap;
    }
    return x;
}

void PartGeometry::mirrorParts()
{
    for (QRect& each : parts)
        each = QStyle::visualRect(direction, rect, each);
}

Zone PartGeometry::partAt(const QPoint& point, const CellData& cell, int& part) const
{
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].contains(point)) {
            part = static_cast<int>(i);
            const bool isOnBrowse = cell.parts[i].canBrowse() && endOf(parts[i]).contains(point);
            return isOnBrowse ? Zone::Browse : Zone::Part;
        }
    }
    return Zone::None;
}

QRect PartGeometry::inset(const QRect& outer, int leading, int trailing) const
{
    return direction == Qt::RightToLeft ? outer.adjusted(trailing, 0, -leading, 0)
                                        : outer.adjusted(leading, 0, -trailing, 0);
}

QRect PartGeometry::endOf(const QRect& field) const
{
    return inset(field, std::max(0, field.width() - field.height()), 0);
}

} // namespace inspeqt::detail
