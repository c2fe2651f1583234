#pragma once

#include "controls/textlines.h"

#include <inspeqt/cell.h>
#include <inspeqt/diagnostic.h>

#include <QFont>

namespace inspeqt::detail {

/// Pictures for the panel's own use, beside the public CellGlyph.
enum class Symbol { Down, Left, Right, Tick, Dash, Grip, Magnifier };

/// Every colour, from a widget's palette or style sheet, and every size, from its font.
struct Theme
{
    explicit Theme(const QWidget& widget);

    /// The rounded box of a field, a list or a button.
    void drawBox(QPainter& painter, const QRect& rect, const QColor& inside,
                 const QColor& outline) const;
    /// `color` fills a box that is not empty; `outline` goes round an empty one.
    void drawCheckBox(QPainter& painter, const QRect& rect, Qt::CheckState state,
                      const QColor& color, const QColor& outline) const;
    /// Each is centred in `rect`.
    void draw(QPainter& painter, CellGlyph glyph, const QRect& rect, const QColor& color) const;
    void draw(QPainter& painter, Symbol mark, const QRect& rect, const QColor& color) const;
    /// A square of `unit`, also centred.
    void draw(QPainter& painter, const QIcon& icon, const QRect& rect, QIcon::Mode mode) const;
    QColor colorOf(Diagnostic::Severity severity) const;

    QFont font;
    QFont bold;
    QFont italic;
    QFont smaller;
    QFont tiny;
    TextLines lines;

    /// The font's height.
    int unit;
    int lineHeight;
    int fieldHeight;
    /// Between the parts of a cell.
    int gap;
    /// Between a field's edge and its text.
    int padding;
    int indent;

    QColor background;
    QColor text;
    QColor dimText;
    QColor disabledText;
    QColor band;
    QColor field;
    QColor fieldText;
    QColor border;
    QColor hoverBorder;
    QColor accent;
    QColor onAccent;
    QColor fill;
    QColor currentRow;
    QColor hoverRow;
    QColor error;
    QColor warning;
    QColor match;
};

/// The colour of an error or a warning, for which a palette has no role.
QColor usualColorOf(Diagnostic::Severity severity, bool isOnDark);
/// Blends `share` of `color`, from 0 to 1, into `ground`.
QColor mixed(const QColor& ground, const QColor& color, float share);

} // namespace inspeqt::detail
