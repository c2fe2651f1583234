#pragma once

#include "types/typedata.h"
#include "values/path.h"

#include <forward_list>

namespace inspeqt::detail {

class SchemaProvider;
struct TargetData;

/// Tells whether an object still exists.
class IQ_REFLECTION_EXPORT Lifetime
{
public:
    Lifetime() = default;
    Lifetime(const Lifetime&) = delete;
    Lifetime& operator=(const Lifetime&) = delete;
    virtual ~Lifetime();
    virtual bool isAlive() const = 0;
    /// Where the object is now, which for most is where it was; null if it is gone.
    virtual ObjectRef follow(ObjectRef object) const { return isAlive() ? object : ObjectRef(); }
    /// For one part of a group: the group with all the parts that may be used here.
    virtual ObjectRef surroundings(ObjectRef object) const { return object; }
};

/// Where paths start.
struct IQ_REFLECTION_EXPORT Root
{
    mutable ObjectRef object;
    const Lifetime* lifetime = nullptr;
    /// Set where a shared pointer owns the object.
    std::shared_ptr<const void> owner = nullptr;
    /// The target, if it or a part of it has a metadata provider.
    const TargetData* provider = nullptr;
    const SchemaProvider* guide = nullptr;

    /// Throws Failure if the object is gone or has moved. Call it after user code has run.
    void checkAlive() const;
    /// The same where no address is in use: an object that has moved is found again.
    void follow() const;
    /// The same root with all that its pointers may lead to by a path.
    Root widened() const;
};

/// The values along a path, for reading. It is good until user code next changes the object.
struct ResolvedPath
{
    struct Level
    {
        ObjectRef value;
        /// Set where the step was to a member.
        const Property* property = nullptr;
        /// True for a copy, or a part of one, which lives only as long as the trail.
        bool isTemporary = false;
    };

    ObjectRef value() const { return levels.back().value; }

    /// Canonical. `path[i]` leads from `levels[i]` to `levels[i + 1]`.
    Path path;
    std::vector<Level> levels;
    std::forward_list<Value> temporaries;
    /// As in the Root.
    const TargetData* provider = nullptr;
    const SchemaProvider* guide = nullptr;
};

/// Throws Failure, which says where the walk stopped.
IQ_REFLECTION_EXPORT ResolvedPath walk(const Root& root, std::span<const PathStep> path,
                                       AccessMode view = AccessMode::Shown);
/// Goes on through any pointers, optionals and variants at the trail's end, while they are set.
IQ_REFLECTION_EXPORT void walkIntoContents(ResolvedPath& resolved);

/// "the array has 3 elements"
std::string sizeText(ObjectRef container);

/// The canonical step to a key of a map or a set. `position` serves a key that has no value text.
IQ_REFLECTION_EXPORT PathStep keyStep(ObjectRef key, std::size_t position);
/// The key that a step names. It need not be in the container. Throws Failure.
IQ_REFLECTION_EXPORT Value keyOfStep(ObjectRef container, const PathStep& step);

} // namespace inspeqt::detail
