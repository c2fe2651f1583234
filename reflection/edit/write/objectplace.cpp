#include "edit/write/objectplace.h"

namespace inspeqt::detail {
namespace {

ObjectPlace placeAt(const void* address, const Type* type, std::span<const PathStep> path)
{
    return {reinterpret_cast<std::uintptr_t>(address),
            type ? classOf(&declaredTypeOf(*type)) : nullptr, pathText(path)};
}

ObjectPlace placeIn(ObjectRef object, std::span<const PathStep> path)
{
    const Adaptation* adaptation = TypeData::of(*object.type()).adaptation;
    return placeAt(adaptation ? adaptation->identityOf(object.address()) : object.address(),
                   object.type(), path);
}

} // namespace

std::vector<ObjectPlace> placesOf(const Target& target, const Path& path)
{
    const TargetData& given = *TargetData::of(target);
    const TargetData& data = given.prefix.empty() ? given : *TargetData::of(given.whole);
    Path buffer;
    const Path& full = pathInWhole(target, path, buffer);
    std::vector<ObjectPlace> places;
    const auto add = [&](const Root& root) {
        std::size_t walked = full.size();
        std::optional<ResolvedPath> resolved = tryWalk(root, full, AccessMode::Shown);
        while (!resolved && walked > 0)
            resolved = tryWalk(root, firstSteps(full, --walked), AccessMode::Shown);
        if (!resolved)
            return;
        const Path spelled = withSteps(resolved->path, std::span(full).subspan(walked));
        if (data.find)
            places.push_back(placeAt(&data, nullptr, spelled));
        for (std::size_t i = 0; i < resolved->levels.size(); ++i) {
            const ResolvedPath::Level& level = resolved->levels[i];
            if (!level.isTemporary)
                places.push_back(placeIn(level.value, std::span(spelled).subspan(i)));
        }
    };
    tryRun([&] { withTarget(target, full, add); });
    // It is out of reach for now.
    if (places.empty() && !data.isGone()) {
        places.push_back(data.object ? placeAt(data.object.address(), data.object.type(), full)
                                     : placeAt(&data, nullptr, full));
    }
    return places;
}

bool continuesPath(const std::string& path, const std::string& start)
{
    return path.starts_with(start)
        && (start.empty() || path.size() == start.size() || path[start.size()] == '.'
            || path[start.size()] == '[');
}

} // namespace inspeqt::detail
