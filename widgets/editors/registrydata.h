#pragma once

#include <inspeqt/editorregistry.h>

namespace inspeqt::detail {

/// The best editor in a panel's registry and the shared one. There always is one.
EditorFunction findEditor(const EditorContext& context, const EditorRegistry& own);
/// The layout functions for a class, in the order in which they run.
std::vector<std::function<void(PropertyLayout&)>> layoutsFor(const Type& type,
                                                             const EditorRegistry& own);
/// Grows with each change to a panel's registry or the shared one.
std::size_t revisionOf(const EditorRegistry& own);

// The built-in editors.
void addScalarEditors(EditorRegistry& registry);
void addCompositeEditors(EditorRegistry& registry);

} // namespace inspeqt::detail
