#pragma once

// No guard is entered inside another, so a group whose parts have different guards is used one part
// at a time.

#include "values/walk.h"

#include <inspeqt/target.h>

namespace inspeqt::detail {

/// If the parts have different guards, returns the first step of `path`, which names a part.
/// Otherwise returns an empty path.
Path guardedPlace(const Target& target, const Path& path);

/// Throws Failure if the part has a guard that cannot be taken, because the present use of its
/// group spans several guards.
void checkGuardIsHeld(const Target& part);

/// If `object` is a group, runs `work` inside the guard of the part that `path` leads into; `work`
/// may then reach only that part. Otherwise just runs it.
IQ_REFLECTION_EXPORT void underPartGuard(ObjectRef object, std::span<const PathStep> path,
                                         FunctionRef<void()> work);

/// The parts as last listed. Inside the guard of a part, those that have another are left out.
std::vector<NamedTarget> reachableParts(const TargetData& group);

/// Runs `work` on the whole object or, where the parts of a group have different guards, on each
/// part in turn, as a group of that part alone. Throws Failure if such a group is inside another.
IQ_REFLECTION_EXPORT void withEachGuard(const Target& target, FunctionRef<void(const Root&)> work);

/// Whether the target is a group with no guard, whose parts have different ones.
bool hasDividedGuards(const Target& target);

} // namespace inspeqt::detail
