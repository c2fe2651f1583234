#pragma once

// The clipboard holds text. What was copied from rows or cells also tells where it came from, since
// it is in stored units and in its colours' own scale, and other text is in what is shown.

#include "model/cells/colortext.h"

#include <QString>

namespace inspeqt::detail {

struct ClipboardText
{
    bool isFromRows() const { return !columns.empty(); }
    ColorScales scalesOf(std::size_t column) const
    {
        return column < columns.size() ? columns[column] : ColorScales();
    }

    std::string text;
    /// The colour scales: one set for a panel's row, one for each column of a grid, else none.
    std::vector<ColorScales> columns = {};
};

void writeClipboard(const ClipboardText& clip);
ClipboardText readClipboard();

} // namespace inspeqt::detail
