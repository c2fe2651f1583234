#pragma once

#include <inspeqt/editorregistry.h>

namespace inspeqt::detail {

/// The best editor in a panel's registry and the shared one. There always is one.
EditorFunction findEditor(const EditorContext& context, const EditorRegistry& own);

// The built-in editors.
void addScalarEditors(EditorRegistry& registry);
void addCompositeEditors(EditorRegistry& registry);

} // namespace inspeqt::detail
