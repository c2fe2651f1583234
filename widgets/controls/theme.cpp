#include "controls/theme.h"

#include "controls/picturecache.h"
#include "controls/styling/stylesheets.h"

#include <QPainter>
#include <QPainterPath>
#include <QWidget>

namespace inspeqt::detail {

namespace {

// Pictures are drawn on a grid of 16 by 16 with the origin in the middle.

QPainterPath strokes(std::initializer_list<std::initializer_list<QPointF>> all)
{
    QPainterPath path;
    for (const std::initializer_list<QPointF> stroke : all)
        path.addPolygon(QList<QPointF>(stroke));
    return path;
}

QPainterPath dots(std::initializer_list<QPointF> centres)
{
    QPainterPath path;
    for (const QPointF& centre : centres)
        path.addEllipse(centre, 0.25, 0.25);
    return path;
}

QPainterPath padlock(qreal shackleSweep)
{
    QPainterPath path;
    path.addRoundedRect(QRectF(-4.5, -1, 9, 6.5), 1, 1);
    path.moveTo(-2.7, -1);
    path.arcTo(QRectF(-2.7, -6, 5.4, 5.4), 180, -shackleSweep);
    if (shackleSweep >= 180)
        path.lineTo(2.7, -1);
    return path;
}

QPainterPath pathOf(CellGlyph glyph)
{
    QPainterPath path;
    switch (glyph) {
    case CellGlyph::None:
        break;
    case CellGlyph::Add:
        return strokes({{{-5, 0}, {5, 0}}, {{0, -5}, {0, 5}}});
    case CellGlyph::Remove:
        return strokes({{{-4, -4}, {4, 4}}, {{-4, 4}, {4, -4}}});
    case CellGlyph::Reset:
        path = strokes({{{-5, -5.5}, {-5, -1.8}, {-1.3, -1.8}}});
        path.arcMoveTo(QRectF(-4.8, -4.8, 10, 10), 155);
        path.arcTo(QRectF(-4.8, -4.8, 10, 10), 155, -295);
        break;
    case CellGlyph::More:
        return dots({{-4, 0}, {0, 0}, {4, 0}});
    case CellGlyph::Locked:
        return padlock(180);
    case CellGlyph::Unlocked:
        return padlock(140);
    }
    return path;
}

QPainterPath pathOf(Symbol mark)
{
    switch (mark) {
    case Symbol::Down:
        return strokes({{{-4, -2}, {0, 2.2}, {4, -2}}});
    case Symbol::Left:
        return strokes({{{2, -4}, {-2.2, 0}, {2, 4}}});
    case Symbol::Right:
        return strokes({{{-2, -4}, {2.2, 0}, {-2, 4}}});
    case Symbol::Tick:
        return strokes({{{-3.8, 0.3}, {-1.2, 3}, {4, -3}}});
    case Symbol::Dash:
        return strokes({{{-3.5, 0}, {3.5, 0}}});
    case Symbol::Grip:
        return dots({{-2, -4}, {2, -4}, {-2, 0}, {2, 0}, {-2, 4}, {2, 4}});
    case Symbol::Magnifier:
        break;
    }
    QPainterPath path = strokes({{{2, 2}, {6, 6}}});
    path.addEllipse(QPointF(-1.3, -1.3), 4.3, 4.3);
    return path;
}

enum Shape : quint64 { Box, Glyph, OwnSymbol };

/// It tells an invalid colour from every valid one that can be seen.
quint64 lookOf(const QColor& color)
{
    return color.isValid() ? quint64(color.rgba64()) : 1;
}

template <class Picture>
void drawPicture(QPainter& painter, Shape shape, Picture picture, const QRect& rect,
                 const QColor& color, int unit)
{
    // It shares its centre with `rect`, which may lie between two pixels.
    const QSize size(unit + 2 + (unit + rect.width()) % 2, unit + 2 + (unit + rect.height()) % 2);
    const QRect bounds(rect.topLeft()
                           + QPoint(rect.width() - size.width(), rect.height() - size.height()) / 2,
                       size);
    drawCached(painter, bounds, {shape, quint64(unit), quint64(picture), lookOf(color)},
               [&](QPainter& target) {
                   target.translate(QRectF(rect).center());
                   target.scale(unit / 16.0, unit / 16.0);
                   target.strokePath(pathOf(picture),
                                     QPen(color, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
               });
}

} // namespace

Theme::Theme(const QWidget& widget)
    : font(widget.font())
    , bold(font)
    , italic(font)
    , smaller(font)
    , tiny(font)
    , unit(widget.fontMetrics().height())
    , lineHeight(unit + 2 * qRound(unit * 0.18) + 2 * qRound(unit * 0.2))
    , fieldHeight(unit + 2 * qRound(unit * 0.18))
    , gap(qRound(unit * 0.3))
    , padding(qRound(unit * 0.45))
    , indent(unit)
{
    bold.setBold(true);
    italic.setItalic(true);
    if (font.pointSizeF() > 0) {
        smaller.setPointSizeF(font.pointSizeF() * 0.92);
        tiny.setPointSizeF(font.pointSizeF() * 0.8);
    }

    const SheetColors* sheet = sheetColorsOf(widget);
    const QPalette& palette = sheet ? sheet->palette : widget.palette();
    const QPalette::ColorGroup group = widget.isEnabled() ? QPalette::Active : QPalette::Disabled;
    background = palette.color(group, QPalette::Window);
    text = palette.color(group, QPalette::WindowText);
    field = palette.color(group, QPalette::Base);
    fieldText = palette.color(group, QPalette::Text);
    accent = palette.color(group, QPalette::Highlight);
    onAccent = palette.color(group, QPalette::HighlightedText);

    const bool isDark = background.lightness() < text.lightness();
    const bool isFromSheet = sheet && widget.isEnabled();
    dimText = isFromSheet ? sheet->dimText : mixed(background, text, 0.66F);
    disabledText = isFromSheet ? sheet->disabledText : mixed(background, text, 0.5F);
    band = mixed(background, text, 0.075F);
    border = mixed(background, text, 0.18F);
    hoverBorder = mixed(background, text, 0.42F);
    fill = mixed(field, accent, isDark ? 0.32F : 0.26F);
    currentRow = mixed(background, accent, 0.16F);
    hoverRow = mixed(background, text, 0.03F);
    error = sheet ? sheet->error : usualColorOf(Diagnostic::Error, isDark);
    warning = sheet ? sheet->warning : usualColorOf(Diagnostic::Warning, isDark);
    match = QColor(0xFF, 0xC4, 0x00, isDark ? 85 : 120);
}

void Theme::drawBox(QPainter& painter, const QRect& rect, const QColor& inside,
                    const QColor& outline) const
{
    if (!inside.isValid() && !outline.isValid())
        return;
    drawCached(painter, rect + QMargins(1, 1, 1, 1),
               {Box, quint64(unit), lookOf(inside), lookOf(outline)}, [&](QPainter& target) {
                   target.setPen(outline.isValid() ? QPen(outline) : QPen(Qt::NoPen));
                   target.setBrush(inside.isValid() ? QBrush(inside) : QBrush());
                   const qreal inset = outline.isValid() ? 0.5 : 0;
                   const qreal radius = std::min(unit / 4.0, rect.width() / 2.0);
                   target.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset),
                                          radius, radius);
               });
}

void Theme::drawCheckBox(QPainter& painter, const QRect& rect, Qt::CheckState state,
                         const QColor& color, const QColor& outline) const
{
    if (state == Qt::Unchecked) {
        drawBox(painter, rect, field, outline);
        return;
    }
    drawBox(painter, rect, color, color);
    draw(painter, state == Qt::Checked ? Symbol::Tick : Symbol::Dash, rect, onAccent);
}

void Theme::draw(QPainter& painter, CellGlyph glyph, const QRect& rect, const QColor& color) const
{
    drawPicture(painter, Glyph, glyph, rect, color, unit);
}

void Theme::draw(QPainter& painter, Symbol mark, const QRect& rect, const QColor& color) const
{
    drawPicture(painter, OwnSymbol, mark, rect, color, unit);
}

void Theme::draw(QPainter& painter, const QIcon& icon, const QRect& rect, QIcon::Mode mode) const
{
    const int side = std::min({unit, rect.width(), rect.height()});
    const QPoint corner = rect.topLeft() + QPoint(rect.width() - side, rect.height() - side) / 2;
    icon.paint(&painter, {corner, QSize(side, side)}, Qt::AlignCenter, mode);
}

QColor Theme::colorOf(Diagnostic::Severity severity) const
{
    return severity == Diagnostic::Error  ? error
        : severity == Diagnostic::Warning ? warning
                                          : dimText;
}

QColor usualColorOf(Diagnostic::Severity severity, bool isOnDark)
{
    if (severity == Diagnostic::Error)
        return isOnDark ? QColor(0xFF, 0x85, 0x7A) : QColor(0xC4, 0x1E, 0x2A);
    return isOnDark ? QColor(0xF2, 0xBE, 0x5C) : QColor(0x96, 0x5A, 0x00);
}

QColor mixed(const QColor& ground, const QColor& color, float share)
{
    const auto blend = [share](float from, float to) { return from + (to - from) * share; };
    return QColor::fromRgbF(blend(ground.redF(), color.redF()),
                            blend(ground.greenF(), color.greenF()),
                            blend(ground.blueF(), color.blueF()));
}

} // namespace inspeqt::detail
