#pragma once

#include "editors/celldata.h"
#include "view/theme.h"

namespace inspeqt::detail {

/// What lies under a point of a row.
enum class Zone { None, Label, Arrow, Grip, Splitter, Part, Browse, Reset };

/// Where everything in a row is, in the viewport, mirrored for right-to-left.
struct RowGeometry
{
    /// `split` is the width of the labels' column.
    RowGeometry(const Row& row, const CellData& cell, const Theme& theme, const QRect& bounds,
                int split, Qt::LayoutDirection layoutDirection);

    /// The height that the row needs; 0 for a single line.
    static int heightOf(const Row& row, const CellData& cell, const Theme& theme, int width,
                        int split);

    /// `part` is set for Zone::Part and Zone::Browse.
    Zone zoneAt(const QPoint& point, const CellData& cell, int& part) const;
    /// `outer` less these widths at its leading and its trailing edge.
    QRect inset(const QRect& outer, int leading, int trailing) const;
    /// The square at the trailing end of a field.
    QRect endOf(const QRect& field) const;

    Qt::LayoutDirection direction;
    QRect rect;
    QRect grip;
    QRect arrow;
    QRect label;
    QRect splitter;
    QRect reset;
    QRect problem;
    std::vector<QRect> parts;
};

} // namespace inspeqt::detail
