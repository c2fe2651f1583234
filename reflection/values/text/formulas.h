#pragma once

// Keeps a spreadsheet from running text as a formula.

#include <inspeqt/detail/export.h>

#include <string>
#include <string_view>

namespace inspeqt::detail {

/// Puts a `'` before text that a spreadsheet would take for a formula, and before text that looks
/// as if it had been given one. It is for strings and names, never for numbers.
IQ_REFLECTION_EXPORT std::string guardFormula(std::string_view text);
/// Takes off what guardFormula() put on. Any other `'` is a part of the text.
IQ_REFLECTION_EXPORT std::string_view unguardFormula(std::string_view cell);
/// Whether a file guards this text. Programs read files too, and would show the `'`, so the likes
/// of `-5` and `+10 HP` stay bare: they can call nothing, and reach no other file.
IQ_REFLECTION_EXPORT bool isGuardedInFile(std::string_view text);
/// Whether a formula would start within the cell for a spreadsheet that also splits cells at
/// semicolons or tabs.
bool hidesFormula(std::string_view cell);

} // namespace inspeqt::detail
