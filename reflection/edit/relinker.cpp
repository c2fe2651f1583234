#include "edit/relinker.h"

#include "edit/writer.h"
#include "types/failure.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

bool followAll(std::span<const Relocation> relocations, Path& path)
{
    return std::all_of(relocations.begin(), relocations.end(),
                       [&](const Relocation& relocation) { return relocation.follow(path); });
}

/// A pointer whose target is not there becomes null. One that is not there itself needs nothing.
void point(const Root& root, Link& link, const Path* target)
{
    const auto path = [] { return std::string(); };
    const auto change = [&](ObjectRef pointer) {
        if (!isReference(*pointer.type())
            || (link.address && link.address != pointerAddress(pointer)))
            return false;
        Pointee pointee;
        if (target)
            guarded([&] { pointee = findPointee(root, *target, *pointer.type()); }, path);
        link.address = pointee.object.address();
        return setPointee(pointer, pointee);
    };
    guarded([&] { Writer(root, View::Field).modify(link.slot, change); }, path);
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

void Relinker::collect(const Root& root)
{
    m_links = ObjectGraph(root).links();
}

void Relinker::checkAllows(const Relocation& relocation) const
{
    for (const Link& link : m_links) {
        Link after = link;
        if (relocation.follow(after.slot) && !relocation.follow(after.target))
            refuseToOrphan(link);
    }
}

std::vector<Link> Relinker::follow(std::span<const Relocation> relocations,
                                   std::span<const Link> repointed, std::vector<Link>& orphans)
{
    if (m_links.empty())
        return {};
    std::set<std::string> written;
    std::set<std::string> awaited;
    std::vector<Relocation> moves;
    for (const Relocation& relocation : relocations) {
        if (relocation.kind == Relocation::Kind::Repointed)
            written.insert(pathText(relocation.path));
        else
            moves.push_back(relocation);
    }
    for (const Link& link : repointed)
        awaited.insert(pathText(link.slot));

    std::vector<Link> ended;
    for (const Link& link : std::exchange(m_links, {})) {
        Link after = link;
        const bool stays = followAll(moves, after.slot) && !written.contains(pathText(after.slot));
        if (stays && followAll(moves, after.target)) {
            m_links.push_back(std::move(after));
            continue;
        }
        ended.push_back({link.slot, link.target, nullptr});
        if (stays && !awaited.contains(pathText(after.slot)))
            orphans.push_back(link);
        if (stays)
            m_nulls.push_back(std::move(after));
    }
    return ended;
}

void Relinker::add(std::span<const Link> links)
{
    std::set<std::string> slots;
    for (const Link& link : links)
        slots.insert(pathText(link.slot));
    if (!slots.empty())
        std::erase_if(m_links,
                      [&](const Link& link) { return slots.contains(pathText(link.slot)); });
    m_links.insert(m_links.end(), links.begin(), links.end());
}

void Relinker::mend(const Root& root)
{
    for (Link& link : std::exchange(m_nulls, {}))
        point(root, link, nullptr);
    for (Link& link : m_links)
        point(root, link, &link.target);
}

} // namespace inspeqt::detail
