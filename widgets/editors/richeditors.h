#pragma once

// The built-in editors that specifiers ask for.

#include <inspeqt/editorregistry.h>

namespace inspeqt::detail {

void addVectorEditor(EditorRegistry& registry);
void addRotationEditor(EditorRegistry& registry);
void addColorEditor(EditorRegistry& registry);
void addPathEditors(EditorRegistry& registry);
void addMultiLineEditor(EditorRegistry& registry);

/// Adds two parts, a swatch and a field, for a struct of three or four numbers.
void editColor(EditorCell& cell);
/// A swatch with a picker, for a string such as "#FF8000".
void addColorTextSwatch(EditorCell& cell);

} // namespace inspeqt::detail
