#pragma once

#include <inspeqt/objectref.h>

namespace inspeqt::detail {

/// Returns false to stop.
using TextVisitor = FunctionRef<bool(std::string_view)>;

/// Visits each key and scalar, at any depth, of up to `count` children of an untyped array or
/// object. A string is unescaped, and any other scalar is as JSON spells it.
IQ_REFLECTION_EXPORT void visitUntypedTexts(ObjectRef container, std::size_t first,
                                            std::size_t count, TextVisitor visit);

} // namespace inspeqt::detail
