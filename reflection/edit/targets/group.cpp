#include "edit/targets/group.h"

#include "edit/targets/partguards.h"
#include "edit/write/writepass.h"
#include "types/typefactory.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// The class that the struct of every group extends.
const Type& groupClass()
{
    static const Type& type = *newType("inspeqt::Group", TypeKind::Struct).self;
    return type;
}

/// Undo records name members by their Property, so a part that returns must get the same one.
const Property& propertyFor(const std::string& name, ObjectRef object)
{
    const Type& type = *object.type();
    return madeOnce(std::tuple(name, &type, object.isConst()), [&]() -> const Property& {
        auto data = PropertyData::make(name);
        data->isConst = object.isConst();
        data->hooks.address = [name, &type](void* group) {
            const Target part = static_cast<const Group*>(group)->part(name);
            checkGuardIsHeld(part);
            const ObjectRef now = part.object();
            if (!now || classOf(now.type()) != classOf(&type))
                throw Failure(ResultKind::ObjectGone, "it is no longer there");
            return now.address();
        };
        return PropertyData::publish(std::move(data), type, groupClass());
    });
}

} // namespace

void Group::relist()
{
    std::vector<NamedTarget> listed;
    const Result asked = tryRun([&] { listed = list(); });
    failure = asked ? "" : "its parts could not be listed: " + asked.cause();
    parts.clear();
    for (NamedTarget& each : listed) {
        if (std::ranges::find(parts, each.name, &NamedTarget::name) == parts.end())
            parts.push_back(std::move(each));
    }
}

Target Group::part(std::string_view name) const
{
    const auto found = std::ranges::find(parts, name, &NamedTarget::name);
    return found == parts.end() ? Target() : found->target;
}

ObjectRef Group::structOf(std::span<const NamedTarget> members)
{
    std::vector<const Property*> properties;
    for (const NamedTarget& member : members) {
        if (const ObjectRef object = member.target.object())
            properties.push_back(&propertyFor(member.name, object));
    }
    const auto make = [&]() -> const Type& { return makeExtension(groupClass(), properties); };
    return {static_cast<void*>(this), madeOnce(properties, make)};
}

bool isGroup(const Type& type)
{
    return classOf(&type) == &groupClass();
}

std::vector<NamedTarget> partsOf(const Target& target)
{
    const TargetData* data = TargetData::of(target);
    if (!data || !data->group)
        return {};
    underGuard(data->settings->guard, [&] { data->group->relist(); });
    return data->group->parts;
}

void checkNoGuardedPartPointsInto(const Target& target, const Path& path)
{
    const TargetData* data = TargetData::of(target);
    if (!data || !data->group || data->settings->guard || path.empty() || isInsideGuard())
        return;
    std::optional<Path> moving;
    withTarget(target, path, [&](const Root& root) {
        // If the path leads nowhere, the write says so.
        const bool isAlone = root.widened().object.type() == root.object.type();
        if (const auto resolved = isAlone ? tryWalk(root, path, AccessMode::Stored) : std::nullopt)
            moving = movingPath(*resolved, AccessMode::Stored);
    });
    std::vector<OutsidePointer> pointers;
    for (const NamedTarget& part : moving ? partsOf(target) : std::vector<NamedTarget>()) {
        if (part.name == path.front().text)
            continue;
        withTarget(target, Path{PathStep::member(part.name)}, [&](const Root& root) {
            std::ranges::move(ObjectGraph(root).outsidePointers(), std::back_inserter(pointers));
        });
    }
    if (pointers.empty())
        return;
    withTarget(target, path, [&](const Root& root) {
        ObjectGraph graph(root);
        for (const OutsidePointer& pointer : pointers) {
            const Path* home = graph.homeOf(pointer.pointee);
            if (home && home->size() > moving->size() && startsWith(*home, *moving)) {
                throw Failure(pathText(*moving),
                              "its elements cannot move while " + pathText(pointer.slot)
                                  + ", which has another guard, points at " + pathText(*home));
            }
        }
    });
}

} // namespace inspeqt::detail
