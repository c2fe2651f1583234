#pragma once

#include "formats/json/jsonitem.h"

namespace inspeqt::detail {

/// Returns the text of a document. Where `root.origin` is the root of a tree, all that has not been
/// edited is as in that tree's text, and what is new is in its style. Throws Failure, with a path.
std::string writeJson(const JsonSlot& root);

} // namespace inspeqt::detail
