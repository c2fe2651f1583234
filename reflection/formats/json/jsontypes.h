#pragma once

// The Types through which handles edit untyped JSON, and its conversion to and from ValueTrees.

#include "formats/json/jsonview.h"
#include "values/valuetree.h"

namespace inspeqt::detail {

/// Returns the type of JsonItem: a variant whose alternatives are in the order of JsonKind.
const Type& jsonItemType();
const Type& jsonType(JsonKind kind);
/// Empty unless the type is one of those alternatives.
std::optional<JsonKind> kindOf(const Type& alternative);

/// Returns `json` as a ValueTree of jsonItemType(). Of repeated keys, only the last is kept.
ValueTree documentTree(JsonView json);
/// Returns the one-line JSON of a tree of jsonItemType() or an alternative; empty for Form::Keep.
std::string documentText(const ValueTree& tree);

} // namespace inspeqt::detail
