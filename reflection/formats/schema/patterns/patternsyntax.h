#pragma once

// Rewrites an ECMAScript regular expression, as the `u` flag reads it, in PCRE2's syntax.

#include <string>
#include <string_view>

namespace inspeqt::detail::schema {

struct TranslatedPattern
{
    std::string expression;
    /// It has `\p{...}`, so what it matches depends on the version of Unicode that PCRE2 knows.
    bool usesProperties = false;
};

/// Throws Failure for what is no ECMAScript, and for what PCRE2 would match otherwise. As without
/// the `u` flag, any punctuation may be escaped, a brace or `]` that closes nothing is itself, and
/// so is the hyphen in `[\w-.]`.
TranslatedPattern translatePattern(std::string_view source);

} // namespace inspeqt::detail::schema
