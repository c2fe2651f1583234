#pragma once

// What a type may hold, at any depth. Walks over large objects use this to skip most of them.

#include "types/typedata.h"

namespace inspeqt::detail {

/// What a dynamic struct is taken to hold, where no value of it has told its members.
enum class UnknownMembers {
    Anything,
    AsWhenNew, ///< For a caller that asks the present values too.
};

/// Whether `test` holds for the type, or for any type that it may own.
IQ_REFLECTION_EXPORT bool mayOwn(const Type& type, FunctionRef<bool(const Type&)> test,
                                 UnknownMembers unknown = UnknownMembers::Anything);

/// A scalar, an opaque value, or a struct of those: writing to it moves nothing.
IQ_REFLECTION_EXPORT bool isFlat(const Type& type);

inline bool hasOwnership(const Type& type, Ownership ownership)
{
    return type.kind() == TypeKind::Pointer && shapeOf(type).holder->ownership == ownership;
}

} // namespace inspeqt::detail
