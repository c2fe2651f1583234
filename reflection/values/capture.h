#pragma once

// Makes trees from live objects. Each function throws Failure.

#include "values/valuetree.h"
#include "values/walk.h"

namespace inspeqt::detail {

/// Returns the tree that a file holds of an object: the Stored mode, without properties that are
/// transient, opaque or not writable. A shared pointee is Held once; every other pointer into the
/// object is a Reference by path, and one out of it is a Reference with no path. Unordered entries
/// are sorted.
IQ_REFLECTION_EXPORT ValueTree captureForFile(const Root& root);

/// The subtree of captureForFile() for the value at the end of `resolved`.
IQ_REFLECTION_EXPORT ValueTree capturePartForFile(const Root& root, const ResolvedPath& resolved);
/// The path of that subtree in a file: the value's home, if `resolved` leads through a reference.
IQ_REFLECTION_EXPORT Path pathInFile(const Root& root, const ResolvedPath& resolved);

/// Returns the tree for the value text of `resolved`, in the Shown mode. A pointer out of the root
/// is followed, once.
IQ_REFLECTION_EXPORT ValueTree captureForText(const Root& root, const ResolvedPath& resolved);

struct SnapshotOptions
{
    /// Arrays of plain data become TreeForm::Packed.
    bool packs = false;
    /// Code that may remove or reorder elements is about to run, so the snapshot tells them apart.
    bool keepsIdentity = false;
    /// Structs that such code could destroy are also copied whole, with their unreflected members.
    bool keepsWholes = false;
    /// A member whose getter throws is left out.
    bool skipsUnreadable = false;
    /// The value lies inside a property for which isCopiedOnWrite() holds.
    bool isInsideCopied = false;
};

/// Returns the tree from which undo restores a value. Pointers keep their pointees.
ValueTree captureSnapshot(const Root& root, ObjectRef value, AccessMode mode,
                          const SnapshotOptions& options);
/// The same for one member of a struct.
ValueTree captureMember(const Root& root, ObjectRef object, const Property& property,
                        AccessMode mode, const SnapshotOptions& options);

struct CopyOptions
{
    AccessMode mode = AccessMode::Stored;
    /// Whether a shared pointee at the top is copied rather than shared. Further in, `Instanced`
    /// says.
    bool isInstanced = false;
    bool copiesEverySharedPointee = false;
    /// Arrays of plain data become TreeForm::Packed.
    bool packs = false;
    /// Structs are also copied whole, and a ValueWriter makes new ones from those copies.
    bool keepsWholes = false;
    /// Finds the pointees outside the source in the destination's root, if they are there at all.
    std::function<std::optional<Path>(ObjectRef pointee)> locate = {};
};

/// Returns the tree that builds a copy of `source` at `destination`. Pointers within `source` point
/// within the copy.
ValueTree captureCopy(ObjectRef source, const Path& destination, const CopyOptions& options);

} // namespace inspeqt::detail
