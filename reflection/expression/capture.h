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

inline constexpr std::size_t noBudget = static_cast<std::size_t>(-1);

/// How many values each member of a struct may hold, with a figure of its own for one of them.
struct MemberBudget
{
    std::size_t each = noBudget;
    const Property* favored = nullptr;
    std::size_t ofFavored = noBudget;
};

/// What it takes to bring a value back: pointers keep their identity. Given a budget, `value` is a
/// struct, and each member that is over it, or whose getter throws, is left out.
ValueTree captureSnapshot(const Root& root, ObjectRef value, View view, const MemberBudget& budget);

struct CopyOptions
{
    View view = View::Stored;
    /// Whether a shared pointee at the top is copied rather than shared. Further in, `Instanced`
    /// says.
    bool isInstanced = false;
    bool copiesEverySharedPointee = false;
    /// A source with more values than this gives Form::Keep.
    std::size_t budget = noBudget;
    /// Where a pointee outside the source is found in the destination's root, if it is there at
    /// all.
    std::function<std::optional<Path>(ObjectRef pointee)> locate;
};

/// What it takes to make a like value at `destination`. Pointers within `source` point within that.
ValueTree captureCopy(ObjectRef source, const Path& destination, const CopyOptions& options);

} // namespace inspeqt::detail
