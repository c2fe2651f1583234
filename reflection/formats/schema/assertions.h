#pragma once

// Reads the keywords that hold no subschema. Each function throws Failure if a value makes no
// sense.

#include "formats/schema/schemanode.h"

namespace inspeqt::detail::schema {

/// `value` is the member `key` of the subschema `object`. False if that is no such keyword.
bool readAssertion(SchemaNode& node, const std::string& key, JsonValue value, JsonValue object);
std::vector<std::string> readNames(JsonValue json);

} // namespace inspeqt::detail::schema
