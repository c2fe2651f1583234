#pragma once

// What a picker offers for a value: the values of an enum, or the branches of a `oneOf` or `anyOf`.

#include "formats/schema/editing/applicableschemas.h"

namespace inspeqt::detail::schema {

struct Choice
{
    std::string label;
    std::string toolTip;
    /// The branch, after those that it is a branch of. Empty for a value of an enum.
    SchemaNodes branches;
    /// Set if the choice is one value.
    JsonValue value;
    bool isCurrent = false;
};

/// `schemas` has followed the value. Empty where there is nothing to choose.
std::vector<Choice> choicesFor(const ApplicableSchemas& schemas, JsonView value, Matcher& matcher);

/// Whether they are no more than other texts or numbers for the value's editor to list.
bool arePlainOptions(const std::vector<Choice>& choices, JsonView value);

/// The JSON of the value in another form. An object keeps the members that are not particular to
/// its old form, and fit the new one. `declared` has not followed the value.
std::string inForm(const ApplicableSchemas& declared, const std::vector<Choice>& choices,
                   std::size_t index, JsonView value, Validator& validator);

} // namespace inspeqt::detail::schema
