#pragma once

// Describes Qt's value types. They have no TypeTraits, so they need no header in a user's code.

#include "qt/metatypes.h"

namespace inspeqt::detail {

void describeTextTypes();
void describeStructTypes();

/// Starts the description of a type whose own copy is exact.
template <class T>
TypeData& valueType()
{
    TypeData& data = TypeData::edit(describeOwned<T>());
    data.isForeign = true;
    data.lendsNoDefaults = true;
    data.lifecycle.copyConstruct = [](void* to, const void* from) { ::new (to) T(as<T>(from)); };
    data.lifecycle.copyAssign = [](void* to, const void* from) { as<T>(to) = as<T>(from); };
    data.lifecycle.moveAssign = [](void* to, void* from) { as<T>(to) = std::move(as<T>(from)); };
    addNativeType(QMetaType::fromType<T>(), *data.self);
    return data;
}

template <class T>
bool areEqual(const void* a, const void* b)
{
    return as<T>(a) == as<T>(b);
}

} // namespace inspeqt::detail
