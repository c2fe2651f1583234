#pragma once

#include "formats/jsontree.h"

#include <inspeqt/change.h>

#include <map>

namespace inspeqt::detail {

/// The members of a file that no property took, at one value and below it. Only values that have
/// some are here. Pointers, optionals and variants add no level.
struct KeptMembers
{
    /// The name of the child that stands for a map entry's key.
    static constexpr std::string_view entryKey{"\0key", 4};

    bool isEmpty() const { return members.empty() && children.empty(); }
    /// An empty one if there is none.
    const KeptMembers& child(std::string_view name) const;
    /// Leaves out an empty one.
    void attach(std::string name, KeptMembers&& kept);

    /// Call it on the root, whose object `target` is.
    void follow(const Change& change, const Target& target);

    /// The struct or the container that this was read for.
    const Type* type = nullptr;
    std::vector<JsonValue> members;
    /// By a member's name, an index, or a key's value text.
    std::map<std::string, KeptMembers, std::less<>> children;
    /// What each removal and assignment here has displaced, for their undo; the latest last.
    std::vector<KeptMembers> history;
};

} // namespace inspeqt::detail
