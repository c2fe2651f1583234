#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace inspeqt::detail::schema {

/// If this is the address of a draft's meta-schema, returns the text of an equivalent schema: one
/// that checks that a value is a schema of that draft.
std::optional<std::string> metaSchemaAt(std::string_view address);

} // namespace inspeqt::detail::schema
