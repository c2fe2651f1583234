#pragma once

// Text into and out of one part of a cell, whether it is typed or pasted.

#include "model/cells/celldata.h"

namespace inspeqt::detail {

/// What a field opens with when the objects hold `texts`; nothing where they differ.
QString editTextOf(const PartData& part, const std::vector<std::string>& texts);
/// The same for what they hold now.
QString editTextOf(const PartData& part);

/// Whether the text empties an optional number.
bool unsets(const PartData& part, const QString& typed);
/// Whether the text is such as `+=1`, and so needs a number to start from.
bool isRelative(const PartData& part, const QString& typed);
/// Replaces each of a field's `texts` with what `typed` makes of it.
Result readTyped(const PartData& part, const QString& typed, std::vector<std::string>& texts);

/// The line of a list that has this label or name.
std::optional<CellChoice> choiceNamed(const PartData& part, const QString& name);

/// Why a field or a list would not read the text. Writes nothing.
Result checkText(const PartData& part, const QString& typed);
/// Does what typing the text and Enter does.
Result enterText(const PartData& part, const QString& typed);

} // namespace inspeqt::detail
