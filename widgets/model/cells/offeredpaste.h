#pragma once

// Pasting that keeps to what the lists of enums, flags and `GetOptions` offer.

#include "model/cells/colortext.h"
#include "model/inspectorcontext.h"
#include "model/row.h"

namespace inspeqt::detail {

/// As pasteInto(), but it refuses text that would bring in, at any depth, a value that its list
/// does not offer or a colour of another scale. `source` is what the text was copied from.
Result pasteValueText(const Row& row, std::string_view text, const InspectorContext& context,
                      const ColorScales& source = {});

/// What pasteValueText() would refuse before it writes.
Result checkOffered(const Row& row, std::string_view text);

} // namespace inspeqt::detail
