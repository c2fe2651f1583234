#pragma once

// Reads C++'s string and number literals, as specifiers have them.

#include <optional>
#include <string>
#include <string_view>

namespace inspeqt::detail {

struct StringLiteral
{
    std::string value;
    /// The bytes read; after an error, those before the fault.
    std::size_t length = 0;
    std::string error;
};

/// Reads the string literal, plain or raw, that `text` starts with. Empty if none starts there.
std::optional<StringLiteral> readStringLiteral(std::string_view text);

/// "1.5f" is "1.5", "1'000" is "1000" and "0x10" is "16". Empty for anything but a finite number,
/// and for "010", which is eight to the compiler and ten to most readers.
std::optional<std::string> plainDecimal(std::string_view number);

} // namespace inspeqt::detail
