#include "controls/partpainter.h"

#include "base/failure.h"
#include "model/values.h"

#include <QPainter>
#include <QStyle>

namespace inspeqt::detail {

namespace {

QIcon::Mode iconModeOf(const PartData& part)
{
    return part.isEnabled || part.kind == PartLook::Kind::Label ? QIcon::Normal : QIcon::Disabled;
}

} // namespace

PartPainter::PartPainter(QPainter& painter, const Theme& theme, const QPalette& palette,
                         const PartGeometry& geometry, const RowState& state)
    : m_painter(painter)
    , m_theme(theme)
    , m_palette(palette)
    , m_geometry(geometry)
    , m_state(state)
{
}

void PartPainter::paintParts(const Row& row, const CellData& cell)
{
    const Problem* problem = row.problem.get();
    if (!problem && !cell.marks.empty() && cell.marks.front().severity != Diagnostic::Note)
        problem = &cell.marks.front();
    for (int i = 0; const PartData* part = cell.part(i); ++i) {
        const bool isAtFault =
            problem && (problem->part == i || (problem->part < 0 && !part->isDecoration()));
        paintPart(*part, i, isAtFault ? problem : nullptr);
    }
    if (m_state.isDropTarget)
        m_theme.drawBox(m_painter, m_geometry.rect - QMargins(1, 1, 1, 1), {}, m_theme.accent);
}

QRect PartPainter::paintIcon(const QIcon& icon, const QRect& room, QIcon::Mode mode)
{
    if (icon.isNull() || room.width() < m_theme.unit)
        return room;
    m_theme.draw(m_painter, icon, m_geometry.inset(room, 0, room.width() - m_theme.unit), mode);
    return m_geometry.inset(room, m_theme.unit + m_theme.gap, 0);
}

void PartPainter::paintPart(const PartData& part, int index, const Problem* problem)
{
    using Kind = PartLook::Kind;
    const QRect& rect = m_geometry.parts[static_cast<std::size_t>(index)];
    if (rect.isEmpty()
        || (part.isOnDemand && !m_state.isCurrent && m_state.hoveredZone == Zone::None))
        return;
    const bool isInUse = m_state.coveredPart == index || (problem && problem->part == index);
    if (part.kind == Kind::Label || (part.isFlat && !isInUse)) {
        const bool isDim = part.isDimmed || !part.isEnabled;
        if (!part.icon.isNull() && part.text.isEmpty() && part.stretch <= 0)
            m_theme.draw(m_painter, part.icon, rect, iconModeOf(part));
        else
            paintValue(part, paintIcon(part.icon, rect, iconModeOf(part)),
                       isDim ? m_theme.dimText : m_theme.text);
    } else if (part.isTag) {
        paintTag(part, rect, index);
    } else if (part.kind == Kind::Field || part.kind == Kind::Choice) {
        paintField(part, rect, index, problem);
    } else if (part.kind == Kind::CheckBox) {
        paintCheckBox(part, rect, index);
    } else if (part.kind == Kind::Button) {
        paintButton(part, rect, index);
    } else if (part.paint && m_state.coveredPart != index) {
        paintCustom(part, rect, index);
    }
}

QColor PartPainter::outlineOf(const PartData& part, int index) const
{
    if (m_state.focusedPart == index)
        return m_theme.accent;
    return part.isEnabled && m_state.hoveredPart == index ? m_theme.hoverBorder : m_theme.border;
}

void PartPainter::paintField(const PartData& part, const QRect& rect, int index,
                             const Problem* problem)
{
    const bool isCovered = m_state.coveredPart == index;
    const bool hasTypedText = problem && problem->part == index && !problem->typedText.isNull();
    if (!m_state.isBare || problem || isCovered) {
        m_theme.drawBox(m_painter, rect, part.isEnabled ? m_theme.field : QColor(),
                        problem ? m_theme.colorOf(problem->severity) : outlineOf(part, index));
    }
    if (part.fill && !isCovered && !hasTypedText) {
        const QRect inside = rect.adjusted(1, 1, -1, -1);
        const QRect bar = m_geometry.inset(inside, 0, qRound(inside.width() * (1 - *part.fill)));
        if (bar.width() > 1)
            m_theme.drawBox(m_painter, bar, part.isEnabled ? m_theme.fill : m_theme.band, {});
    }
    // In a narrow field the digits need the room more than the margins do.
    const int padding =
        rect.width() < 4 * m_theme.unit ? std::max(2, m_theme.gap / 2) : m_theme.padding;
    QRect room = m_geometry.inset(rect, padding, padding);
    if (part.accent.isValid()) {
        const int width = std::max(3, m_theme.unit / 4);
        const QRect stripe =
            m_geometry.inset(rect, 2, rect.width() - width - 2).adjusted(0, 2, 0, -2);
        m_theme.drawBox(m_painter, stripe, part.isEnabled ? part.accent : m_theme.border, {});
        room = m_geometry.inset(room, width + std::max(0, 4 - padding), 0);
    }
    if (isCovered)
        return;

    const QColor quiet = part.isEnabled ? m_theme.dimText : m_theme.disabledText;
    const bool hasList = part.kind == PartLook::Kind::Choice || part.suggestions;
    if (hasList || part.glyph != CellGlyph::None) {
        const QRect end = m_geometry.endOf(rect);
        if (hasList)
            m_theme.draw(m_painter, Symbol::Down, end, quiet);
        else
            m_theme.draw(m_painter, part.glyph, end, quiet);
        room = m_geometry.inset(room, 0, end.width() - padding);
    }
    if (hasTypedText)
        paintText(part.isMasked ? maskedText() : problem->typedText, room, m_theme.font,
                  m_theme.fieldText);
    else
        paintNumberOrText(part, paintIcon(part.icon, room, iconModeOf(part)));
}

void PartPainter::paintNumberOrText(const PartData& part, const QRect& room)
{
    const QColor color = part.isEnabled ? m_theme.fieldText : m_theme.disabledText;
    const int suffixWidth = m_theme.lines.width(part.suffix, m_theme.font);
    const QString& shown = part.text.isEmpty() ? part.placeholder : part.text;
    const int textWidth = m_theme.lines.width(part.isMixed ? mixedText() : shown, m_theme.font);
    const bool showsSuffix =
        suffixWidth > 0 && textWidth + suffixWidth + m_theme.gap < room.width();
    // Smaller digits say more than an ellipsis.
    if (part.number && !part.isMixed && !part.text.isEmpty() && textWidth > room.width()) {
        QFont font = m_theme.font;
        const double scale = std::max(0.7, (room.width() - 1.0) / textWidth);
        font.setPixelSize(std::max(1, static_cast<int>(QFontInfo(font).pixelSize() * scale)));
        paintText(part.text, room, font, color);
        return;
    }
    // A degree sign belongs to its number; other units stand at the end.
    if (showsSuffix && part.suffix == u"°" && !part.isMixed && !part.text.isEmpty()) {
        paintText(part.text + part.suffix, room, m_theme.font, color);
        return;
    }
    if (showsSuffix) {
        paintText(part.suffix, m_geometry.inset(room, room.width() - suffixWidth - 1, 0),
                  m_theme.font, part.isEnabled ? m_theme.dimText : m_theme.disabledText);
    }
    paintValue(part, room, color);
}

void PartPainter::paintCheckBox(const PartData& part, const QRect& rect, int index)
{
    const int margin = (rect.height() - rect.width()) / 2;
    const QRect box(rect.left(), rect.top() + margin, rect.width(), rect.width());
    m_theme.drawCheckBox(m_painter, box, part.checkState,
                         part.isEnabled ? m_theme.accent : m_theme.hoverBorder,
                         part.isEnabled ? m_theme.hoverBorder : m_theme.border);
    if (m_state.focusedPart == index)
        m_theme.drawBox(m_painter, box + QMargins(2, 2, 2, 2), {}, m_theme.accent);
}

void PartPainter::paintButton(const PartData& part, const QRect& rect, int index)
{
    const bool isHovered = part.isEnabled && m_state.hoveredPart == index;
    const bool isFocused = m_state.focusedPart == index;
    if (part.glyph != CellGlyph::None || (!part.icon.isNull() && part.text.isEmpty())) {
        m_theme.drawBox(m_painter, rect, isHovered ? m_theme.border : QColor(),
                        isFocused ? m_theme.accent : QColor());
        if (!part.icon.isNull()) {
            m_theme.draw(m_painter, part.icon, rect, iconModeOf(part));
            return;
        }
        const QColor atRest = part.accent.isValid() ? part.accent : m_theme.dimText;
        m_theme.draw(m_painter, part.glyph, rect,
                     !part.isEnabled ? m_theme.hoverBorder
                         : isHovered ? m_theme.text
                                     : atRest);
        return;
    }
    m_theme.drawBox(m_painter, rect, isHovered ? m_theme.border : m_theme.band,
                    outlineOf(part, index));
    const int text = m_theme.lines.width(part.text, m_theme.font)
        + (part.icon.isNull() ? 0 : m_theme.unit + m_theme.gap);
    const int margin = std::max(m_theme.gap, rect.width() - text) / 2;
    const QRect room = paintIcon(part.icon, rect.adjusted(margin, 0, -margin, 0), iconModeOf(part));
    paintText(part.text, room, m_theme.font, part.isEnabled ? m_theme.text : m_theme.disabledText);
}

void PartPainter::paintTag(const PartData& part, const QRect& rect, int index)
{
    const bool isAtHand = m_state.isCurrent || m_state.hoveredZone != Zone::None;
    if (part.isEnabled && isAtHand)
        m_theme.drawBox(m_painter, rect, {}, outlineOf(part, index));
    m_painter.setFont(m_theme.tiny);
    m_painter.setPen(isAtHand ? m_theme.dimText : m_theme.disabledText);
    m_painter.drawText(rect, Qt::AlignCenter | Qt::TextForceLeftToRight, part.text);
}

void PartPainter::paintCustom(const PartData& part, const QRect& rect, int index)
{
    m_painter.save();
    m_painter.setClipRect(rect, Qt::IntersectClip);
    m_painter.setFont(m_theme.font);
    m_painter.setPen(m_theme.text);
    if (!part.isEnabled)
        m_painter.setOpacity(0.6);
    const Result painted = tryRun([&] {
        part.paint({m_painter, rect, m_palette, part.context, m_state.hoveredPart == index});
    });
    m_painter.restore();
    if (!painted)
        paintText(QString::fromStdString(painted.cause()), rect, m_theme.font, m_theme.error);
    if (m_state.focusedPart == index)
        m_theme.drawBox(m_painter, rect, {}, m_theme.accent);
}

void PartPainter::paintValue(const PartData& part, const QRect& rect, const QColor& color)
{
    if (part.isMixed || part.text.isEmpty())
        paintText(part.isMixed ? mixedText() : part.placeholder, rect, m_theme.italic,
                  m_theme.dimText);
    else
        paintText(part.text, rect, m_theme.font, color);
}

void PartPainter::paintText(const QString& text, const QRect& rect, const QFont& font,
                            const QColor& color)
{
    if (text.isEmpty() || rect.isEmpty())
        return;
    const QString shown = m_theme.lines.elided(text, font, rect.width());
    if (!m_state.highlights.isEmpty())
        paintHighlights(shown, rect, QFontMetrics(font));
    m_painter.setPen(color);
    m_theme.lines.draw(m_painter, shown, font, rect, m_geometry.direction);
}

void PartPainter::paintHighlights(const QString& shown, const QRect& rect,
                                  const QFontMetrics& metrics)
{
    const QRect ink =
        QStyle::alignedRect(m_geometry.direction, Qt::AlignLeading | Qt::AlignVCenter,
                            {metrics.horizontalAdvance(shown), metrics.height()}, rect);
    for (const QString& word : m_state.highlights) {
        qsizetype at = shown.indexOf(word, 0, Qt::CaseInsensitive);
        for (; at >= 0; at = shown.indexOf(word, at + word.size(), Qt::CaseInsensitive)) {
            const int before = metrics.horizontalAdvance(shown.left(at));
            const int width = metrics.horizontalAdvance(shown.mid(at, word.size()));
            const int x =
                shown.isRightToLeft() ? ink.right() + 1 - before - width : ink.left() + before;
            m_painter.fillRect(x, ink.top(), width, ink.height(), m_theme.match);
        }
    }
}

} // namespace inspeqt::detail
