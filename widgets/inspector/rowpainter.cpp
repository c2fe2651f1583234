#include "inspector/rowpainter.h"
#include "controls/updates/pendingcells.h"

#include <QPainter>

namespace inspeqt::detail {

namespace {

constexpr qreal partialOpacity = 0.62;

/// Text stands at the layout's leading edge, but runs in its own direction.
int flagsFor(const QString& text, Qt::LayoutDirection direction)
{
    const int edge = direction == Qt::RightToLeft ? Qt::AlignRight : Qt::AlignLeft;
    return edge | Qt::AlignAbsolute
        | (text.isRightToLeft() ? Qt::TextForceRightToLeft : Qt::TextForceLeftToRight);
}

} // namespace

RowPainter::RowPainter(QPainter& painter, const Theme& theme, const QPalette& palette,
                       const RowGeometry& geometry, const RowState& state)
    : PartPainter(painter, theme, palette, geometry, state)
    , m_row(geometry)
{
}

void RowPainter::paint(const Row& row, const CellData& cell)
{
    m_painter.save();
    paintGround(row);
    if (cell.isChanged) {
        const int width = std::max(3, m_theme.unit / 5);
        const QRect mark = m_row.inset(m_row.rect, 0, m_row.rect.width() - width);
        m_painter.fillRect(mark.adjusted(0, 1, 0, -1), m_theme.accent);
    }
    paintHeading(row, cell);
    m_painter.setOpacity(cell.isPartial ? partialOpacity : 1);
    paintParts(row, cell);
    m_painter.setOpacity(1);
    if (cell.isPending && m_state.coveredPart < 0) {
        QRect value;
        for (std::size_t i = 0; i < m_row.parts.size(); ++i) {
            const PartData& part = cell.parts[i];
            const bool isKey = part.isLeading && !part.isHeadingToggle;
            if (!isKey && !part.isDecoration())
                value |= m_row.parts[i];
        }
        paintPending(m_painter, value, m_theme,
                     m_state.isCurrent ? m_theme.currentRow : m_theme.background);
    }
    if (cell.canReset) {
        if (m_state.hoveredZone == Zone::Reset)
            m_theme.drawBox(m_painter, m_row.reset, m_theme.border, {});
        m_theme.draw(m_painter, CellGlyph::Reset, m_row.reset, m_theme.accent);
    }
    paintRemarks(row, cell);
    if (const auto worst = cell.marksInside.worst(); worst && !m_row.badge.isEmpty()) {
        m_theme.drawBox(m_painter, m_row.badge, m_theme.colorOf(*worst), {});
        m_painter.setFont(m_theme.tiny);
        m_painter.setPen(m_theme.background);
        m_painter.drawText(m_row.badge, Qt::AlignCenter, badgeText(cell));
    }
    m_painter.restore();
}

void RowPainter::paintRemarks(const Row& row, const CellData& cell)
{
    QRect room = m_row.problem;
    const auto paintOne = [&](const QString& text, const QColor& color) {
        if (text.isEmpty() || room.isEmpty())
            return;
        QRect used;
        m_painter.setFont(m_theme.font);
        m_painter.setPen(color);
        m_painter.drawText(room, flagsFor(text, m_row.direction) | Qt::TextWordWrap, text, &used);
        room.setTop(used.bottom() + 1);
    };
    if (row.problem) {
        paintOne(row.problem->message, m_theme.colorOf(row.problem->severity));
    } else if (cell.marks.empty()) {
        paintOne(cell.note, m_theme.text);
    } else {
        for (const Problem& mark : cell.marks)
            paintOne(mark.message, m_theme.colorOf(mark.severity));
    }
}

void RowPainter::paintGround(const Row& row)
{
    const QRect& rect = m_row.rect;
    // What is offered below the last section must not look like a part of it.
    const bool isFoot = row.kind == Row::Kind::Custom && row.position > 0
        && row.parent->children[static_cast<std::size_t>(row.position - 1)]->isGroupPart();
    if (isFoot || (row.kind == Row::Kind::Section && !row.parent->parent)) {
        const QColor& band = m_theme.band;
        m_painter.fillRect(rect.adjusted(0, 1, 0, -1),
                           m_state.isCurrent ? mixed(band, m_theme.accent, 0.14F) : band);
        return;
    }
    if (m_state.isCurrent || m_state.hoveredZone != Zone::None)
        m_painter.fillRect(rect, m_state.isCurrent ? m_theme.currentRow : m_theme.hoverRow);

    m_painter.setPen(QPen(m_theme.border, 0));
    const int outwards = m_row.direction == Qt::RightToLeft ? 1 : -1;
    const int own = m_row.indentAt(row.depth(), m_theme);
    // A line that is nearer than this would run through the row's arrow.
    const int nearest = std::min(m_theme.indent, m_theme.unit / 2);
    for (int level = 0; own - m_row.indentAt(level, m_theme) >= nearest; ++level) {
        const int x = m_row.arrow.center().x() + outwards * (own - m_row.indentAt(level, m_theme));
        m_painter.drawLine(x, rect.top(), x, rect.bottom() + 1);
    }
}

void RowPainter::paintHeading(const Row& row, const CellData& cell)
{
    const bool isActive = m_state.isCurrent || m_state.hoveredZone != Zone::None;
    if (cell.canMove && isActive)
        m_theme.draw(m_painter, Symbol::Grip, m_row.grip, m_theme.dimText);
    if (cell.canUnfold) {
        const Symbol folded = m_row.direction == Qt::RightToLeft ? Symbol::Left : Symbol::Right;
        m_theme.draw(m_painter, row.isExpanded ? Symbol::Down : folded, m_row.arrow,
                     m_state.hoveredZone == Zone::Arrow ? m_theme.text : m_theme.dimText);
    }
    const bool isSection = row.kind == Row::Kind::Section;
    const bool isMinor = row.kind == Row::Kind::Range || row.group == Row::Group::Advanced
        || row.group == Row::Group::Unset || row.kind == Row::Kind::Absent || row.call
        || (row.kind == Row::Kind::Custom && row.ownLabel.isNull());
    QFont font = isSection && !isMinor ? m_theme.bold : m_theme.font;
    // Unlike a row that is read-only, which is dim too.
    if (cell.isPartial)
        font.setItalic(true);
    if (!m_row.icon.isEmpty())
        m_theme.draw(m_painter, cell.icon, m_row.icon,
                     cell.isEnabled ? QIcon::Normal : QIcon::Disabled);
    paintText(cell.label, m_row.label, font,
              !cell.isEnabled                 ? m_theme.disabledText
                  : isMinor || cell.isPartial ? m_theme.dimText
                                              : m_theme.text);
}

} // namespace inspeqt::detail
