#pragma once

#include "controls/partgeometry.h"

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
    /// Data that a drop handler would take is being dragged over the row.
    bool isDropTarget = false;
    /// Fields have no box, as in the cells of a table that the user is not at.
    bool isBare = false;
    /// The words of the search.
    QStringList highlights;
};

/// Paints the parts of one cell.
class PartPainter
{
public:
    PartPainter(QPainter& painter, const Theme& theme, const QPalette& palette,
                const PartGeometry& geometry, const RowState& state);

    void paintParts(const Row& row, const CellData& cell);

protected:
    void paintText(const QString& text, const QRect& rect, const QFont& font, const QColor& color);

    QPainter& m_painter;
    const Theme& m_theme;
    const QPalette& m_palette;
    const PartGeometry& m_geometry;
    const RowState& m_state;

private:
    void paintPart(const PartData& part, int index, const Problem* problem);
    void paintField(const PartData& part, const QRect& rect, int index, const Problem* problem);
    void paintNumberOrText(const PartData& part, const QRect& room);
    void paintCheckBox(const PartData& part, const QRect& rect, int index);
    void paintButton(const PartData& part, const QRect& rect, int index);
    void paintTag(const PartData& part, const QRect& rect, int index);
    void paintCustom(const PartData& part, const QRect& rect, int index);
    void paintValue(const PartData& part, const QRect& rect, const QColor& color);
    void paintHighlights(const QString& shown, const QRect& rect, const QFontMetrics& metrics);
    /// Draws any icon at the start of `room`, and returns what is left of that.
    QRect paintIcon(const QIcon& icon, const QRect& room, QIcon::Mode mode);
    QColor outlineOf(const PartData& part, int index) const;
};

} // namespace inspeqt::detail
