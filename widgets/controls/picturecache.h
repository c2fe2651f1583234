#pragma once

// A cache of the small pictures that every row repeats, such as boxes and glyphs.

#include <inspeqt/cell.h>

#include <array>

namespace inspeqt::detail {

/// All that decides how a picture looks, its size aside.
using PictureLook = std::array<quint64, 4>;

/// Draws a small picture that recurs. Smooth outlines are slow to draw, so `draw` runs once for
/// each look and size, and its pixels are copied from then on. It must stay within `bounds`, and
/// gets a painter that antialiases.
void drawCached(QPainter& painter, const QRect& bounds, const PictureLook& look,
                FunctionRef<void(QPainter&)> draw);

} // namespace inspeqt::detail
