#include "edit/write/pointerfixup.h"

#include "base/failure.h"
#include "edit/write/valuewriter.h"
#include "types/reach.h"
#include "values/lifetime.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// Leads paths through a series of relocations. A run of removed entries costs one look-up.
class Tracker
{
public:
    explicit Tracker(std::span<const Relocation> relocations)
    {
        for (const Relocation& relocation : relocations) {
            if (relocation.kind == Relocation::Kind::Repointed)
                continue;
            const bool isGone = relocation.kind == Relocation::Kind::Gone;
            if (!isGone || m_stages.empty() || m_stages.back().move)
                m_stages.push_back({isGone ? nullptr : &relocation, {}});
            if (isGone)
                m_stages.back().gone.insert(keyOf(relocation.path));
        }
    }

    bool follow(Path& path) const
    {
        for (const Stage& stage : m_stages) {
            if (stage.move && !stage.move->follow(path))
                return false;
            for (std::size_t length = 1; !stage.move && length <= path.size(); ++length) {
                if (stage.gone.contains(keyOf(std::span(path).first(length))))
                    return false;
            }
        }
        return true;
    }

private:
    using Key = std::pair<std::size_t, std::string>;
    struct Stage
    {
        const Relocation* move;
        std::set<Key> gone;
    };

    static Key keyOf(std::span<const PathStep> path) { return {path.size(), pathText(path)}; }

    std::vector<Stage> m_stages;
};

/// A pointer whose target is not there becomes null, and then this returns false. One that is not
/// there itself needs nothing.
bool point(const Root& root, ObjectGraph& graph, Link& link, const Path* target)
{
    bool isFound = true;
    const auto change = [&](ObjectRef pointer) {
        const void* now = isReference(*pointer.type()) ? pointerAddress(pointer) : nullptr;
        const bool hasExpired = link.isWeak && !now;
        if (!isReference(*pointer.type()) || (link.address && link.address != now && !hasExpired))
            return false;
        Pointee pointee;
        const bool isThere =
            target && tryRun([&] { pointee = findPointee(root, *target, *pointer.type()); });
        if (pointee.object.address() == now || (link.isWeak && !isThere)
            || (link.allocated && graph.owns(link.allocated)))
            return false;
        isFound = isThere;
        link.address = pointee.object.address();
        link.allocated = {};
        return setPointee(pointer, pointee);
    };
    return !tryRun([&] { ValueWriter(root, AccessMode::Field).modify(link.slot, change); })
        || isFound;
}

/// The pointers that lead out of the value at `path`, if that is a getter's copy. No graph of the
/// root has those.
std::vector<OutsidePointer> pointersInCopyAt(const Root& root, const Path& path)
{
    const auto isRaw = [](const Type& type) {
        return hasOwnership(isKeyed(type) ? *type.keyType() : type, Ownership::Borrowed);
    };
    if (!mayOwn(*root.object.type(), isRaw))
        return {};
    // A setter may keep its value in another shape than its getter gives.
    const std::optional<ResolvedPath> resolved = tryWalk(root, path, AccessMode::Field);
    if (!resolved || !resolved->levels.back().isTemporary)
        return {};
    std::vector<OutsidePointer> pointers = ObjectGraph({resolved->value()}).outsidePointers();
    for (OutsidePointer& pointer : pointers)
        pointer.slot.insert(pointer.slot.begin(), path.begin(), path.end());
    return pointers;
}

} // namespace

bool Relocation::follow(Path& other) const
{
    if (!startsWith(other, path))
        return true;
    if (kind == Kind::Gone)
        return false;
    if (kind == Kind::Renamed)
        other[path.size() - 1] = step;
    if (kind == Kind::Renamed || kind == Kind::Repointed || other.size() == path.size())
        return true;

    std::size_t& at = other[path.size()].index;
    if (kind == Kind::Inserted) {
        at += at >= index ? count : 0;
    } else if (kind == Kind::Removed) {
        if (at >= index && at < index + count)
            return false;
        at -= at >= index ? count : 0;
    } else if (at == index) {
        at = count;
    } else {
        at -= at > index ? 1 : 0;
        at += at >= count ? 1 : 0;
    }
    return true;
}

void refuseToOrphan(const Link& link)
{
    throw Failure(pathText(link.target),
                  "it cannot be removed while " + pathText(link.slot) + " points at it");
}

