#pragma once

#include "controls/partgeometry.h"

namespace inspeqt::detail {

/// The width of each decorator's column: the most that any row has needed so far.
class DecorationColumns
{
public:
    /// Widens the columns for this cell. True if any has grown.
    bool fit(const CellData& cell, const Theme& theme);
    const std::vector<int>& widths() const { return m_widths; }

private:
    std::vector<int> m_widths;
};

/// Where everything in a row is, in the viewport, mirrored for right-to-left.
struct RowGeometry : PartGeometry
{
    /// `split` is the width of the labels' column.
    RowGeometry(const Row& row, const CellData& cell, const Theme& theme, const QRect& bounds,
                int split, const DecorationColumns& columns, Qt::LayoutDirection layoutDirection);

    /// The height that the row needs; 0 for a single line.
    static int heightOf(const Row& row, const CellData& cell, const Theme& theme, int width,
                        int split);

    /// How far a row at this depth is indented.
    int indentAt(int depth, const Theme& theme) const;
    /// `part` is set for Zone::Part and Zone::Browse.
    Zone zoneAt(const QPoint& point, const CellData& cell, int& part) const;

    QRect grip;
    QRect arrow;
    /// Empty if the row has none.
    QRect icon;
    QRect label;
    QRect splitter;
    QRect reset;
    /// Where the problems inside a folded row are counted; else empty.
    QRect badge;
    QRect problem;

private:
    /// Lays the columns out so that they end at `end`, and returns where the value must end.
    int placeDecorations(const CellData& cell, const DecorationColumns& columns, const Theme& theme,
                         int split, int end);

    int m_mostIndent;
};

/// Returns the text under the row: a refusal, or else its problems, or else a button's result.
QString remarkOf(const Row& row, const CellData& cell);
QString badgeText(const CellData& cell);

} // namespace inspeqt::detail
