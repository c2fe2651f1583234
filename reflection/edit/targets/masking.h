#pragma once

// Finds secrets in plain text.

#include <string>
#include <string_view>
#include <vector>

namespace inspeqt::detail {

/// A secret that is shorter than this may occur inside other words by chance.
inline constexpr std::size_t shortestUnambiguous = 4;

/// As `text.find()`, but a short secret counts only as a word of its own.
std::size_t findSecret(std::string_view text, std::string_view secret, std::size_t from);
/// Puts the mask in the place of each secret that has at least `shortest` bytes.
void maskTexts(std::string& text, std::vector<std::string> secrets, std::size_t shortest);

} // namespace inspeqt::detail
