#pragma once

// Shows the document's objects as PropertyBags.

#include "map.h"

#include <inspeqt/propertybag.h>
#include <inspeqt/propertyhandle.h>

#include <optional>

namespace maps {

/// Gives `bag` the properties that the object has now. The bag holds no values: its closures find
/// the object by its id each time, so commands may replace the object.
void describe(inspeqt::PropertyBag& bag, Map& map, int id);

/// Whether the row is a group of custom properties, or their root.
bool isGroup(const inspeqt::PropertyHandle& row);
/// What Custom::find() takes for a row. None unless the row is a custom property, or their root.
std::optional<QStringList> customNames(const inspeqt::PropertyHandle& row);

} // namespace maps
