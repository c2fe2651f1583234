#pragma once

// Makes trees from live objects. Each function throws Failure.

#include "expression/valuetree.h"
#include "expression/walk.h"

namespace inspeqt::detail {

/// What a file holds of an object: the Stored view, without properties that are transient, opaque
/// or not writable. A shared pointee is Held once; every other pointer into the object is a
/// Reference by path, and one out of it is a Reference with no path. Unordered entries are sorted.
IQ_REFLECTION_EXPORT ValueTree captureForFile(const Root& root);

/// What value text says of the trail's end: the Shown view. A pointer out of the root is followed,
/// once.
IQ_REFLECTION_EXPORT ValueTree captureForText(const Root& root, const Trail& trail);

struct SnapshotOptions
{
    View view = View::Stored;
    /// A member with more values than this in it is left out.
    std::size_t memberBudget = static_cast<std::size_t>(-1);
};

/// What it takes to bring a value back: pointers keep their identity.
ValueTree captureSnapshot(const Root& root, ObjectRef value, const SnapshotOptions& options);

/// What it takes to make a like value at `destination` in another root. Pointers within `source`
/// point within the new value. Instanced shared pointees are copied; with Sharing::Copy all are.
enum class Sharing { Keep, Copy };
ValueTree captureCopy(ObjectRef source, const Metadata& metadata, const Path& destination,
                      Sharing sharing);

} // namespace inspeqt::detail
