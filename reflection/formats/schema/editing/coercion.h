#pragma once

#include "formats/schema/editing/applicableschemas.h"
#include "values/valuetree.h"

namespace inspeqt::detail::schema {

/// Reads text that was typed over `item` as another JSON kind, if only that fits the schemas: `12`
/// over a string becomes a number where a number is required. Empty if the usual reading stands.
std::optional<ValueTree> coerceText(std::string_view text, ObjectRef item,
                                    const ApplicableSchemas& schemas);

} // namespace inspeqt::detail::schema
