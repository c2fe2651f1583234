#pragma once

// Random values and edits for any reflected object. Every choice is RapidCheck's, so that a failure
// shrinks to a few edits.

#include <inspeqt/propertyhandle.h>

#include <functional>

namespace core {

/// Runs the property on many seeded cases, and fails the test with the smallest that breaks it.
void checkProperty(const std::function<void()>& property);
/// Throws, as RapidCheck wants it, unless the two agree or the result is a success.
void expectSame(const std::string& actual, const std::string& expected);
void expectSuccess(const inspeqt::Result& result);

/// From 0 to `count` - 1.
std::size_t pick(std::size_t count);
/// Pieces that formats and spreadsheets treat specially, and with `Bytes` some that are not UTF-8.
enum class Alphabet { Text, Bytes };
std::string randomString(Alphabet alphabet);

/// Makes up to a few dozen edits at or below `root`, and logs each. Any of them may be refused.
void editAtRandom(const inspeqt::PropertyHandle& root, Alphabet alphabet = Alphabet::Bytes);

} // namespace core
