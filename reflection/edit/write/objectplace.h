#pragma once

// Names a value so that it is known again by whatever target and path it is reached.

#include "edit/targets/targetdata.h"

#include <compare>

namespace inspeqt::detail {

/// An object, and the text of a path in it.
struct ObjectPlace
{
    auto operator<=>(const ObjectPlace&) const = default;
    bool isInSameObject(const ObjectPlace& other) const
    {
        return address == other.address && type == other.type;
    }
    /// Null for a target that looks its object up.
    const Type* objectType() const { return static_cast<const Type*>(type); }

    std::uintptr_t address = 0;
    /// A first member has its owner's address.
    const void* type = nullptr;
    std::string path;
};

/// Returns the value's place in each object that the path passes, the target's own first. The path
/// need not lead anywhere. Empty if the object is gone.
std::vector<ObjectPlace> placesOf(const Target& target, const Path& path);

/// Whether `path` is `start`, or leads on from it.
bool continuesPath(const std::string& path, const std::string& start);

} // namespace inspeqt::detail
