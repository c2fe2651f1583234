#include "edit/undo/undostep.h"

#include "base/failure.h"
#include "edit/targets/group.h"
#include "edit/undo/warnonce.h"
#include "edit/write/writepass.h"
#include "types/access.h"
#include "types/copy.h"
#include "types/reach.h"
#include "types/specifierkeys.h"
#include "values/matching.h"
#include "values/propertytraits.h"

#include <algorithm>

namespace inspeqt::detail {

UndoStep::UndoStep(Target target, const Root& root, Plan plan, ValueWriter::Manner manner)
    : m_target(std::move(target))
    , m_generation(TargetData::of(m_target)->generation)
    , m_plan(std::move(plan))
    , m_manner(manner)
    , m_shapeBefore(shapeFor(root, Direction::Forward))
{
    ResolvedPath resolved = walk(root, m_plan.path, AccessMode::Stored);
    m_bindings.watch(resolved);
    while (m_partSteps < resolved.path.size()
           && isGroup(*resolved.levels[m_partSteps].value.type()))
        ++m_partSteps;
    if (!m_plan.operation) {
        m_isFlat = isFlat(*resolved.value().type());
        // A member of a value that is taken whole cannot be put back alone.
        const auto whole =
            std::ranges::find_if(resolved.levels, [](const ResolvedPath::Level& level) {
                return TypeData::of(*level.value.type()).identical != nullptr;
            });
        if (whole != resolved.levels.end()) {
            resolved.levels.erase(whole + 1, resolved.levels.end());
            resolved.path.resize(resolved.levels.size() - 1);
        }
        m_own.emplace(
            root, resolved,
            Delta::Options{m_plan.isCall ? Delta::Cause::Call : Delta::Cause::Assignment});
    }
    m_oldValue = shownValue(root);
    m_trace.open(m_target, root, m_plan);
}

bool UndoStep::isGone() const
{
    const TargetData& data = *TargetData::of(m_target);
    return data.isGone() || data.generation != m_generation;
}

bool UndoStep::onObject(FunctionRef<void(const Root&)> work) const
{
    bool isThere = false;
    if (!isGone()) {
        withTarget(m_target, m_plan.path, [&](const Root& root) {
            isThere = hasItsParts(root);
            if (isThere)
                work(root);
        });
    }
    return isThere;
}

bool UndoStep::hasItsParts(const Root& root) const
{
    const Type* type = root.object.type();
    for (std::size_t i = 0; i < m_partSteps; ++i) {
        const Property* part = type->findProperty(m_plan.path[i].text);
        if (!part)
            return false;
        type = &part->type();
    }
    if (!m_own || m_partSteps < m_plan.path.size() || !isGroup(*type))
        return true;
    return std::ranges::all_of(m_own->members(), [&](const Property* part) {
        return type->findProperty(part->name()) == part;
    });
}

std::vector<Delta> UndoStep::watchOwners(const Root& root) const
{
    std::vector<Delta> watched;
    const ResolvedPath resolved = walk(root, m_plan.path, AccessMode::Stored);
    for (std::size_t level = resolved.levels.size() - 1; level > 0; --level) {
        const Property* property = resolved.levels[level].property;
        if (!property || !mayHaveSideEffects(*property))
            continue;
        // A change inside the case of a `oneOf` that is set leaves the other cases alone.
        if (!PropertyData::of(*property).oneOf.empty() && !property->hasSetter()
            && property->type().kind() == TypeKind::Optional && level + 1 < resolved.levels.size())
            continue;
        const ResolvedPath owner =
            walk(root, std::span(m_plan.path).first(level - 1), AccessMode::Stored);
        const bool isAlone = property->metadata().flag(keys::NoSideEffects)
            || !PropertyData::of(*property).oneOf.empty();
        watched.emplace_back(root, owner,
                             Delta::Options{Delta::Cause::Setter, m_plan.path,
                                            !m_plan.operation && !m_plan.isCall,
                                            isAlone ? property : nullptr});
    }
    return watched;
}

void UndoStep::noteEffects(const Root& root, std::vector<Delta> watched)
{
    m_isApplied = true;
    m_shapeAfter = shapeFor(root, Direction::Back);
    for (std::size_t i = 0; i < watched.size(); ++i)
        watched[i].finish(root, i < m_owners.size() ? &m_owners[i] : nullptr);
    if (!watched.empty())
        m_owners = std::move(watched);

    const std::span<const PathStep> path = m_own ? m_own->path() : m_plan.path;
    if (m_hasOperated && !m_owners.empty() && !m_shapeAfter.hasRange(m_inserted))
        m_displacingOwner = 0;
    for (std::size_t i = 0; i < m_owners.size(); ++i) {
        const Delta& owner = m_owners[i];
        if (owner.patch() && owner.path().size() < path.size()
            && owner.patch()->displaces(path.subspan(owner.path().size()), m_own.has_value()))
            m_displacingOwner = i;
    }
}

PathShape UndoStep::shapeFor(const Root& root, Direction direction) const
{
    return {root, m_plan.path,
            m_plan.operation ? m_plan.operation->affectedRange(direction) : ElementRange()};
}

void UndoStep::checkShape(const Root& root) const
{
    if (m_interruption)
        throw Failure(*m_interruption);
    m_shapeAfter.checkSameAs(shapeFor(root, Direction::Back), m_plan.path);
}

void UndoStep::pause(const Root& root)
{
    if (!m_interruption)
        m_shapeAfter = shapeFor(root, Direction::Back);
    m_isPaused = true;
}

void UndoStep::resume(const Root& root)
{
    if (!std::exchange(m_isPaused, false) || m_isClosed)
        return;
    try {
        checkShape(root);
        std::set<std::string> known;
        m_shapeAfter.checkElements(root, m_plan.path, m_shapeBefore, known);
    } catch (const Failure& failure) {
        m_interruption = failure;
    }
}

Value UndoStep::shownValue(const Root& root) const
{
    Value value;
    const auto read = [&] {
        const ResolvedPath resolved = walk(root, m_plan.path);
        if (lifecycle(*resolved.value().type()).copyConstruct
            && !isReference(*resolved.value().type()))
            value = Value::copyOf(resolved.value());
    };
    if (!m_plan.operation)
        tryRun(read);
    return value;
}

std::vector<Link>& UndoStep::linksFor(Direction direction)
{
    return direction == Direction::Back ? m_linksForUndo : m_linksForRedo;
}

bool UndoStep::apply(const Root& root, Result& warnings)
{
    if (m_isApplied)
        checkShape(root);
    const Bindings::Scope bindings(m_bindings, BindingLog::Pass::Apply, warnings);
    // Siblings are compared round each write, because between previews they belong to the host.
    std::vector<Delta> watched = watchOwners(root);
    const StepTrace::Scope traced = m_trace.applying(root, m_plan);
    bool changed = false;
    try {
        changed = write(root, warnings);
    } catch (...) {
        noteEffects(root, std::move(watched));
        throw;
    }
    noteEffects(root, std::move(watched));
    m_newValue = shownValue(root);
    return changed;
}

bool UndoStep::write(const Root& root, Result& warnings)
{
    Operation* operation = m_plan.operation.get();
    ResolvedPath resolved = walk(root, m_plan.path, AccessMode::Stored);
    const Property* resetProperty =
        m_plan.tree.callsReset ? resolved.levels.back().property : nullptr;
    if (resetProperty)
        resolved =
            walk(root, std::span(m_plan.path).first(m_plan.path.size() - 1), AccessMode::Stored);
    WritePass pass(root, resolved, AccessMode::Stored, m_manner, &m_removedValues);
    if (m_manner == ValueWriter::Manner::Edit)
        pass.checkKeysStay();
    if (operation)
        pass.fixup().checkAllows(operation->relocations(m_plan.path, Direction::Forward));
    const auto note = [&] {
        m_hasOperated = operation && pass.hasRelocated();
        m_linksForUndo.insert(m_linksForUndo.begin(), pass.endedLinks().begin(),
                              pass.endedLinks().end());
        std::ranges::move(pass.removedPointers(), std::back_inserter(m_removedPointers));
    };
    bool changed = false;
    try {
        changed = pass.run([&](ValueWriter& writer, ObjectRef value) {
            if (resetProperty) {
                PropertyData::of(*resetProperty).reset(ownerAddress(*resetProperty, value));
                if (PropertyData::of(*resetProperty).hooks.changed)
                    writer.log().changed.push_back({writer.path(), resetProperty, false});
                return true;
            }
            if (!operation)
                return writer.write(value, m_plan.tree);
            const bool applied = operation->apply(writer, value, Direction::Forward);
            if (m_plan.hasSideEffects && value.type()->kind() == TypeKind::Array)
                m_inserted = fingerprintOfRange(value, operation->affectedRange(Direction::Back));
            return applied;
        });
    } catch (...) {
        note();
        throw;
    }
    note();
    pass.runValidators();
    m_hasRunHooks = true;
    const bool ranHooksInside = pass.runHooks();
    root.follow();
    warnOnce(warnings, pass.losses());
    if (ranHooksInside && !operation) {
        // What was given stands, even if the hook of another member has just overwritten it.
        WritePass again(root, walk(root, m_plan.path, AccessMode::Stored), AccessMode::Stored,
                        m_manner, &m_removedValues);
        again.run([&](ValueWriter& writer, ObjectRef value) {
            return !matches(root, m_plan.tree, value, AccessMode::Stored)
                && writer.write(value, m_plan.tree);
        });
        again.runHooks();
    }
    return changed;
}

void UndoStep::adopt(const Root& root)
{
    m_isAdopted = m_hasRunHooks = true;
    m_bindings.adopt();
    noteEffects(root, {});
    m_trace.adopt(root);
}

void UndoStep::takeBack(const Root& root, Result& warnings)
{
    const Delta::Values values = m_own->values(root, Direction::Back, nullptr);
    for (const AccessMode mode : {AccessMode::Stored, AccessMode::Field})
        restore(root, *m_own, values.in(mode), mode, Direction::Back, warnings);
}

ValueTree UndoStep::retarget(ValueTree tree)
{
    return std::exchange(m_plan.tree, std::move(tree));
}

void UndoStep::overwrite(void* field, const Value& value)
{
    const Type& type = *value.type();
    assignValue(type, field, value.ref().address());
    for (Value* kept : {&m_plan.tree.value, &m_newValue}) {
        if (kept->type() == &type)
            assignValue(type, kept->ref().address(), field);
        else
            *kept = value;
    }
}

void UndoStep::close(const Root& root)
{
    resume(root);
    if (std::exchange(m_isClosed, true))
        return;
    m_plan.tree = {};
    try {
        if (m_isApplied) {
            if (m_interruption)
                throw Failure(*m_interruption);
            // Other steps that were open beside it may have changed its element.
            PathShape now = shapeFor(root, Direction::Back);
            m_shapeAfter.checkSameAs(now, m_plan.path);
            m_shapeAfter = std::move(now);
        }
        m_newValue = m_displacingOwner ? m_newValue : shownValue(root);
        if (m_displacingOwner)
            handOverToOwner();
    } catch (const Failure&) {
        m_own.reset();
        m_owners.clear();
        m_hasOperated = false;
        throw;
    }
    if (m_own) {
        m_own->finish(root);
        m_own->noteRest(root);
    }
    std::erase_if(m_owners, [](const Delta& owner) { return owner.isEmpty(); });
    for (Delta& owner : m_owners)
        owner.noteRest(root);
    // A setter may have ignored the longer or shorter container that it was given.
    if (m_hasOperated && m_plan.operation->changesSize() && m_shapeAfter == m_shapeBefore)
        m_hasOperated = false;
}

void UndoStep::handOverToOwner()
{
    // An owner's delta stops at a pointer that owns nothing.
    const std::size_t depth = m_owners[*m_displacingOwner].path().size();
    if (!m_shapeBefore.isOwnedBelow(depth) && m_shapeBefore != m_shapeAfter)
        throw Failure(ResultKind::Conflict, pathText(m_plan.path),
                      "a setter or a hook has moved the pointer to it");
    if (!m_shapeBefore.isOwnedBelow(depth))
        return;
    m_own.reset();
    m_hasOperated = false;
    m_owners.erase(m_owners.begin(),
                   m_owners.begin() + static_cast<std::ptrdiff_t>(*m_displacingOwner));
    m_shapeBefore.truncate(depth);
    m_shapeAfter.truncate(depth);
}

bool UndoStep::changedAnything() const
{
    return m_hasOperated || (m_own && !m_own->isEmpty()) || !m_owners.empty()
        || m_bindings.hasChanged();
}

bool UndoStep::keepUndoable()
{
    if (m_isAdopted && m_own)
        m_own->forgetMembers(keys::NonTransactional);
    return m_plan.isUndoable && changedAnything();
}

std::vector<UndoStep::Notification> UndoStep::notifications(Direction direction) const
{
    std::vector<Notification> told;
    const auto tell = [&](const Path& path, const ValueTree* from, const ValueTree* to) {
        Notification& notification = told.emplace_back();
        notification.event.path = notification.event.homePath = pathText(path);
        notification.event.isFromCall = true;
        if (from && from->form == TreeForm::Scalar && to->form == TreeForm::Scalar) {
            notification.oldValue = from->value;
            notification.newValue = to->value;
        }
    };
    if (m_isAdopted && m_own && m_own->patch()) {
        Path path = m_own->path();
        m_own->patch()->visit(path, direction, tell);
    }
    if (!told.empty())
        return told;
    const bool isForward = direction == Direction::Forward;
    Notification& whole = told.emplace_back(
        Notification{{}, isForward ? m_oldValue : m_newValue, isForward ? m_newValue : m_oldValue});
    whole.event.homePath = pathText(m_plan.path);
    whole.event.path = m_plan.givenPath.value_or(whole.event.homePath);
    if (m_plan.operation)
        m_plan.operation->describe(whole.event, direction);
    return told;
}

std::vector<Change> changesOf(std::span<UndoStep* const> steps, Direction direction, bool isPreview)
{
    std::vector<ChangeData> groups;
    std::set<const void*> inLastGroup;
    const auto add = [&](const Target& target, UndoStep::Notification& notification) {
        ChangeData::Event& event = notification.event;
        const void* object = TargetData::of(target);
        // Two insertions at one index of one object are two changes.
        if (!groups.empty() && groups.back().event.path == event.path
            && !inLastGroup.contains(object))
            event.homePath = groups.back().event.homePath;
        if (groups.empty() || groups.back().event != event || inLastGroup.contains(object)) {
            const bool isUndo = direction == Direction::Back && !isPreview;
            groups.push_back({std::move(event), isPreview, isUndo, {}, {}, {}});
            inLastGroup.clear();
        }
        inLastGroup.insert(object);
        groups.back().targets.push_back(target);
        groups.back().oldValues.push_back(std::move(notification.oldValue));
        groups.back().newValues.push_back(std::move(notification.newValue));
    };
    for (const UndoStep* step : steps) {
        for (UndoStep::Notification& notification : step->notifications(direction))
            add(step->target(), notification);
    }
    std::vector<Change> changes;
    changes.reserve(groups.size());
    for (ChangeData& group : groups) {
        group.isFollowedByMore = &group != &groups.back();
        changes.push_back(ChangeData::make(std::move(group)));
    }
    return changes;
}

} // namespace inspeqt::detail
