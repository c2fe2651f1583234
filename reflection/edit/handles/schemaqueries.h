#pragma once

// Asks the SchemaProvider about a handle's value, in the first living object. Each answer is empty
// where there is no schema, or the handle is invalid.

#include "values/schemaprovider.h"

#include <inspeqt/propertyhandle.h>

namespace inspeqt::detail {

/// Returns the members that the schema describes. PropertyHandle::insertKey() adds an absent one,
/// with the initial value that the schema gives.
IQ_REFLECTION_EXPORT std::vector<SchemaProvider::Member>
describedMembers(const PropertyHandle& handle);

IQ_REFLECTION_EXPORT std::vector<SchemaProvider::Form> formsOf(const PropertyHandle& handle);
/// Gives the value one of formsOf(), as one edit.
IQ_REFLECTION_EXPORT Result chooseForm(const PropertyHandle& handle, std::size_t index);

/// Validates the whole object, whatever the handle's path.
IQ_REFLECTION_EXPORT std::vector<Result> schemaProblems(const PropertyHandle& handle);

} // namespace inspeqt::detail
