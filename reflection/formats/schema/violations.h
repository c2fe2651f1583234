#pragma once

// The ways in which one value can violate a subschema, and their messages.

#include "formats/schema/schemanode.h"

namespace inspeqt::detail::schema {

struct Violation
{
    enum class Kind {
        Type,       ///< `expected` has the allowed types.
        Value,      ///< An `enum` or a `const`; `expected` has its values.
        Missing,    ///< `expected` has the member.
        Unexpected, ///< A member or an element that may not be there.
        Duplicate,  ///< An element that `uniqueItems` forbids.
        Unchecked,  ///< Nothing is known to be wrong, nor to be right.
        Other,
    };

    Kind kind = Kind::Other;
    std::string cause;
    std::vector<std::string> expected = {};
    /// Replaces `cause` for a value that is or holds a secret. Empty if `cause` gives nothing away.
    std::string secretSafeCause = {};
    /// For one that sums up an object's missing and unknown members, their number.
    std::size_t wrongMembers = 0;

    const std::string& causeFor(bool isSecret) const
    {
        return isSecret && !secretSafeCause.empty() ? secretSafeCause : cause;
    }
};

/// The cause is the value and then `predicate`, such as " is not a multiple of 2".
Violation violationOf(JsonView value, const std::string& predicate);
/// Returns a scalar as it is written, cut short; or "an object", "an array".
std::string describeValue(JsonView value);
/// "a", "a or b", "a, b or c", and for many "a, b, … or 12 more".
std::string joinAlternatives(const std::vector<std::string>& items);

/// Returns how a value breaks the node's own type, enum, range, length or pattern; empty if it does
/// not. The violation is Unchecked where the pattern gives no answer.
std::optional<Violation> assertionViolation(const SchemaNode& node, JsonView value,
                                            Matcher& matcher);
/// The same as a yes or no, which is cheaper; empty where the pattern gives no answer.
std::optional<bool> passesAssertions(const SchemaNode& node, JsonView value, Matcher& matcher);
/// "it has 1 element, and needs at least 2"
std::string countCause(std::size_t count, CountRange range, std::string_view one,
                       std::string_view many);
/// Returns the cause for a forbidden member. It suggests a property that is spelled nearly alike.
std::string unexpectedCause(const SchemaNode& node, const std::string& key);
Violation notViolation(const SchemaNode& notSchema, JsonView value);
/// Returns the Unchecked violation for a text on which the matcher has given no answer.
Violation undecidedViolation(const Pattern& pattern, std::string_view text, Matcher& matcher);
/// `reason` continues "it cannot be checked", with which the cause of each such violation starts.
Violation uncheckedViolation(const std::string& reason);

} // namespace inspeqt::detail::schema
