#pragma once

// Compiles the keywords that hold no subschema. Each function throws Failure for an invalid value.

#include "formats/schema/schemanode.h"

namespace inspeqt::detail::schema {

/// Compiles `value`, the member `key` of the subschema `object`. False if `key` is no such keyword.
bool readAssertion(SchemaNode& node, const std::string& key, JsonValue value, JsonValue object);
std::vector<std::string> readNames(JsonValue json);

} // namespace inspeqt::detail::schema
