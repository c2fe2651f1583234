#pragma once

#include "edit/treemerge.h"

#include <inspeqt/editsession.h>

namespace inspeqt::detail {

/// Makes in the session's object the edits that were made to a copy of it. After a failure some may
/// have been made, so call it in a transaction.
Result applyEdits(const EditSession& session, std::vector<TreeEdit> edits);

} // namespace inspeqt::detail
