#pragma once

#include "report.h"

namespace bench {

/// From making a QTreeView to its first frame, over a lazy model of so many rows, twenty to a
/// category, with painted cells and no reflection. No panel on QTreeView can expect to do less.
Seconds openLazyTree(int count);

} // namespace bench
