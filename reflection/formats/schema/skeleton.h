#pragma once

#include "formats/schema/description.h"

namespace inspeqt::detail::schema {

/// The JSON that a new value starts as: its default, or else the least that the schema asks for.
/// It is of one of `types`, if the schema allows any of them. Of branches among which the
/// description has not chosen, it takes the first that is more than null.
std::string skeleton(Description description, Validator& validator, TypeSet types = allTypes);

/// JSON on one line, without the comments that its text may have.
std::string jsonText(JsonView value);
/// Appends `"key":value` to an object whose closing bracket is yet to come.
void appendMember(std::string& object, std::string_view key, std::string_view json);

} // namespace inspeqt::detail::schema
