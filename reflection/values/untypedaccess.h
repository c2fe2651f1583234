#pragma once

// An untyped document gives a value an address only when it is asked for one, and keeps that for
// good. These calls ask for none that they do not return.

#include <inspeqt/objectref.h>

#include <utility>

namespace inspeqt::detail {

/// Returns false to stop.
using TextVisitor = FunctionRef<bool(std::string_view)>;

/// Visits each key and scalar, at any depth, of up to `count` children of an untyped array or
/// object. A string is unescaped, and any other scalar is as JSON spells it.
IQ_REFLECTION_EXPORT void visitUntypedTexts(ObjectRef container, std::size_t first,
                                            std::size_t count, TextVisitor visit);
/// The key and the value of an untyped object's member.
std::pair<const void*, const void*> untypedMemberAt(ObjectRef object, std::size_t position);

/// What the library that makes such documents supplies, before it makes the first.
struct UntypedAccess
{
    decltype(&visitUntypedTexts) visitTexts = nullptr;
    decltype(&untypedMemberAt) memberAt = nullptr;
};
IQ_REFLECTION_EXPORT void setUntypedAccess(const UntypedAccess& access);

} // namespace inspeqt::detail
