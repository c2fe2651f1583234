#pragma once

#include "map.h"

class QWidget;

namespace maps {

/// Opens a window-modal dialog that asks for a property, and returns at once. With an `oldName` it
/// asks only for another name. It takes no name that is empty or `taken`.
void askForProperty(QWidget* parent, const QString& oldName, const QStringList& taken,
                    const std::function<void(const Custom&)>& accept);

} // namespace maps
