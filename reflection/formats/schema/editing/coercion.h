#pragma once

#include "formats/schema/editing/applicableschemas.h"
#include "values/valuetree.h"

namespace inspeqt::detail::schema {

/// What typed text means in place of a document's value, where it must be of another kind than
/// usual to fit the description. Nothing if the usual reading stands.
std::optional<ValueTree> coerceText(std::string_view text, ObjectRef item,
                                    const ApplicableSchemas& schemas);

} // namespace inspeqt::detail::schema
