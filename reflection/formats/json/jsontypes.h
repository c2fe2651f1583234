#pragma once

// The descriptors through which the pipeline edits JsonItems.

#include "formats/json/jsonview.h"
#include "values/valuetree.h"

namespace inspeqt::detail {

/// JsonItem's: a variant whose alternatives are in the order of JsonKind.
const Type& jsonItemType();
const Type& jsonType(JsonKind kind);
/// Empty unless the type is one of those alternatives.
std::optional<JsonKind> kindOf(const Type& alternative);

/// A tree for jsonItemType() that says what `json` does.
ValueTree documentTree(JsonView json);
/// The JSON, on one line, of a tree for jsonItemType() or an alternative; empty for Form::Keep.
std::string documentText(const ValueTree& tree);

} // namespace inspeqt::detail
