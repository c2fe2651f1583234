#include "types/reach.h"

#include "types/adaptation.h"
#include "types/registry.h"

#include <unordered_set>

namespace inspeqt::detail {
namespace {

void addOwnedTypes(const Type& type, std::vector<const Type*>& types)
{
    if (hasOwnership(type, Ownership::Borrowed) || hasOwnership(type, Ownership::Weak))
        return;
    const Shape& shape = shapeOf(type);
    if (type.kind() == TypeKind::Pointer && shapeOf(*shape.element).dynamic) {
        const std::vector<const Type*> family = familyOf(*shape.element);
        types.insert(types.end(), family.begin(), family.end());
    } else if (type.kind() == TypeKind::Struct) {
        for (const Property& property : type.properties())
            types.push_back(&property.type());
    }
    types.insert(types.end(), type.alternatives().begin(), type.alternatives().end());
    for (const Type* held : {shape.key, shape.element}) {
        if (held)
            types.push_back(held);
    }
}

} // namespace

bool mayOwn(const Type& type, FunctionRef<bool(const Type&)> test, UnknownMembers unknown)
{
    if (isScalar(type))
        return test(type);
    const CallScope scope;
    std::unordered_set<const Type*> seen;
    std::vector<const Type*> pending{&type};
    while (!pending.empty()) {
        const Type* next = pending.back();
        pending.pop_back();
        if (!seen.insert(next).second)
            continue;
        if (test(*next))
            return true;
        if (isDynamicStruct(*next) && !TypeData::of(*next).counted) {
            if (unknown == UnknownMembers::Anything)
                return true;
            if (const Value blank(*next); blank.isValid())
                pending.push_back(identified(blank.ref()).type());
        }
        addOwnedTypes(*next, pending);
    }
    return false;
}

bool isFlat(const Type& type)
{
    return !mayOwn(type, [](const Type& held) { return isContainer(held) || isHolder(held); });
}

} // namespace inspeqt::detail
