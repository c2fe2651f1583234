#pragma once

#include "formats/schema/editing/applicableschemas.h"

namespace inspeqt::detail::schema {

/// Returns the JSON that a new value starts as: its default, or else the least that the schema asks
/// for. It is of one of `types`, if the schema allows any of them. Of branches among which
/// `schemas` has not chosen, it takes the first that allows more than null.
std::string initialValue(ApplicableSchemas schemas, Validator& validator, TypeSet types = allTypes);

} // namespace inspeqt::detail::schema
