#pragma once

// Reads single values of a typed file. Each function throws Failure, with no path, if the JSON is
// not what it should be.

#include "base/failure.h"
#include "formats/json/jsontree.h"

#include <inspeqt/value.h>

namespace inspeqt::detail {

/// Ends the whole load. Any other Failure is reported against one value, and reading goes on.
struct LoadAborted : Failure
{
    using Failure::Failure;
};

/// `expected` is in words, such as "a number".
[[noreturn]] void mismatch(JsonValue found, const std::string& expected);
void expect(JsonValue json, JsonKind kind, std::string_view expected);
/// For the format's own objects, which have no place to keep another member.
void expectOnly(JsonValue object, std::size_t count, const std::string& keys);

/// Refuses a file that says it is of a later version of the format.
void checkFormatVersion(JsonValue root);
/// The string that one of the format's own members holds.
std::string keywordText(JsonValue member);
/// A member's key, with a doubled `$` made single.
std::string userKey(JsonValue member);
/// The text, if it parses as a path.
std::string checkedPath(std::string text);
/// The class that the JSON names for a pointer's content.
const Type& pointeeType(JsonValue json, const Type& pointer);
/// What was saved from a base may be read into a class that derives from it.
void checkTypeName(const std::string& name, const Type& type);
/// Why files do not hold the property; null if they do.
const char* whyNotStored(const Property& property);
/// Returns the length of a fixed-size array type; 0 if it can change, or only an object can tell
/// it.
std::size_t fixedSizeOf(const Type& array);

/// A bool, a number, a string or an enum.
Value scalarOf(JsonValue json, const Type& type);

} // namespace inspeqt::detail
