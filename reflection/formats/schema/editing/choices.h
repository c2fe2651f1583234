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

/// Returns what can be chosen for the value, if anything. Call `schemas.follow(value)` first.
std::vector<Choice> choicesFor(const ApplicableSchemas& schemas, JsonView value, Matcher& matcher);

/// Whether the choices are only other strings or numbers, which the value's own editor can list.
bool arePlainOptions(const std::vector<Choice>& choices, JsonView value);

/// Returns the JSON of the value after choosing `choices[index]`. An object keeps the members that
/// are not particular to its old branch, and fit the new one. `declared` is from before follow().
std::string inForm(const ApplicableSchemas& declared, const std::vector<Choice>& choices,
                   std::size_t index, JsonView value, Validator& validator);

} // namespace inspeqt::detail::schema
