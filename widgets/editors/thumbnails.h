#pragma once

#include <inspeqt/cell.h>

namespace inspeqt::detail {

/// Paints the image at an absolute path, or a mark for a path that is empty or gives no image.
/// Images are read on another thread, and the view is repainted when one is in.
void paintThumbnail(const PaintContext& target, const QString& path);

} // namespace inspeqt::detail
