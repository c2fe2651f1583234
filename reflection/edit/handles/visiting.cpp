#include "edit/handles/visiting.h"

#include "edit/targets/fieldroute.h"
#include "edit/write/session.h"

namespace inspeqt::detail {
namespace {

class Visitor
{
public:
    Visitor(const HandleData& handle, Skip skip, FunctionRef<bool(const Visit&)> visit,
            FunctionRef<void()> skipped)
        : m_handle(handle)
        , m_skip(skip)
        , m_visit(visit)
        , m_skipped(skipped)
    {
    }

    void run()
    {
        for (const Target& target : m_handle.targets()) {
            if (!m_route || !followRoute(target))
                walkTo(target);
            if (!m_goesOn)
                break;
        }
        if (!m_last)
            throw Failure(absenceKind(m_handle.targets()), absenceCause(m_handle.targets()));
    }

private:
    void walkTo(const Target& target)
    {
        const Path& path = pathInWhole(target, m_handle.path, m_buffer);
        bool isKept = false;
        withTarget(target, path, [&](const Root& root) {
            ResolvedPath resolved = walk(root, path);
            // Copies that getters made end inside the guard.
            isKept = visit(target, root, resolved) && m_handle.targets().size() > 1
                && resolved.temporaries.empty();
            if (isKept)
                m_resolved = std::move(resolved);
        });
        m_route = isKept ? FieldRoute::of(*m_last, m_resolved) : std::nullopt;
    }

    bool followRoute(const Target& target)
    {
        const TargetData& data = *TargetData::of(target);
        if (!m_route->fits(data))
            return false;
        if (!m_route->hasCondition() && tellsNothingNew()) {
            m_skipped();
            return true;
        }
        const Root root{data.object, data.lifetime.get(), data.owner.lock()};
        if (data.isGone())
            return true;
        if (m_skip != Skip::Nothing && !m_route->hasCondition() && hasLastValue(data)) {
            m_skipped();
            return true;
        }
        m_route->retarget(m_resolved, data);
        if (!visit(target, root, m_resolved))
            m_route.reset();
        return true;
    }

    /// Returns whether the visitor wants more, and has left `resolved` at its length.
    bool visit(const Target& target, const Root& root, ResolvedPath& resolved)
    {
        m_last = TargetData::of(target);
        const std::size_t length = resolved.path.size();
        m_goesOn = m_visit({target, root, resolved});
        return m_goesOn && resolved.path.size() == length;
    }

    /// Whether an object on the route may be skipped without reading its value.
    bool tellsNothingNew() const
    {
        const Type& type = m_route->fieldType();
        return m_skip == Skip::SameField
            || (m_skip == Skip::SameShape && !isContainer(type) && !isHolder(type));
    }

    bool hasLastValue(const TargetData& target) const
    {
        const std::shared_ptr<const void> owner = m_last->owner.lock();
        return !m_last->isGone()
            && arePlainlyEqual(m_route->fieldType(), m_resolved.value().address(),
                               m_route->fieldIn(target));
    }

    const HandleData& m_handle;
    Skip m_skip;
    FunctionRef<bool(const Visit&)> m_visit;
    FunctionRef<void()> m_skipped;
    Path m_buffer;
    bool m_goesOn = true;

    /// The object that was visited last, and the path as resolved in it.
    const TargetData* m_last = nullptr;
    ResolvedPath m_resolved;
    std::optional<FieldRoute> m_route;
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
    return tryRun([&] { Visitor(data, skip, visit, skipped).run(); },
                  [&] { return pathText(data.path); });
}

Result visitResolved(const PropertyHandle& handle,
                     FunctionRef<bool(const Root&, ResolvedPath&)> visit)
{
    return visitDistinct(handle, Skip::Nothing,
                         [&](const Visit& each) { return visit(each.root, each.resolved); });
}

} // namespace inspeqt::detail
