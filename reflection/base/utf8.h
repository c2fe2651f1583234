#pragma once

// Encodes and checks the characters of UTF-8 text.

#include <inspeqt/detail/export.h>

#include <string>
#include <string_view>

namespace inspeqt::detail {

/// Appends the bytes of a code point.
void appendUtf8(std::string& text, unsigned code);
/// Returns the length in bytes of the character at `at`, or 0 if no valid one starts there.
std::size_t characterLength(std::string_view text, std::size_t at);
/// Returns the lone UTF-16 surrogate that the three bytes at `at` encode, or 0 if they are none.
unsigned surrogateAt(std::string_view text, std::size_t at);

enum class Surrogates { Refused, Allowed };
IQ_REFLECTION_EXPORT bool isValidUtf8(std::string_view text,
                                      Surrogates surrogates = Surrogates::Refused);

} // namespace inspeqt::detail
