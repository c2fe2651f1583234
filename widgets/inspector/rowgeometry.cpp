#include "inspector/rowgeometry.h"

#include <QFontMetrics>
#include <QStyle>
#include <QWidget>

namespace inspeqt::detail {

namespace {

constexpr int mostProblemLines = 6;

int valueEnd(const Theme& theme, int width)
{
    return width - theme.fieldHeight - theme.gap;
}

/// A part that stretches takes all that there is.
int widthOfParts(const CellData& cell, const Theme& theme)
{
    int width = -theme.gap;
    for (const PartData& part : cell.parts)
        width += (part.stretch > 0 ? QWIDGETSIZE_MAX : naturalWidth(part, theme)) + theme.gap;
    return width;
}

} // namespace

RowGeometry::RowGeometry(const Row& row, const CellData& cell, const Theme& theme,
                         const QRect& bounds, int split, Qt::LayoutDirection layoutDirection)
    : PartGeometry(cell, bounds, layoutDirection)
    , m_mostIndent(std::max(0, split - 5 * theme.unit))
{
    const int top = rect.top();
    const int fieldTop = top + (theme.lineHeight - theme.fieldHeight) / 2;
    const bool isTop = row.kind == Row::Kind::Section && !row.parent->parent;
    const bool spans = cell.parts.empty() || cell.isHeading;
    const int indent = indentAt(row.depth(), theme);
    arrow = QRect((isTop ? theme.gap : 2 * theme.gap) + indent, top, theme.unit, theme.lineHeight);
    grip = QRect(0, top, theme.unit, theme.lineHeight);

    const int end = valueEnd(theme, rect.width());
    const int labelStart = arrow.right() + 1 + theme.gap / 2;
    // A heading's buttons stand at the very end, since it has no reset arrow.
    const int partsEnd = cell.isHeading ? rect.width() - theme.gap / 2 : end;
    const int partsStart = spans ? std::max(split, partsEnd - widthOfParts(cell, theme)) : split;
    int labelEnd = partsStart - theme.gap;
    if (!spans)
        splitter = QRect(labelEnd, top, theme.gap, rect.height());
    if (cell.marksInside > 0 && !row.isExpanded) {
        const int text = QFontMetrics(theme.tiny).horizontalAdvance(badgeText(cell));
        const int width = std::max(theme.unit, text + 2 * theme.gap);
        badge =
            QRect(labelEnd - width, top + (theme.lineHeight - theme.unit) / 2, width, theme.unit);
        labelEnd -= width + theme.gap;
    }
    const int afterLeading = place(
        cell, true, QRect(labelStart, fieldTop, labelEnd - labelStart, theme.fieldHeight), theme);
    label = QRect(afterLeading, top, std::max(0, labelEnd - afterLeading), theme.lineHeight);
    place(cell, false, QRect(partsStart, fieldTop, partsEnd - partsStart, theme.fieldHeight),
          theme);

    reset = QRect(end + theme.gap / 2, fieldTop, theme.fieldHeight, theme.fieldHeight);
    const int problemTop = top + cell.lineCount * theme.lineHeight;
    problem =
        QRect(split, problemTop, rect.width() - split - theme.gap, rect.bottom() + 1 - problemTop);

    for (QRect* each : {&grip, &arrow, &label, &splitter, &reset, &badge, &problem})
        *each = QStyle::visualRect(direction, rect, *each);
    mirrorParts();
}

int RowGeometry::indentAt(int depth, const Theme& theme) const
{
    // Deep rows indent by less, and then no more, so that something of their label is left.
    const int fullSteps = std::min(depth, m_mostIndent * 2 / 3 / theme.indent);
    const int narrow = std::max(3, theme.indent / 3);
    return std::min(fullSteps * theme.indent + (depth - fullSteps) * narrow, m_mostIndent);
}

int RowGeometry::heightOf(const Row& row, const CellData& cell, const Theme& theme, int width,
                          int split)
{
    const QString remark = remarkOf(row, cell);
    if (remark.isEmpty())
        return cell.lineCount == 1 ? 0 : cell.lineCount * theme.lineHeight;
    const QRect room(0, 0, std::max(theme.unit, width - split - theme.gap), 0);
    const int text = QFontMetrics(theme.font).boundingRect(room, Qt::TextWordWrap, remark).height();
    return cell.lineCount * theme.lineHeight + std::min(text, mostProblemLines * theme.unit)
        + theme.gap;
}

Zone RowGeometry::zoneAt(const QPoint& point, const CellData& cell, int& part) const
{
    if (const Zone zone = partAt(point, cell, part); zone != Zone::None)
        return zone;
    if (cell.canUnfold && arrow.contains(point))
        return Zone::Arrow;
    if (cell.canMove && grip.contains(point))
        return Zone::Grip;
    if (cell.canReset && reset.contains(point))
        return Zone::Reset;
    return splitter.contains(point) ? Zone::Splitter : Zone::Label;
}

QString remarkOf(const Row& row, const CellData& cell)
{
    return row.problem ? row.problem->message : cell.mark ? cell.mark->message : cell.note;
}

QString badgeText(const CellData& cell)
{
    return cell.marksInside > 999 ? QStringLiteral("999+") : QString::number(cell.marksInside);
}

} // namespace inspeqt::detail
