#pragma once

// Makes trees from live objects. Each function throws Failure.

#include "values/valuetree.h"
#include "values/walk.h"

namespace inspeqt::detail {

/// What a file holds of an object: the Stored view, without properties that are transient, opaque
/// or not writable. A shared pointee is Held once; every other pointer into the object is a
/// Reference by path, and one out of it is a Reference with no path. Unordered entries are sorted.
IQ_REFLECTION_EXPORT ValueTree captureForFile(const Root& root);

/// The subtree of captureForFile() for the value at the end of `resolved`.
IQ_REFLECTION_EXPORT ValueTree capturePartForFile(const Root& root, const ResolvedPath& resolved);
/// The path of that subtree in a file: the value's home, if `resolved` leads through a reference.
IQ_REFLECTION_EXPORT Path pathInFile(const Root& root, const ResolvedPath& resolved);

/// What value text says of the trail's end: the Shown view. A pointer out of the root is followed,
/// once.
IQ_REFLECTION_EXPORT ValueTree captureForText(const Root& root, const ResolvedPath& resolved);

struct SnapshotOptions
{
    /// Arrays of plain data become TreeForm::Packed.
    bool packs = false;
    /// Code that may remove or reorder elements is about to run, so the snapshot tells them apart.
    bool keepsIdentity = false;
    /// Structs that such code could destroy keep their own copies.
    bool keepsWholes = false;
    /// A member whose getter throws is left out.
    bool skipsUnreadable = false;
    /// The value lies inside a property for which isCopiedOnWrite() holds.
    bool isInsideCopied = false;
};

/// What it takes to bring a value back: pointers keep their identity.
ValueTree captureSnapshot(const Root& root, ObjectRef value, AccessMode mode,
                          const SnapshotOptions& options);
/// The same for one member of a struct.
ValueTree captureMember(const Root& root, ObjectRef object, const Property& property,
                        AccessMode mode, const SnapshotOptions& options);

struct CopyOptions
{
    AccessMode view = AccessMode::Stored;
    /// Whether a shared pointee at the top is copied rather than shared. Further in, `Instanced`
    /// says.
    bool isInstanced = false;
    bool copiesEverySharedPointee = false;
    /// Arrays of plain data become TreeForm::Packed.
    bool packs = false;
    /// Structs keep their own copies, from which a ValueWriter makes those that are new.
    bool keepsWholes = false;
    /// Finds the pointees outside the source in the destination's root, if they are there at all.
    std::function<std::optional<Path>(ObjectRef pointee)> locate;
};

/// What it takes to make a like value at `destination`. Pointers within `source` point within that.
ValueTree captureCopy(ObjectRef source, const Path& destination, const CopyOptions& options);

} // namespace inspeqt::detail
