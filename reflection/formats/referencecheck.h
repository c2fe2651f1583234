#pragma once

#include "expression/path.h"
#include "expression/valuetree.h"

#include <unordered_map>

namespace inspeqt::detail {

/// Follows paths through a tree before it is loaded, so that all broken references can be listed.
class ReferenceCheck
{
public:
    /// Borrows the tree.
    explicit ReferenceCheck(const ValueTree& root)
        : m_root(root)
    {
    }

    /// Throws Failure if the path leads nowhere. It passes where only the object can tell, as
    /// within a member that the tree leaves out.
    void follow(const Path& path);

private:
    /// Null where the tree does not say.
    const ValueTree* child(const ValueTree& tree, const PathStep& step);

    const ValueTree& m_root;
    std::unordered_map<const ValueTree*, std::unordered_map<std::string, const ValueTree*>> m_maps;
};

} // namespace inspeqt::detail
