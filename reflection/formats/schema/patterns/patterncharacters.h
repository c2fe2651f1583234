#pragma once

// Reads the parts of an ECMAScript pattern that match one character, and gives PCRE2's text for
// them. Nothing is left to PCRE2's own idea of `\s`, `.` or an escape.

#include <optional>
#include <string>
#include <string_view>

namespace inspeqt::detail::schema {

/// A cursor over a pattern in UTF-8. Its calls throw Failure.
class PatternReader
{
public:
    /// Passes over the text if it comes next.
    bool take(std::string_view text);
    /// Reads a character, an escape, `.` or a class in brackets, and returns it in PCRE2's syntax.
    std::string takeCharacterSet();

    std::string_view rest;
    bool hasReadProperty = false;

private:
    struct ClassItem
    {
        /// As it stands inside brackets.
        std::string text;
        /// Set if it is one character.
        std::optional<unsigned> code;
    };

    std::string takeClass();
    ClassItem takeClassItem();
    std::string takeProperty(bool isNegated);
    unsigned takeCodePoint();
    unsigned takeCharacterEscape();
    unsigned takeUnicodeEscape();
    unsigned takeHex(std::size_t digits);
};

} // namespace inspeqt::detail::schema
