// The steps of a drag after its first, where they need none of the pipeline's checks again.

#include "edit/targets/fieldroute.h"
#include "edit/targets/rules.h"
#include "edit/write/scalarlimits.h"
#include "edit/write/session.h"
#include "types/scalars.h"
#include "values/text/valuetext.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// A number that is kept in its own few bytes, and that nothing on the way takes whole.
bool isBareNumber(const ResolvedPath& resolved)
{
    const Type& type = *resolved.value().type();
    return isNumber(type) && !TypeData::of(type).spelling
        && std::ranges::none_of(resolved.levels, [](const ResolvedPath::Level& level) {
               return TypeData::of(*level.value.type()).identical != nullptr;
           });
}

} // namespace

UndoStep* SessionData::scrubbedStep(std::size_t index, const Path& path) const
{
    const TargetData* target = TargetData::of(targets[index]);
    // Where the first preview changed every object, their steps stand in their order.
    UndoStep* step = index < m_steps.size() ? m_steps[index].get() : nullptr;
    if (!step || TargetData::of(step->target()) != target) {
        const auto open = m_openSteps.find(target);
        if (open == m_openSteps.end() || open->second.byPath.size() != 1)
            return nullptr;
        step = open->second.byPath.begin()->second;
    }
    return step->isSelfContained() && !step->isClosed() && !step->isGone() && step->path() == path
        ? step
        : nullptr;
}

std::optional<ChangeData> SessionData::overwriteFields(const Path& path,
                                                       std::span<const std::string> texts)
{
    const TargetData& first = *TargetData::of(targets.front());
    std::optional<FieldRoute> route;
    Metadata metadata;
    ChangeData change{{}, true, false, {}, {}, {}};
    withTarget(targets.front(), path, [&](const Root& root) {
        const ResolvedPath resolved = walk(root, path);
        route = FieldRoute::of(first, resolved);
        if (!route || route->hasCondition() || route->hasWriteHooks() || !isBareNumber(resolved)
            || !whyNotEditable(resolved, first.isTemplate).empty())
            return route.reset();
        metadata = metadataAt(resolved);
        change.event.path = change.event.homePath = pathText(resolved.path);
    });
    if (!route)
        return std::nullopt;

    struct Write
    {
        UndoStep* step;
        void* field;
        std::shared_ptr<const void> owner;
    };
    std::vector<Write> writes;
    writes.reserve(targets.size());
    change.newValues.reserve(targets.size());
    const Type& type = route->fieldType();
    Value value;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const TargetData& target = *TargetData::of(targets[i]);
        std::shared_ptr<const void> owner = target.owner.lock();
        if (!route->fits(target))
            return std::nullopt;
        if (i == 0 || texts[i] != texts[i - 1])
            value = withinLimits(parseValueText(texts[i], type).value, metadata);
        void* const field = route->fieldIn(target);
        if (!value.isValid())
            return std::nullopt;
        if (scalarsEqual(type, field, value.ref().address()))
            continue;
        UndoStep* const step = scrubbedStep(i, path);
        if (!step)
            return std::nullopt;
        writes.push_back({step, field, std::move(owner)});
        change.newValues.push_back(value);
    }

    change.targets.reserve(writes.size());
    change.oldValues.reserve(writes.size());
    for (std::size_t i = 0; i < writes.size(); ++i) {
        UndoStep& step = *writes[i].step;
        step.overwrite(writes[i].field, change.newValues[i]);
        change.targets.push_back(step.target());
        change.oldValues.push_back(step.oldValue());
    }
    return change;
}

std::optional<Result> SessionData::continueScrub(const Path& path,
                                                 std::span<const std::string> texts)
{
    if (isWriting || isReadOnly || defersPreviews || m_deferred || transactionDepth > 0
        || m_notificationDepth > 0 || targets.size() < 2 || texts.size() != targets.size()
        || !isInGesture(path) || isRouted())
        return std::nullopt;
    const std::shared_ptr<SessionData> self = shared_from_this();
    std::optional<ChangeData> change;
    // Nothing is written before the last thing that can throw, and edit() will name the cause.
    tryRun([&] {
        const ScopedValue writing(isWriting, true);
        underCommonGuard(targets, [&] { change = overwriteFields(path, texts); });
    });
    if (!change)
        return std::nullopt;
    Result warnings;
    if (!change->targets.empty())
        notify({ChangeData::make(std::move(*change))}, warnings);
    return warnings;
}

} // namespace inspeqt::detail
