#pragma once

#include "base/failure.h"
#include "values/walk.h"

#include <inspeqt/target.h>

namespace inspeqt::detail {

struct DraftData;
struct Group;
class SecretSource;

struct Guard
{
    std::function<void(const std::function<void()>&)> run;
    /// Guards with the same lock stand in for each other.
    const void* lock = nullptr;
};
using GuardPtr = std::shared_ptr<const Guard>;

/// What the host has said of a target. Its copies, its template and its drafts share that.
struct TargetSettings
{
    GuardPtr guard;
    Target defaults;
    std::shared_ptr<const std::function<Metadata(const MetadataQuery&)>> provider;
    /// What a schema makes secret. It speaks through providedMetadata().
    std::shared_ptr<const SecretSource> secrets;
};

struct IQ_REFLECTION_EXPORT TargetData
{
    static const TargetData* of(const Target& target) { return target.d.get(); }

    static Target make(ObjectRef object, const std::shared_ptr<const void>& owner)
    {
        return {object, owner};
    }
    static Target make(TargetData data);

    /// Null if the object is gone or absent. It takes no guard. A QObject is asked each time,
    /// because its properties come and go.
    ObjectRef current() const;
    /// Unlike an object that is absent, one that is gone never returns.
    bool isGone() const { return lifetime && !lifetime->isAlive(); }

    /// A target has an object with its lifetime, or `find`, or `group`.
    ObjectRef object;
    std::shared_ptr<const Lifetime> lifetime;
    /// Set for a target that was made from a shared_ptr.
    std::weak_ptr<const void> owner;
    std::function<ObjectRef()> find;
    std::shared_ptr<Group> group;
    /// What `find` threw when it was last called, if anything.
    mutable std::string lookupFailure;

    /// Set by partTarget(). All else here is then as in `whole`, and paths start at `prefix`.
    Target whole;
    Path prefix;

    bool isTemplate = false;
    std::shared_ptr<TargetSettings> settings = std::make_shared<TargetSettings>();
    std::shared_ptr<const SchemaProvider> guide;
    /// Set for the copy that a Draft holds.
    std::weak_ptr<DraftData> draft;
    /// Undo records that were made in an earlier era are obsolete.
    mutable std::size_t era = 0;
};

/// The same object, described by `guide`.
IQ_REFLECTION_EXPORT Target withGuide(const Target& target,
                                      std::shared_ptr<const SchemaProvider> guide);

/// `path` as it runs from the object that withTarget() gives. It may live in `buffer`.
const Path& pathInWhole(const Target& target, const Path& path, Path& buffer);

/// A target's object for the length of one call. It keeps a shared object alive, and takes no
/// guard: see withTarget(). Of a group it has only the part that `path` leads into, if any.
class IQ_REFLECTION_EXPORT PinnedTarget
{
public:
    explicit PinnedTarget(const Target& target, std::span<const PathStep> path = {});

    explicit operator bool() const { return static_cast<bool>(m_root.object); }
    const Root& root() const { return m_root; }
    /// For a group, the first guard among the parts that are pinned.
    const GuardPtr& partGuard() const { return m_partGuard; }

private:
    void pinGroup(const TargetData& data, std::span<const PathStep> path);

    Target m_target;
    Root m_root;
    std::shared_ptr<const Lifetime> m_presence;
    GuardPtr m_partGuard;
};

/// The object is out of reach for now: its guard did not run the work, or looking it up threw.
class IQ_REFLECTION_EXPORT GuardDeclined : public Failure
{
public:
    using Failure::Failure;
};

/// The way to a target's object: runs `work` inside the guard. False if the object is gone or
/// absent. `work` may reach only what lies along or below `path`.
IQ_REFLECTION_EXPORT bool withTarget(const Target& target, std::span<const PathStep> path,
                                     FunctionRef<void(const Root&)> work);

/// Runs `work` inside the guard; or at once if that is null, or this thread is inside any guard.
void underGuard(const GuardPtr& guard, FunctionRef<void()> work);
IQ_REFLECTION_EXPORT bool isInsideGuard();

/// Runs `work`, which uses these targets and their defaults. Where one lock covers them all, it is
/// held throughout. Otherwise each use takes its own.
IQ_REFLECTION_EXPORT void underCommonGuard(std::span<const Target> targets,
                                           FunctionRef<void()> work);

/// What the metadata providers of a target, and of its parts, say of a path.
IQ_REFLECTION_EXPORT Metadata providedMetadata(const TargetData& target,
                                               std::span<const PathStep> path, const Type& type,
                                               const Property* property);

} // namespace inspeqt::detail
