#pragma once

// Decides which element of a typed document's array is which of its text, so that comments and
// unknown keys never pass to another element.

#include "formats/binding/sourcemap.h"

#include <set>
#include <span>

namespace inspeqt::detail {

/// The members of elements that one transaction has edited, whichever elements those were: each
/// name with the text of a value that it had, or with none if that is not known.
using EditedMembers = std::set<std::pair<std::string, std::optional<std::string>>>;

/// Whether the edits that SourceMap::Edits lists may have made `value` of this element.
bool isExplainedByEdits(const SourceMap& element, const ValueTree& value);
/// Notes that the element has this value now, and forgets the edits that led there.
void recordValue(SourceMap& element, const ValueTree& value);

/// For each of `after`, its index in `before`, if the values leave no doubt of that.
std::vector<std::optional<std::size_t>> matchByValue(std::span<const ValueTree> before,
                                                     std::span<const ValueTree> after);

/// Puts the source maps of an array's elements in the order of `values`. One that is not recognised
/// is set aside, and its value gets none. Returns whether any has moved. Without `trustsEdits`,
/// only values count, and what `edited` says of them.
bool matchElements(SourceMap& array, std::span<const ValueTree> values, bool trustsEdits,
                   const EditedMembers& edited);

} // namespace inspeqt::detail
