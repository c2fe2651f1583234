#pragma once

class QScrollBar;

namespace inspeqt::detail {

/// Makes a scroll bar a thin thumb with no arrows, which leaves a narrow panel its width.
void makeSlim(QScrollBar& bar);

} // namespace inspeqt::detail
