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

/// Throws "expected ..., found ...". `expected` is in words, such as "a number".
[[noreturn]] void mismatch(JsonValue found, const std::string& expected);
void expect(JsonValue json, JsonKind kind, std::string_view expected);
/// Requires exactly the `count` members that `keys` lists: the format's own objects keep no other.
void expectOnly(JsonValue object, std::size_t count, const std::string& keys);

/// Refuses a file that says it is of a later version of the format.
void checkFormatVersion(JsonValue root);
/// Returns the string that one of the format's own members holds.
std::string keywordText(JsonValue member);
/// Returns a member's key, with a doubled leading `$` made single.
std::string userKey(JsonValue member);
/// Returns the text, if it parses as a path.
std::string checkedPath(std::string text);
/// Returns the class that the JSON names for a pointer's content.
const Type& pointeeType(JsonValue json, const Type& pointer);
/// Requires that a "$type" names `type` or a base of it, whose files a derived class may read.
void checkTypeName(const std::string& name, const Type& type);
/// Returns why files do not hold the property; null if they do.
const char* whyNotStored(const Property& property);
/// Returns the length of a fixed-size array type; 0 if it can change, or only an object can tell
/// it.
std::size_t fixedSizeOf(const Type& array);

/// Reads a bool, a number, a string or an enum.
Value scalarOf(JsonValue json, const Type& type);

} // namespace inspeqt::detail
