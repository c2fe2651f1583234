#pragma once

// A group is shown to the pipeline as a struct whose members are the parts that are there now.

#include "edit/targets/targetdata.h"

namespace inspeqt::detail {

/// The state of a Target::group(). Its address serves as that of the struct.
struct Group
{
    /// Asks the host for the parts again.
    void relist();
    /// Returns a part from the last list; an empty target if there is none of this name.
    Target part(std::string_view name) const;
    /// Returns the group as a struct of those `members` whose objects exist. Each is looked up
    /// inside its own guard.
    ObjectRef structOf(std::span<const NamedTarget> members);

    std::function<std::vector<NamedTarget>()> list;
    std::vector<NamedTarget> parts;
    /// What `list` threw when it was last called, if anything.
    std::string failure;
};

IQ_REFLECTION_EXPORT bool isGroup(const Type& type);

/// Lists the parts afresh, inside the group's guard. Empty unless the target is a group.
std::vector<NamedTarget> partsOf(const Target& target);

/// Pointers in a part that has another guard cannot be updated. So this throws Failure if one
/// points at something that a write to `path` may move. Call it outside any guard.
void checkNoGuardedPartPointsInto(const Target& target, const Path& path);

} // namespace inspeqt::detail
