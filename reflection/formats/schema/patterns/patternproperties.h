#pragma once

#include <string>
#include <string_view>

namespace inspeqt::detail::schema {

/// PCRE2's escape for ECMAScript's `\p{name}`, or for `\P{name}` if it is negated. Throws Failure
/// for a name that ECMAScript does not have, or that PCRE2 gives other characters.
std::string propertyEscape(std::string_view name, bool isNegated);

} // namespace inspeqt::detail::schema
