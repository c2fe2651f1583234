#pragma once

// Writes a draft's edits to its source.

#include "edit/drafts/sourcewriter.h"

namespace inspeqt::detail {

/// Makes in the source the edits that were made to a copy of it. After a failure some may have been
/// made, so call it in a transaction.
Result applyEdits(SourceWriter& source, std::vector<TreeEdit> edits);

} // namespace inspeqt::detail
