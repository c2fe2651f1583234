#include "view/rowgeometry.h"

#include <QFontMetrics>
#include <QStyle>

namespace inspeqt::detail {

namespace {

using Kind = PartLook::Kind;

constexpr int mostProblemLines = 6;

int valueEnd(const Theme& theme, int width)
{
    return width - theme.fieldHeight - theme.gap;
}

int naturalWidth(const Part& part, const Theme& theme)
{
    if (part.stretch > 0)
        return 0;
    if (part.width > 0)
        return qRound(part.width * theme.fieldHeight);
    const int text = QFontMetrics(theme.font).horizontalAdvance(part.text) + 1;
    return part.kind == Kind::Label ? text : text + 2 * theme.unit;
}

/// Lays out, from the left, the parts that are in one column. Returns where they end.
int place(const CellData& cell, bool isLeading, const QRect& line, const Theme& theme,
          std::vector<QRect>& rects)
{
    int fixed = -theme.gap;
    double shares = 0;
    for (const Part& part : cell.parts) {
        if (part.isLeading == isLeading) {
            fixed += naturalWidth(part, theme) + theme.gap;
            shares += part.stretch;
        }
    }
    int spare = std::max(0, line.width() - fixed);
    int x = line.left();
    for (std::size_t i = 0; i < cell.parts.size(); ++i) {
        const Part& part = cell.parts[i];
        if (part.isLeading != isLeading)
            continue;
        int width = naturalWidth(part, theme);
        if (part.stretch > 0) {
            width = qRound(spare * part.stretch / shares);
            spare -= width;
            shares -= part.stretch;
        } else if (part.kind == Kind::Button && part.glyph != CellGlyph::None && x > line.left()
                   && shares <= 0) {
            x += std::exchange(spare, 0);
        }
        const bool isTall = part.kind == Kind::Painted || part.kind == Kind::Widget;
        const int height = line.height() + (isTall ? (cell.lineCount - 1) * theme.lineHeight : 0);
        rects[i] = QRect(x, line.top(), std::max(0, std::min(width, line.right() + 1 - x)), height);
        x += width + theme.gap;
    }
    return x;
}

} // namespace

RowGeometry::RowGeometry(const Row& row, const CellData& cell, const Theme& theme,
                         const QRect& bounds, int split, Qt::LayoutDirection layoutDirection)
    : direction(layoutDirection)
    , rect(bounds)
    , parts(cell.parts.size())
{
    const int top = rect.top();
    const int fieldTop = top + (theme.lineHeight - theme.fieldHeight) / 2;
    const bool isTop = row.kind == Row::Kind::Section && !row.parent->parent;
    const bool spans = cell.parts.empty();
    // Deep rows stop indenting, so that something of their label is left.
    const int indent = std::min(row.depth() * theme.indent, std::max(0, split - 5 * theme.unit));
    arrow = QRect((isTop ? theme.gap : 2 * theme.gap) + indent, top, theme.unit, theme.lineHeight);
    grip = QRect(0, top, theme.unit, theme.lineHeight);

    const int end = valueEnd(theme, rect.width());
    const int labelStart = arrow.right() + 1 + theme.gap / 2;
    const int labelEnd = spans ? end : split - theme.gap;
    const int afterLeading =
        place(cell, true, QRect(labelStart, fieldTop, labelEnd - labelStart, theme.fieldHeight),
              theme, parts);
    label = QRect(afterLeading, top, std::max(0, labelEnd - afterLeading), theme.lineHeight);
    place(cell, false, QRect(split, fieldTop, end - split, theme.fieldHeight), theme, parts);

    if (!spans)
        splitter = QRect(labelEnd, top, theme.gap, rect.height());
    reset = QRect(end + theme.gap / 2, fieldTop, theme.fieldHeight, theme.fieldHeight);
    const int problemTop = top + cell.lineCount * theme.lineHeight;
    problem =
        QRect(split, problemTop, rect.width() - split - theme.gap, rect.bottom() + 1 - problemTop);

    for (QRect* each : {&grip, &arrow, &label, &splitter, &reset, &problem})
        *each = QStyle::visualRect(direction, rect, *each);
    for (QRect& each : parts)
        each = QStyle::visualRect(direction, rect, each);
}

int RowGeometry::heightOf(const Row& row, const CellData& cell, const Theme& theme, int width,
                          int split)
{
    if (!row.problem)
        return cell.lineCount == 1 ? 0 : cell.lineCount * theme.lineHeight;
    const QRect room(0, 0, std::max(theme.unit, width - split - theme.gap), 0);
    const int text = QFontMetrics(theme.font)
                         .boundingRect(room, Qt::TextWordWrap, row.problem->message)
                         .height();
    return cell.lineCount * theme.lineHeight + std::min(text, mostProblemLines * theme.unit)
        + theme.gap;
}

Zone RowGeometry::zoneAt(const QPoint& point, const CellData& cell, int& part) const
{
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].contains(point)) {
            part = static_cast<int>(i);
            const bool isOnBrowse = cell.parts[i].browse && endOf(parts[i]).contains(point);
            return isOnBrowse ? Zone::Browse : Zone::Part;
        }
    }
    if (cell.canUnfold && arrow.contains(point))
        return Zone::Arrow;
    if (cell.canMove && grip.contains(point))
        return Zone::Grip;
    if (cell.canReset && reset.contains(point))
        return Zone::Reset;
    return splitter.contains(point) ? Zone::Splitter : Zone::Label;
}

QRect RowGeometry::inset(const QRect& outer, int leading, int trailing) const
{
    return direction == Qt::RightToLeft ? outer.adjusted(trailing, 0, -leading, 0)
                                        : outer.adjusted(leading, 0, -trailing, 0);
}

QRect RowGeometry::endOf(const QRect& field) const
{
    return inset(field, std::max(0, field.width() - field.height()), 0);
}

} // namespace inspeqt::detail
