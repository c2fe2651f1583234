#include "edit/handles/visiting.h"

#include "edit/targets/fieldroute.h"
#include "edit/write/session.h"

namespace inspeqt::detail {
namespace {

struct Visitor
{
    void run()
    {
        for (const Target& target : handle.targets()) {
            if (!route || !followRoute(target))
                walkTo(target);
            if (!goesOn)
                break;
        }
        if (!last)
            throw Failure(absenceKind(handle.targets()), absenceCause(handle.targets()));
    }

    void walkTo(const Target& target)
    {
        const Path& path = pathInWhole(target, handle.path, buffer);
        bool isKept = false;
        withTarget(target, path, [&](const Root& root) {
            ResolvedPath resolved = walk(root, path);
            // Copies that getters made end inside the guard.
            isKept = visit(target, root, resolved) && handle.targets().size() > 1
                && resolved.temporaries.empty();
            if (isKept)
                lastResolved = std::move(resolved);
        });
        route = isKept ? FieldRoute::of(*last, lastResolved) : std::nullopt;
    }

    bool followRoute(const Target& target)
    {
        const TargetData& data = *TargetData::of(target);
        if (!route->fits(data))
            return false;
        if (!route->hasCondition() && tellsNothingNew()) {
            skipped();
            return true;
        }
        const Root root{data.object, data.lifetime.get(), data.owner.lock()};
        if (data.isGone())
            return true;
        if (skip != Skip::Nothing && !route->hasCondition() && hasLastValue(data)) {
            skipped();
            return true;
        }
        route->retarget(lastResolved, data);
        if (!visit(target, root, lastResolved))
            route.reset();
        return true;
    }

    /// Returns whether the visitor wants more, and has left `resolved` at its length.
    bool visit(const Target& target, const Root& root, ResolvedPath& resolved)
    {
        last = TargetData::of(target);
        const std::size_t length = resolved.path.size();
        goesOn = visitor({target, root, resolved});
        return goesOn && resolved.path.size() == length;
    }

    /// Whether an object on the route may be skipped without reading its value.
    bool tellsNothingNew() const
    {
        const Type& type = route->fieldType();
        return skip == Skip::SameField
            || (skip == Skip::SameShape && !isContainer(type) && !isHolder(type));
    }

    bool hasLastValue(const TargetData& target) const
    {
        const std::shared_ptr<const void> owner = last->owner.lock();
        return !last->isGone()
            && arePlainlyEqual(route->fieldType(), lastResolved.value().address(),
                               route->fieldIn(target));
    }

    const HandleData& handle;
    Skip skip;
    FunctionRef<bool(const Visit&)> visitor;
    FunctionRef<void()> skipped;
    Path buffer = {};
    bool goesOn = true;

    /// The object that was visited last, and the path as resolved in it.
    const TargetData* last = nullptr;
    ResolvedPath lastResolved = {};
    std::optional<FieldRoute> route = {};
};

} // namespace

Result visitDistinct(const PropertyHandle& handle, Skip skip, FunctionRef<bool(const Visit&)> visit,
                     FunctionRef<void()> skipped)
{
    const HandleData& data = HandleData::of(handle);
    if (!data.problem)
        return data.problem;
    // A getter may drop the last other reference to it.
    const PropertyHandle keptAlive = handle; // NOLINT(performance-unnecessary-copy-initialization)
    return tryRun([&] { Visitor{data, skip, visit, skipped}.run(); },
                  [&] { return pathText(data.path); });
}

Result visitResolved(const PropertyHandle& handle,
                     FunctionRef<bool(const Root&, ResolvedPath&)> visit)
{
    return visitDistinct(handle, Skip::Nothing,
                         [&](const Visit& each) { return visit(each.root, each.resolved); });
}

bool holdsInAny(const PropertyHandle& handle, Skip skip, FunctionRef<bool(const Visit&)> test)
{
    bool holds = false;
    visitDistinct(handle, skip, [&](const Visit& visit) {
        holds = test(visit);
        return !holds;
    });
    return holds;
}

} // namespace inspeqt::detail
