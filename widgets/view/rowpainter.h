#pragma once

#include "view/rowgeometry.h"

namespace inspeqt::detail {

/// What the user is doing with a row.
struct RowState
{
    bool isCurrent = false;
    /// Zone::None unless the mouse is over the row.
    Zone hoveredZone = Zone::None;
    int hoveredPart = -1;
    int focusedPart = -1;
    /// A real widget covers this part.
    int coveredPart = -1;
    /// The words of the search.
    QStringList highlights;
};

/// Paints one row.
class RowPainter
{
public:
    RowPainter(QPainter& painter, const Theme& theme, const QPalette& palette,
               const RowGeometry& geometry, const RowState& state);

    void paint(const Row& row, const CellData& cell);

private:
    void paintGround(const Row& row);
    void paintHeading(const Row& row, const CellData& cell);
    void paintPart(const Part& part, int index, const Problem* problem);
    void paintField(const Part& part, const QRect& rect, int index, const Problem* problem);
    void paintNumberOrText(const Part& part, const QRect& room);
    void paintCheckBox(const Part& part, const QRect& rect, int index);
    void paintButton(const Part& part, const QRect& rect, int index);
    void paintCustom(const Part& part, const QRect& rect, int index);
    void paintValue(const Part& part, const QRect& rect, const QColor& color);
    void paintText(const QString& text, const QRect& rect, const QFont& font, const QColor& color);
    int flagsFor(const QString& text) const;
    QColor outlineOf(const Part& part, int index) const;

    QPainter& m_painter;
    const Theme& m_theme;
    const QPalette& m_palette;
    const RowGeometry& m_geometry;
    const RowState& m_state;
};

} // namespace inspeqt::detail
