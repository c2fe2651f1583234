#pragma once

// A group is shown to the pipeline as a struct whose members are the parts that are there now.

#include "edit/targets/targetdata.h"

namespace inspeqt::detail {

/// Its address is that of the struct.
struct Group
{
    /// Asks the host for the parts again.
    void relist();
    /// As last listed; empty if there is none.
    Target part(std::string_view name) const;
    /// The struct, with those of `members` that are present. Each is asked inside its own guard.
    ObjectRef structOf(std::span<const NamedTarget> members);

    std::function<std::vector<NamedTarget>()> list;
    std::vector<NamedTarget> parts;
    /// What `list` threw when it was last called, if anything.
    std::string failure;
};

IQ_REFLECTION_EXPORT bool isGroup(const Type& type);

/// The parts as they are now, listed inside the guard; none unless the target is a group.
std::vector<NamedTarget> partsOf(const Target& target);

/// Pointers in a part that has another guard cannot be updated. So this throws Failure if one
/// points at something that a write to `path` may move. Call it outside any guard.
void checkNoGuardedPartPointsInto(const Target& target, const Path& path);

} // namespace inspeqt::detail
