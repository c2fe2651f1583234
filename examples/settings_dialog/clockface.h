#pragma once

#include "settings.h"

#include <QDateTime>

class QPainter;

namespace desk {

/// Draws one clock in a square of Settings::size, whose top left corner is the painter's origin.
/// `picture` covers the dial, unless it is null.
void drawClock(QPainter& painter, const Settings& settings, const QImage& picture,
               const QDateTime& now);

} // namespace desk
