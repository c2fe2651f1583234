#pragma once

#include "controls/partgeometry.h"

namespace inspeqt::detail {

/// Where everything in a row is, in the viewport, mirrored for right-to-left.
struct RowGeometry : PartGeometry
{
    /// `split` is the width of the labels' column.
    RowGeometry(const Row& row, const CellData& cell, const Theme& theme, const QRect& bounds,
                int split, Qt::LayoutDirection layoutDirection);

    /// The height that the row needs; 0 for a single line.
    static int heightOf(const Row& row, const CellData& cell, const Theme& theme, int width,
                        int split);

    /// How far a row at this depth is indented.
    int indentAt(int depth, const Theme& theme) const;
    /// `part` is set for Zone::Part and Zone::Browse.
    Zone zoneAt(const QPoint& point, const CellData& cell, int& part) const;

    QRect grip;
    QRect arrow;
    QRect label;
    QRect splitter;
    QRect reset;
    /// Where the problems inside a folded row are counted; else empty.
    QRect badge;
    QRect problem;

private:
    int m_mostIndent;
};

/// Returns the text under the row: a refusal, or else a problem, or else a button's result.
QString remarkOf(const Row& row, const CellData& cell);
QString badgeText(const CellData& cell);

} // namespace inspeqt::detail
