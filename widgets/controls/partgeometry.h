#pragma once

// The layout of a cell's parts, and hit testing.

#include "controls/theme.h"
#include "model/cells/celldata.h"

namespace inspeqt::detail {

/// What lies under a point of a row.
enum class Zone { None, Label, Arrow, Grip, Splitter, Part, Browse, Reset };

/// The width of a part that does not stretch; 0 for one that does.
int naturalWidth(const PartData& part, const Theme& theme);

/// Where the parts of a cell are, in the viewport.
struct PartGeometry
{
    /// No part has a place yet.
    PartGeometry(const CellData& cell, const QRect& bounds, Qt::LayoutDirection layoutDirection);

    /// Lays out, from the left, the parts that are in one column, decorations aside. Returns where
    /// they end.
    int place(const CellData& cell, bool isLeading, const QRect& line, const Theme& theme);
    /// For right-to-left, once all are placed.
    void mirrorParts();

    /// Zone::Part or Zone::Browse, for which `part` is set; else Zone::None.
    Zone partAt(const QPoint& point, const CellData& cell, int& part) const;
    /// `outer` less these widths at its leading and its trailing edge.
    QRect inset(const QRect& outer, int leading, int trailing) const;
    /// The square at the trailing end of a field.
    QRect endOf(const QRect& field) const;

    Qt::LayoutDirection direction;
    QRect rect;
    std::vector<QRect> parts;
};

} // namespace inspeqt::detail
