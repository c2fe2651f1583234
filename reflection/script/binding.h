#pragma once

// Checks a call's arguments against the parameters, and converts them. Errors throw Failure.

#include "script/functiondata.h"

#include <forward_list>

namespace inspeqt::detail {

struct GivenArgument
{
    /// Null for `None`.
    ObjectRef value;
    /// True for a script's literal or calculated value, which is no property.
    bool isLiteral = false;
};

/// Empty for an argument that was left out. `wanted` is the type that it should have, if known.
using ArgumentProvider =
    FunctionRef<std::optional<GivenArgument>(std::size_t index, const Type* wanted)>;

/// The arguments of one call, converted to the types of the parameters.
struct Binding
{
    /// `provide` is asked once for each index below `count`.
    Binding(const FunctionData& function, std::size_t count, ArgumentProvider provide);

    /// One for each parameter. Null only for an optional one that has no default.
    std::vector<ObjectRef> arguments;
    /// The defaults and the converted values.
    std::forward_list<Value> copies;
};

/// Of a function and its overloads, the one that the arguments fit best, or else the first.
const FunctionData& chooseOverload(const FunctionData& first, std::size_t count,
                                   ArgumentProvider provide);

/// Returns the value converted to `type`. `recipient` names what takes it, for messages.
Value convertedCopy(ObjectRef value, const Type& type, std::string_view recipient);
/// Overwrites `to` with such a copy.
void assignConverted(ObjectRef to, ObjectRef value, std::string_view recipient);
/// The same for what a function returned. `to` may be null.
void storeResult(ObjectRef to, Value returned, std::string_view recipient);

} // namespace inspeqt::detail
