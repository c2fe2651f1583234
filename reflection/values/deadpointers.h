#pragma once

// Keeps copies that the host knows nothing of from pointing at what it has destroyed.

#include "values/valuetree.h"
#include "values/walk.h"

namespace inspeqt::detail {

/// Objects that raw pointers lead to, whose ends would be known.
class Pointees
{
public:
    /// Those of the root's pointers that it does not own.
    void noteOutside(const Root& root);
    /// Those of the pointers that a tree keeps.
    void note(const ValueTree& tree);

    /// In each value, makes the pointers to those that are gone null, or removes them if they are
    /// keys. It then forgets those, for their addresses may be used again.
    void dropDeadFrom(std::span<const ObjectRef> values);
    bool hasDead() const;

private:
    /// By the address that the pointer holds.
    std::map<const void*, std::shared_ptr<const Lifetime>> m_lifetimes;
};

} // namespace inspeqt::detail
