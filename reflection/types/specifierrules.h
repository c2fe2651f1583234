#pragma once

// The keys that Inspeqt knows, and what their values may be.

#include "types/specifiers.h"

namespace inspeqt::detail {

/// One specifier as it was written.
struct WrittenSpecifier
{
    std::string key;
    std::optional<std::string> value;
    bool isQuoted = false;
    std::size_t keyOffset = 0;
    std::size_t valueOffset = 0;
};

/// True for a key whose value is a list, which may be written in brackets.
bool takesList(std::string_view key);
/// Returns the usual spelling of a known key; empty for any other.
std::string_view knownKey(std::string_view key);

/// Checks a specifier, and adds it in its usual spelling or reports it.
void addSpecifier(ParsedSpecifiers& parsed, WrittenSpecifier specifier, SpecifierSite site);
/// Reports keys that contradict each other, or do nothing without another.
void checkCombination(ParsedSpecifiers& parsed);

} // namespace inspeqt::detail