void PointerFixup::collect(const Root& root, const Path& path)
{
    ObjectGraph graph(root);
    m_links = graph.links(ObjectGraph::Slot::Value);
    m_keys = graph.links(ObjectGraph::Slot::Key);
    std::vector<OutsidePointer> outside = graph.outsidePointers();
    std::ranges::move(pointersInCopyAt(root, path), std::back_inserter(outside));
    for (OutsidePointer& pointer : outside) {
        if (startsWith(pointer.slot, path))
            (pointer.isKey ? m_outsideKeys : m_outsideValues)
                .push_back({std::move(pointer.slot), borrowedLifetime(pointer.pointee)});
    }
}

std::vector<RemovedPointer>
PointerFixup::removedPointers(std::span<const Relocation> relocations) const
{
    std::vector<RemovedPointer> removed;
    const auto takesOut = [](const Relocation& relocation) {
        return relocation.kind == Relocation::Kind::Removed
            || relocation.kind == Relocation::Kind::Gone
            || relocation.kind == Relocation::Kind::Renamed;
    };
    if (std::ranges::none_of(relocations, takesOut))
        return removed;
    // A key has no path of its own, by which to tell whether it went.
    removed = m_outsideKeys;
    const Tracker tracker(m_outsideValues.empty() ? std::span<const Relocation>() : relocations);
    for (const RemovedPointer& pointer : m_outsideValues) {
        if (Path slot = pointer.slot; !tracker.follow(slot))
            removed.push_back(pointer);
    }
    return removed;
}

void PointerFixup::checkAllows(std::span<const Relocation> relocations) const
{
    if (m_links.empty())
        return;
    const Tracker tracker(relocations);
    for (const Link& link : m_links) {
        Link after = link;
        if (!link.isWeak && tracker.follow(after.slot) && !tracker.follow(after.target))
            refuseToOrphan(link);
    }
}

void PointerFixup::checkNoKeyPointsInto(std::span<const PathStep> path) const
{
    for (const Link& key : m_keys) {
        if (key.target.size() > path.size() && startsWith(key.target, path)
            && !startsWith(key.slot, path)) {
            throw Failure(pathText(path),
                          "its elements cannot move while a key of " + pathText(key.slot)
                              + " points at " + pathText(key.target));
        }
    }
}

std::vector<Link> PointerFixup::follow(std::span<const Relocation> relocations,
                                       std::span<const Link> repointed, std::vector<Link>& orphans)
{
    if (m_links.empty())
        return {};
    std::set<std::string> written;
    std::set<std::string> awaited;
    const Tracker tracker(relocations);
    for (const Relocation& relocation : relocations) {
        if (relocation.kind == Relocation::Kind::Repointed)
            written.insert(pathText(relocation.path));
    }
    for (const Link& link : repointed)
        awaited.insert(pathText(link.slot));

    std::vector<Link> ended;
    for (const Link& link : std::exchange(m_links, {})) {
        Link after = link;
        const bool stays = tracker.follow(after.slot) && !written.contains(pathText(after.slot));
        if (stays && tracker.follow(after.target)) {
            m_links.push_back(std::move(after));
            continue;
        }
        if (link.isWeak)
            continue;
        ended.push_back({link.slot, link.target, nullptr});
        if (stays && !awaited.contains(pathText(after.slot)))
            orphans.push_back(link);
        if (stays)
            m_nulls.push_back(std::move(after));
    }
    return ended;
}

void PointerFixup::add(std::span<const Link> links)
{
    std::set<std::string> slots;
    for (const Link& link : links)
        slots.insert(pathText(link.slot));
    if (!slots.empty())
        std::erase_if(m_links,
                      [&](const Link& link) { return slots.contains(pathText(link.slot)); });
    m_links.insert(m_links.end(), links.begin(), links.end());
}

std::vector<Link> PointerFixup::repair(const Root& root)
{
    std::vector<Link> lost;
    if (m_nulls.empty() && m_links.empty())
        return lost;
    const Root wide = root.widened();
    ObjectGraph graph(wide);
    for (Link& link : std::exchange(m_nulls, {}))
        point(wide, graph, link, nullptr);
    for (Link& link : m_links) {
        if (!point(wide, graph, link, &link.target))
            lost.push_back(link);
    }
    return lost;
}

} // namespace inspeqt::detail
