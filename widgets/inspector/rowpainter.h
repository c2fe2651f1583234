#pragma once

#include "controls/partpainter.h"
#include "inspector/rowgeometry.h"

namespace inspeqt::detail {

/// Paints one row of the panel.
class RowPainter : PartPainter
{
public:
    RowPainter(QPainter& painter, const Theme& theme, const QPalette& palette,
               const RowGeometry& geometry, const RowState& state);

    void paint(const Row& row, const CellData& cell);

private:
    void paintGround(const Row& row);
    void paintHeading(const Row& row, const CellData& cell);
    void paintRemarks(const Row& row, const CellData& cell);

    const RowGeometry& m_row;
};

} // namespace inspeqt::detail
