#include "edit/handles/defaults.h"

#include "base/failure.h"
#include "edit/targets/group.h"
#include "edit/targets/rules.h"
#include "edit/targets/schemaprovider.h"
#include "edit/write/session.h"
#include "edit/write/specifiercheck.h"
#include "types/access.h"
#include "types/layout.h"
#include "types/scalars.h"
#include "values/capture.h"
#include "values/matching.h"
#include "values/objectgraph.h"

#include <algorithm>
#include <mutex>

namespace inspeqt::detail {
namespace {

/// Made once, when first asked for, and never destroyed. A QObject is never made: its constructor
/// may open windows, start timers or need arguments to be of any use.
ObjectRef defaultObject(const Type& type)
{
    static std::recursive_mutex mutex;
    static auto* const objects = new std::unordered_map<const Type*, Value>;
    if (type.kind() != TypeKind::Struct || isQObject(type) || TypeData::of(type).lendsNoDefaults)
        return {};
    const std::lock_guard lock(mutex);
    const auto [found, isNew] = objects->try_emplace(&type);
    Value& object = found->second;
    if (isNew)
        guarded([&] { object = Value(type); });
    return object.ref();
}

/// A default, as the end of a trail through a default object that stands for `owner`.
struct Default
{
    Path owner;
    Trail trail;

