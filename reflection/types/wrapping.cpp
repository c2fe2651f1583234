#include "types/wrapping.h"

#include <inspeqt/wrapper.h>

namespace inspeqt::detail {

Value unwrapped(ObjectRef wrapper)
{
    const Wrapping& wrapping = *TypeData::of(*wrapper.type()).wrapping;
    return constructValue(*wrapping.inner,
                          [&](void* to) { wrapping.unwrap(to, wrapper.address()); });
}

Value wrapped(const Type& wrapper, const Value& inner)
{
    return constructValue(wrapper, [&](void* to) {
        TypeData::of(wrapper).wrapping->wrap(to, inner.ref().address());
    });
}

const Type* wrappedType(const Type& type)
{
    const Wrapping* wrapping = TypeData::of(type).wrapping;
    return wrapping ? wrapping->inner : nullptr;
}

void rewrap(ObjectRef wrapper, ObjectRef inner)
{
    const TypeData& data = TypeData::of(*wrapper.type());
    const Value made = constructValue(*wrapper.type(),
                                      [&](void* to) { data.wrapping->wrap(to, inner.address()); });
    data.lifecycle.copyAssign(wrapper.address(), made.ref().address());
}

} // namespace inspeqt::detail
