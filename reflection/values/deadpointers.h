#pragma once

// Keeps copies that the host knows nothing of from pointing at what it has destroyed.

#include "values/valuetree.h"
#include "values/walk.h"

namespace inspeqt::detail {

/// Watches the lifetimes of the objects that some raw pointers lead to.
class Pointees
{
public:
    /// Watches what the root's pointers lead to outside the root.
    void noteOutside(const Root& root);
    /// Watches what the pointers in a tree lead to.
    void note(const ValueTree& tree);

    /// In each value, nulls the pointers to destroyed objects, or removes them if they are keys. It
    /// then forgets those objects, for their addresses may be used again.
    void dropDeadFrom(std::span<const ObjectRef> values);
    bool hasDead() const;

private:
    /// By the address that the pointer holds.
    std::map<const void*, std::shared_ptr<const Lifetime>> m_lifetimes;
};

} // namespace inspeqt::detail
