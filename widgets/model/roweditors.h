#pragma once

// All that rows know of the editors, which are built on them.

#include <inspeqt/editorregistry.h>

namespace inspeqt::detail {

/// The layout functions for a class, in the order in which they run.
std::vector<std::function<void(PropertyLayout&)>> layoutsFor(const Type& type,
                                                             const EditorRegistry& own);
/// Grows with each change to a panel's registry or the shared one.
std::size_t revisionOf(const EditorRegistry& own);
/// Whether a panel's registry or the shared one has an editor for `Editor = name`.
bool hasEditorNamed(std::string_view name, const EditorRegistry& own);

/// The row of a `CallInEditor` function.
void editButton(EditorCell& cell);
/// The host's actions: in the heading of a part, and below the last part.
void editHeading(EditorCell& cell);
void editAdditions(EditorCell& cell);

} // namespace inspeqt::detail
