#include "edit/targets/group.h"

#include "edit/targets/partguards.h"
#include "edit/write/writepass.h"
#include "types/foreign.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// The class that the struct of every group extends.
const Type& groupClass()
{
    static const Type& type = []() -> const Type& {
        TypeData& data = TypeData::edit(TypeData::create());
        data.name = "inspeqt::Group";
        data.setKind(TypeKind::Struct);
        return *data.self;
    }();
    return type;
}

/// Undo records name members by their Property, so a part that returns must get the same one.
const Property& propertyFor(const std::string& name, ObjectRef object)
{
    using Key = std::tuple<std::string, const Type*, bool>;
    static auto* const known = new std::map<Key, const Property*>;
    const Type& type = *object.type();
    const Property*& property = (*known)[{name, &type, object.isConst()}];
    if (property)
        return *property;
    auto data = std::make_unique<PropertyData>();
    data->name = name;
    data->isConst = object.isConst();
    data->hooks.address = [name, &type](void* group) {
        const Target part = static_cast<const Group*>(group)->part(name);
        checkGuardIsHeld(part);
        const ObjectRef now = part.object();
        if (!now || classOf(now.type()) != classOf(&type))
            throw Failure("it is no longer there");
        return now.address();
    };
    property = &PropertyData::publish(std::move(data), type, groupClass());
    return *property;
}

} // namespace

void Group::relist()
{
    std::vector<NamedTarget> listed;
    const Result asked = guarded([&] { listed = list(); });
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
    std::vector<ObjectRef> objects;
    objects.reserve(members.size());
    for (const NamedTarget& member : members)
        objects.push_back(member.target.object());

    static auto* const known = new std::map<std::vector<const Property*>, const Type*>;
    const auto lock = lockRegistry();
    std::vector<const Property*> properties;
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (objects[i])
            properties.push_back(&propertyFor(members[i].name, objects[i]));
    }
    const Type*& type = (*known)[properties];
    if (!type)
        type = &makeExtension(groupClass(), properties);
    return {static_cast<void*>(this), *type};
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
        ResolvedPath resolved;
        if (root.widened().object.type() == root.object.type()
            && guarded([&] { resolved = walk(root, path, AccessMode::Stored); }))
            moving = movingPath(resolved, AccessMode::Stored);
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
