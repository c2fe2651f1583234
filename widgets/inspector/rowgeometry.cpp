#include "inspector/rowgeometry.h"

#include <QFontMetrics>
#include <QStyle>
#include <QWidget>

#include <numeric>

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
    for (const PartData& part : cell.parts) {
        if (!part.isDecoration() && !part.isLeading)
            width += (part.stretch > 0 ? QWIDGETSIZE_MAX : naturalWidth(part, theme)) + theme.gap;
    }
    return width;
}

} // namespace

bool DecorationColumns::fit(const CellData& cell, const Theme& theme)
{
    bool hasGrown = false;
    int column = -1;
    int width = 0;
    for (const PartData& part : cell.parts) {
        if (!part.isDecoration())
            continue;
        if (std::exchange(column, part.decorator) != part.decorator)
            width = 0;
        width += naturalWidth(part, theme) + theme.gap / 2;
        const auto index = static_cast<std::size_t>(column);
        m_widths.resize(std::max(m_widths.size(), index + 1));
        hasGrown = hasGrown || width > m_widths[index];
        m_widths[index] = std::max(m_widths[index], width);
    }
    return hasGrown;
}

RowGeometry::RowGeometry(const Row& row, const CellData& cell, const Theme& theme,
                         const QRect& bounds, int split, const DecorationColumns& columns,
                         Qt::LayoutDirection layoutDirection)
    : PartGeometry(cell, bounds, layoutDirection)
    , m_mostIndent(std::max(0, split - 5 * theme.unit))
{
    const int top = rect.top();
    const int fieldTop = top + (theme.lineHeight - theme.fieldHeight) / 2;
    const bool isTop = row.kind == Row::Kind::Section && !row.parent->parent;
    const bool spans = cell.isHeading || std::ranges::all_of(cell.parts, &PartData::isDecoration);
    const int indent = indentAt(row.depth(), theme);
    arrow = QRect((isTop ? theme.gap : 2 * theme.gap) + indent, top, theme.unit, theme.lineHeight);
    grip = QRect(0, top, theme.unit, theme.lineHeight);

    const int end = valueEnd(theme, rect.width());
    int labelStart = arrow.right() + 1 + theme.gap / 2;
    if (!cell.icon.isNull()) {
        icon = QRect(labelStart, top, theme.unit, theme.lineHeight);
        labelStart += theme.unit + theme.gap;
    }
    // A heading has no reset arrow, so its buttons stand at the very end unless it is decorated.
    const bool endsAtEdge =
        cell.isHeading && std::ranges::none_of(cell.parts, &PartData::isDecoration);
    const int partsEnd = endsAtEdge ? rect.width() - theme.gap / 2
                                    : placeDecorations(cell, columns, theme, split, end);
    const int partsStart = spans ? std::max(split, partsEnd - widthOfParts(cell, theme)) : split;
    int labelEnd = partsStart - theme.gap;
    if (!spans)
        splitter = QRect(labelEnd, top, theme.gap, rect.height());
    if (cell.marksInside.total() > 0 && !row.isExpanded) {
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

    for (QRect* each : {&grip, &arrow, &icon, &label, &splitter, &reset, &badge, &problem})
        *each = QStyle::visualRect(direction, rect, *each);
    mirrorParts();
}

int RowGeometry::placeDecorations(const CellData& cell, const DecorationColumns& columns,
                                  const Theme& theme, int split, int end)
{
    const std::vector<int>& widths = columns.widths();
    const int wanted = std::accumulate(widths.begin(), widths.end(), 0);
    if (wanted == 0)
        return end;
    // In a narrow panel they shrink, and leave the value a third of the room.
    const double scale = std::clamp((end - split) * 2.0 / 3 / wanted, 0.0, 1.0);
    const auto scaled = [scale](int width) { return static_cast<int>(width * scale); };
    const int start = end - scaled(wanted);
    const int top = rect.top() + (theme.lineHeight - theme.fieldHeight) / 2;
    int column = -1;
    int x = 0;
    for (std::size_t i = 0; i < cell.parts.size(); ++i) {
        const PartData& part = cell.parts[i];
        if (!part.isDecoration() || part.decorator >= std::ssize(widths))
            continue;
        if (std::exchange(column, part.decorator) != part.decorator)
            x = std::accumulate(widths.begin(), widths.begin() + column, 0);
        const int width = naturalWidth(part, theme);
        x += theme.gap / 2;
        parts[i] = QRect(start + scaled(x), top, scaled(width), theme.fieldHeight);
        x += width;
    }
    return start;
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
    if (row.problem || cell.marks.empty())
        return row.problem ? row.problem->message : cell.note;
    QStringList texts;
    for (const Problem& mark : cell.marks)
        texts += mark.message;
    return texts.join(u'\n');
}

QString badgeText(const CellData& cell)
{
    const int count = cell.marksInside.total();
    return count > 999 ? QStringLiteral("999+") : QString::number(count);
}

} // namespace inspeqt::detail
