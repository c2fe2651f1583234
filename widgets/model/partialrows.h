#pragma once

// Finds the objects that have a property which others in the selection lack.

#include "model/row.h"

#include <map>

namespace inspeqt::detail {

/// A handle's objects, sorted by the type that each holds there. It lasts for one listing.
class ObjectsByType
{
public:
    explicit ObjectsByType(const PropertyHandle& handle);

    /// Each type once, in the order of the objects.
    const std::vector<const Type*>& types() const { return m_types; }
    /// The objects that hold one of the types with these ascending indexes; null if that is all.
    TargetSubset holdersOf(const std::vector<std::size_t>& types);

private:
    std::vector<const Type*> m_types;
    std::vector<Target> m_targets;
    /// For each type, the positions of its objects in `m_targets`.
    std::vector<std::vector<std::size_t>> m_positions;
    std::map<std::vector<std::size_t>, TargetSubset> m_subsets;
};

bool areSameObjects(const TargetSubset& one, const TargetSubset& other);

} // namespace inspeqt::detail
