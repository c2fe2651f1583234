#pragma once

// What a type may hold, at any depth. Walks over large objects use this to skip most of them.

#include "types/typedata.h"

namespace inspeqt::detail {

/// Whether `test` holds for the type, or for any type that it may own.
IQ_REFLECTION_EXPORT bool mayOwn(const Type& type, FunctionRef<bool(const Type&)> test);

/// A scalar, an opaque value, or a struct of those: writing to it moves nothing.
IQ_REFLECTION_EXPORT bool isFlat(const Type& type);

inline bool hasOwnership(const Type& type, Ownership ownership)
{
    return type.kind() == TypeKind::Pointer && shapeOf(type).holder->ownership == ownership;
}

} // namespace inspeqt::detail
