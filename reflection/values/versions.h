#pragma once

// A tree together with the ids of its children, which is what the diff and the merge compare.

#include "values/identities.h"
#include "values/valuetree.h"
#include "values/walk.h"

namespace inspeqt::detail {

/// Captures a value with a copy of what every shared pointer in it owns.
ValueTree captureWhole(ObjectRef value, AccessMode mode = AccessMode::Stored);

/// One state of a value: what it holds, and which child is which.
struct Version
{
    const ValueTree& tree;
    const Identities& ids;
};

/// A member, an element, an entry, or what a holder holds.
struct VersionChild
{
    Id id;
    PathStep step;
    /// Set for an entry. In a set it is the value too.
    const ValueTree* key = nullptr;
    const ValueTree* value = nullptr;
};

std::vector<VersionChild> childrenOf(const Version& version);
inline Version childOf(const Version& version, const VersionChild& child)
{
    return {*child.value, version.ids.inside(child.id)};
}

inline Version elementOf(const Version& array, std::size_t index)
{
    const Identities& ids = array.ids;
    return {array.tree.children[index],
            ids.children.empty() ? Identities::none()
                                 : ids.inside(ids.idOf(PathStep::element(index)))};
}

class ChildIndex
{
public:
    explicit ChildIndex(const Version& version);
    ChildIndex(const ChildIndex&) = delete;

    /// Null if there is none.
    const VersionChild* find(const Id& id) const;
    /// The child here that the child `id` of a later version is a duplicate of, directly or not.
    const VersionChild* findOriginal(const Id& id, const Identities& later) const;
    /// Whether the children that both have stand in the same order.
    bool hasOrderOf(const ChildIndex& other) const;

    const std::vector<VersionChild> children;

private:
    /// The elements that the array had from the start.
    std::vector<const VersionChild*> m_byFirstIndex;
    IdMap<const VersionChild*> m_byId;
};

/// Whether both are of one type and form, so that their children can be compared one by one.
bool haveLikeChildren(const ValueTree& a, const ValueTree& b);
/// Whether the ids tell the value's children apart.
bool isTracked(const Version& version);
/// Whether the values are equal, and every child that is more than its value is the same child.
bool isSame(const Version& a, const Version& b);
/// Whether both are arrays in which nothing has come, gone or moved.
bool hasSamePositions(const Version& a, const Version& b);
/// Whether it is a container or an optional of scalars, which have no identity beyond their values.
bool holdsOnlyScalars(const Type& type);
/// Whether it is an array, or a map whose entries stay where they are put.
bool hasOrder(const Type& container);
/// Whether two equal values of the type may still differ in members that are not reflected.
bool mayHideState(const Type& type);

/// Returns the path of `resolved`, with each member under the name that trees know it by.
Path treePath(const ResolvedPath& resolved);

/// A reference by path changes when its pointee moves. So that it does not, a draft's trees hold an
/// index into this table of ids instead.
class ReferenceTable
{
public:
    /// Replaces the paths in `tree` by indexes. It was captured from `root`, or from a value
    /// inside; `ids` are those of the root.
    void encode(ValueTree& tree, const Root& root, const Identities& ids, AccessMode mode);
    /// Gives each reference the path that `locate` finds. Where that is none it becomes
    /// TreeForm::Keep, and the result is false.
    bool decode(ValueTree& tree, FunctionRef<std::optional<Path>(const IdPath&)> locate) const;

private:
    std::vector<IdPath> m_targets;
    std::map<IdPath, std::size_t, StepLess> m_indexes;
};

} // namespace inspeqt::detail
