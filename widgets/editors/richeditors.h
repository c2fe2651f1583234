#pragma once

// The built-in editors that specifiers ask for.

#include <inspeqt/editorregistry.h>

namespace inspeqt::detail {

void addVectorEditor(EditorRegistry& registry);
void addRotationEditor(EditorRegistry& registry);
void addColorEditor(EditorRegistry& registry);
void addPathEditors(EditorRegistry& registry);
void addMultiLineEditor(EditorRegistry& registry);

} // namespace inspeqt::detail
