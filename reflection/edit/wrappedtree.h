#pragma once

#include "edit/load.h"
#include "types/failure.h"
#include "types/wrapping.h"

namespace inspeqt::detail {

/// Writes the members of a wrapper with one conversion. One for each would go through values that
/// the wrapper may alter, as a unit vector does. Returns whether anything changed.
inline bool writeWrapped(ObjectRef wrapper, const ValueTree& members)
{
    const Value before = unwrapped(wrapper);
    Value inner = unwrapped(wrapper);
    ValueTree tree = members;
    tree.type = inner.type();
    for (ValueTree& member : tree.children)
        member.property = tree.type->findProperty(member.property->name());
    if (const Result written = loadTree(Target::borrowRef(inner.ref()), std::move(tree)); !written)
        throw Failure(written.message());
    if (inner == before)
        return false;
    rewrap(wrapper, inner.ref());
    return true;
}

} // namespace inspeqt::detail
