#pragma once

// Reads and writes strings in quotes, with their backslash escapes.

#include <inspeqt/detail/export.h>

#include <string>
#include <string_view>

namespace inspeqt::detail {

enum class EscapeSyntax {
    Text, ///< Of value text, paths and scripts: C's escapes and JSON's. `\x` takes two digits.
    Cpp,  ///< Of specifiers: only what a compiler takes, and no NUL.
    Json, ///< A lone surrogate passes, as the three bytes that UTF-8 would give it.
};

/// Appends to `out` what one escape stands for. `at` is just past the backslash, and moves past the
/// escape. Throws Failure.
IQ_REFLECTION_EXPORT void readEscape(std::string_view text, std::size_t& at, EscapeSyntax syntax,
                                     std::string& out);
/// Appends the text in double quotes, with escapes for quotes, backslashes and control characters
/// and, except in JSON, for bytes that are not UTF-8.
IQ_REFLECTION_EXPORT void appendQuoted(std::string& out, std::string_view text,
                                       EscapeSyntax syntax);

/// Returns the text in double quotes, in EscapeSyntax::Text.
IQ_REFLECTION_EXPORT std::string quote(std::string_view text);
/// Reads the quoted string that starts at `position`, and moves that past it. Throws Failure.
std::string unquote(std::string_view text, std::size_t& position);
/// Returns the text quoted and cut short, for a message.
IQ_REFLECTION_EXPORT std::string excerpt(std::string_view text);

/// Throws a Failure of kind InvalidText, with no path.
[[noreturn]] IQ_REFLECTION_EXPORT void throwInvalidText(const std::string& cause);

} // namespace inspeqt::detail
