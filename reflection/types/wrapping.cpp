#include "types/wrapping.h"

#include <inspeqt/wrapper.h>

namespace inspeqt::detail {

Value unwrapped(ObjectRef wrapper)
{
    const Wrapping& wrapping = *TypeData::of(*wrapper.type()).wrapping;
    return Value::constructedBy(*wrapping.inner,
                                [&](void* to) { wrapping.unwrap(to, wrapper.address()); });
}

void rewrap(ObjectRef wrapper, ObjectRef inner)
{
    const TypeData& data = TypeData::of(*wrapper.type());
    const Value made = Value::constructedBy(
        *wrapper.type(), [&](void* to) { data.wrapping->wrap(to, inner.address()); });
    data.lifecycle.copyAssign(wrapper.address(), made.ref().address());
}

} // namespace inspeqt::detail