    ValueTree tree(const Path& destination, GivenDefault::Use use) const
    {
        ObjectGraph graph({trail.levels[0].value, nullptr});
        CopyOptions options;
        options.copiesEverySharedPointee = true;
        options.packs = use == GivenDefault::Use::Compare;
        options.locate = [&](ObjectRef pointee) -> std::optional<Path> {
            const Path* home = graph.homeOf(pointee);
            if (!home)
                return std::nullopt;
            Path path = owner;
            path.insert(path.end(), home->begin(), home->end());
            return path;
        };
        return captureCopy(trail.value(), destination, options);
    }
};

/// As walk(), but a path that is not there is no rare event here, so the usual cases do not throw.
std::optional<Trail> tryWalk(ObjectRef object, std::span<const PathStep> path)
{
    try {
        for (std::size_t length = 0; length < path.size(); ++length) {
            if (path[length].kind == PathStep::Kind::Member)
                continue;
            const Trail outer = walk({object, nullptr}, path.first(length), View::Stored);
            const Type& type = *outer.value().type();
            if (isHolder(type) ? !contentOf(outer.value())
                               : isContainer(type) && containerSize(outer.value()) == 0)
                return std::nullopt;
        }
        return walk({object, nullptr}, path, View::Stored);
    } catch (const Failure&) {
        return std::nullopt;
    }
}

std::optional<Default> findDefault(const Trail& trail)
{
    if (isFlaggedOnPath(trail, "NoResetToDefault") || keyedLevel(trail))
        return std::nullopt;
    const std::span<const PathStep> path = trail.path;
    for (std::size_t level = 0; level < trail.levels.size(); ++level) {
        const ObjectRef object = defaultObject(*trail.levels[level].value.type());
        std::optional<Trail> found = object ? tryWalk(object, path.subspan(level)) : std::nullopt;
        if (found && found->value().type() == trail.value().type())
            return Default{Path(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(level)),
                           std::move(*found)};
    }
    return std::nullopt;
}

/// The property at the trail's end, if it has a RESET function that may be called.
const Property* resettable(const Trail& trail)
{
    const Property* property = trail.levels.back().property;
    return property && PropertyData::of(*property).reset && property->isWritable()
            && !isFlaggedOnPath(trail, "NoResetToDefault") && !keyedLevel(trail)
        ? property
        : nullptr;
}

/// The default that the host or the guide names.
std::optional<ValueTree> statedDefault(const Trail& trail, const GivenDefault& given)
{
    if ((!given.tree && !trail.guide) || isFlaggedOnPath(trail, "NoResetToDefault")
        || keyedLevel(trail))
        return std::nullopt;
    if (given.tree && given.tree->type == trail.value().type())
        return given.tree;
    return trail.guide ? trail.guide->defaultValue(trail) : std::nullopt;
}

bool wouldChange(const Root& root, const Trail& stored, bool isTemplate, ValueTree tree)
{
    Review{Purpose::Reset, View::Stored, isTemplate, {}, false}.run(root, stored, tree);
    return !matches(root, tree, stored.value(), View::Stored);
}

} // namespace

GivenDefault::GivenDefault(const Target& target, const Path& path, Use use)
{
    // A group's defaults come before those of its part.
    Target holder = target;
    for (std::size_t depth = 0; TargetData::of(holder); ++depth) {
        const auto rest = std::span(path).subspan(depth);
        const Target defaults = TargetData::of(holder)->settings->defaults;
        withTarget(defaults, rest, [&](const Root& root) {
            std::optional<Trail> found = tryWalk(root.object, rest);
            if (!found)
                return;
            const Path owner(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(depth));
            Path destination = owner;
            destination.insert(destination.end(), found->path.begin(), found->path.end());
            size = isContainer(*found->value().type()) ? containerSize(found->value()) : 0;
            tree = Default{owner, std::move(*found)}.tree(destination, use);
        });
        if (tree || rest.empty())
            return;
        const std::vector<NamedTarget> parts = partsOf(holder);
        const auto part = std::ranges::find(parts, rest.front().text, &NamedTarget::name);
        holder = part == parts.end() ? Target() : part->target;
    }
}

std::optional<std::vector<std::string>> partNames(const PropertyHandle& handle)
{
    const HandleData& data = HandleData::of(handle);
    std::optional<std::vector<std::string>> names;
    if (!data.session || data.session->targets.empty()
        || !TargetData::of(data.session->targets.front())->group)
        return names;
    visitTrails(handle, [&](const Root&, Trail& trail) {
        if (const Type& type = *trail.value().type(); isGroup(type)) {
            names.emplace();
            for (const Property& part : type.properties())
                names->push_back(part.name());
        }
        return false;
    });
    return names;
}

std::optional<ValueTree> defaultAt(const Trail& trail, const GivenDefault& given)
{
    if (std::optional<ValueTree> stated = statedDefault(trail, given))
        return stated;
    if (resettable(trail)) {
        ValueTree tree = ValueTree::of(ValueTree::Form::Keep, *trail.value().type());
        tree.callsReset = true;
        return tree;
    }
    const std::optional<Default> found = findDefault(trail);
    if (!found)
        return std::nullopt;
    return found->tree(trail.path, GivenDefault::Use::Write);
}

bool differsFromDefaultAt(const Root& root, const Trail& trail, bool isTemplate,
                          const GivenDefault& given)
{
    if (std::optional<ValueTree> stated = statedDefault(trail, given)) {
        const Trail stored = walk(root, trail.path, View::Stored);
        if (given.tree && given.tree->type == stated->type && isContainer(*stated->type)
            && containerSize(stored.value()) != given.size)
            return true;
        return wouldChange(root, stored, isTemplate, std::move(*stated));
    }
    if (const Property* property = resettable(trail)) {
        const ObjectRef owner = trail.levels[trail.levels.size() - 2].value;
        return PropertyData::of(*property).differsFromReset(ownerAddress(*property, owner));
    }
    const std::optional<Default> found = findDefault(trail);
    if (!found)
        return false;
    const Trail stored = walk(root, trail.path, View::Stored);
    const ObjectRef value = stored.value();
    const Type& type = *value.type();
    if (isScalar(type) && !trail.provider)
        return !scalarsEqual(type, value.address(), found->trail.value().address());
    if (isContainer(type) && containerSize(value) != containerSize(found->trail.value()))
        return true;

    return wouldChange(root, stored, isTemplate,
                       found->tree(trail.path, GivenDefault::Use::Compare));
}

} // namespace inspeqt::detail
