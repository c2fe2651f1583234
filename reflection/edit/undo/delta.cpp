#include "edit/undo/delta.h"

#include "base/failure.h"
#include "types/access.h"
#include "types/layout.h"
#include "values/children.h"
#include "values/matching.h"
#include "values/propertytraits.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// A wide struct's members share their hashes, which keeps its records small.
constexpr std::size_t mostRestHashes = 256;

std::size_t indexOf(AccessMode mode)
{
    return mode == AccessMode::Field ? 1 : 0;
}

bool hasSetterOverField(const Property& property)
{
    return property.hasSetter() && PropertyData::of(property).hasField();
}

bool isTakenApart(const Type& type)
{
    return type.kind() == TypeKind::Struct && !TypeData::of(type).identical;
}

/// Invalid if it cannot be read.
Value readScalar(const Root& root, ObjectRef object, const Property& property)
{
    Value value;
    tryRun([&] {
        Value temporary;
        value = Value::copyOf(memberValue(object, property, AccessMode::Shown, temporary));
    });
    root.checkAlive();
    return value;
}

bool isMemberUnchanged(const Root& root, const ValueTree& member, ObjectRef object, AccessMode mode)
{
    Value temporary;
    ObjectRef value;
    const auto read = [&] { value = memberValue(object, *member.property, mode, temporary); };
    const bool isRead = member.form == TreeForm::Keep || tryRun(read);
    root.checkAlive();
    return isRead && isUnchanged(root, member, value, mode);
}

Patch::Members membersOf(const Patch* patch)
{
    return patch ? patch->members() : Patch::Members();
}

Result::Warning notRestored(const std::string& path, const std::string& actual)
{
    return {path, "it could not be restored" + (actual.empty() ? "" : "; it is " + actual)};
}

} // namespace

Delta::Delta(const Root& root, const ResolvedPath& resolved, Options options)
    : m_path(resolved.path)
    , m_options(std::move(options))
{
    const ObjectRef value = resolved.value();
    const bool isSetter = m_options.cause == Cause::Setter;
    m_snapshots.packs = true;
    m_snapshots.skipsUnreadable = isSetter;
    m_snapshots.isInsideCopied = passesProperty(resolved, isCopiedOnWrite);
    m_snapshots.keepsIdentity = m_snapshots.keepsWholes =
        m_options.cause != Cause::Assignment || mayOwnProperty(*value.type(), hasSetterOrHook);
    const auto isWatched = [&](const Property& property) {
        if (!m_options.only || isSameMember(m_options.only, &property))
            return true;
        const std::string& group = PropertyData::of(property).oneOf;
        return !group.empty() && group == PropertyData::of(*m_options.only).oneOf;
    };
    try {
        m_before[0] = capture(root, value, AccessMode::Stored, isWatched);
    } catch (const Failure& failure) {
        throw Failure(failure.kind(), pathText(m_path),
                      "its old value cannot be kept for undo: "
                          + currentFailure(failure.path()).message());
    }

    const bool isBehindSetter = passesProperty(resolved, hasSetterOverField);
    const auto hasOwnField = [&](const Property& property) {
        return isWatched(property)
            && (isBehindSetter || hasSetterOverField(property)
                || mayOwnProperty(property.type(), hasSetterOverField));
    };
    if (isBehindSetter || mayOwnProperty(*value.type(), hasSetterOverField)) {
        const auto captureFields = [&] {
            m_before[1] = capture(root, walk(root, m_path, AccessMode::Field).value(),
                                  AccessMode::Field, hasOwnField);
        };
        // A setter may keep its value in another shape than its getter gives.
        if (!tryRun(captureFields))
            root.checkAlive();
    }
    if (!watchesOthers(*value.type()))
        return;
    for (const Property& property : value.type()->properties()) {
        if ((isNumber(property.type()) || property.type().kind() == TypeKind::String)
            && !isRestorable(property, AccessMode::Stored))
            m_indicators.push_back({&property, {readScalar(root, value, property), {}}});
    }
}

bool Delta::watchesOthers(const Type& type) const
{
    return m_snapshots.keepsIdentity && !m_options.only && isTakenApart(type);
}

ValueTree Delta::capture(const Root& root, ObjectRef value, AccessMode mode,
                         FunctionRef<bool(const Property&)> isWanted) const
{
    if (m_options.cause != Cause::Setter || !isTakenApart(*value.type()))
        return captureSnapshot(root, value, mode, m_snapshots);
    ValueTree tree = ValueTree::of(TreeForm::Members, *value.type());
    for (const Property& property : value.type()->properties()) {
        if (isRestorable(property, mode) && isWanted(property))
            tree.children.push_back(captureMember(root, value, property, mode, m_snapshots));
    }
    return tree;
}

void Delta::finish(const Root& root, const Delta* earlier)
{
    m_isFinished = true;
    if (earlier)
        m_lost = earlier->m_lost;
    for (const AccessMode mode : {AccessMode::Stored, AccessMode::Field})
        finishMode(root, mode, earlier ? earlier->m_patches[indexOf(mode)].get() : nullptr);
    finishIndicators(root, earlier);
}

void Delta::finishMode(const Root& root, AccessMode mode, const Patch* earlier)
{
    ValueTree before = std::exchange(m_before[indexOf(mode)], {});
    if (before.form == TreeForm::Keep)
        return;
    const bool isSetter = m_options.cause == Cause::Setter;
    const auto recapture = [&](ObjectRef value) {
        return captureSnapshot(root, value, mode, m_snapshots);
    };
    ValueTree after;
    const auto captureAfter = [&] {
        const ResolvedPath resolved = walk(root, m_path, mode);
        std::set<const Property*, MemberOrder> changed;
        if (isSetter && before.form == TreeForm::Members) {
            // Most members are as they were, and need no second snapshot.
            const auto changedEarlier = membersOf(earlier);
            std::erase_if(before.children, [&](const ValueTree& member) {
                return !changedEarlier.contains(member.property)
                    && isMemberUnchanged(root, member, resolved.value(), mode);
            });
            for (const ValueTree& member : before.children)
                changed.insert(member.property);
        }
        after = capture(root, resolved.value(), mode,
                        [&](const Property& property) { return changed.contains(&property); });
    };
    // What can no longer be read is still put back by undo.
    if (!tryRun(captureAfter))
        after = {};
    if (earlier) {
        Patching patching{Direction::Back, recapture, m_path, &m_lost, true};
        earlier->apply(before, patching);
    }
    const DiffScope scope{std::span(m_options.written).subspan(isSetter ? m_path.size() : 0),
                          m_options.cause != Cause::Call, m_options.isAssignment, recapture};
    m_patches[indexOf(mode)] = Patch::between(before, after, scope);
}

void Delta::finishIndicators(const Root& root, const Delta* earlier)
{
    const std::optional<ResolvedPath> resolved =
        m_indicators.empty() ? std::nullopt : tryWalk(root, m_path, AccessMode::Stored);
    std::vector<Indicator> changed;
    for (Indicator& indicator : std::exchange(m_indicators, {})) {
        if (earlier) {
            const auto first =
                std::ranges::find_if(earlier->m_indicators, [&](const Indicator& each) {
                    return isSameMember(each.property, indicator.property);
                });
            if (first != earlier->m_indicators.end())
                indicator.values[0] = first->values[0];
        }
        if (resolved)
            indicator.values[1] = readScalar(root, resolved->value(), *indicator.property);
        if (indicator.values[1].isValid() && indicator.values[0] != indicator.values[1])
            changed.push_back(std::move(indicator));
    }
    m_indicators = std::move(changed);
}

std::vector<std::uint32_t> Delta::hashRest(ObjectRef object) const
{
    const auto changed = membersOf(patch());
    const PropertyList properties = object.type()->properties();
    std::vector<std::uint32_t> hashes(std::min(properties.size(), mostRestHashes));
    for (std::size_t i = 0; i < properties.size(); ++i) {
        const Property& property = properties[i];
        std::uint64_t hash = 0;
        const auto read = [&] {
            Value temporary;
            hash = briefHashOf(memberValue(object, property, AccessMode::Field, temporary));
        };
        if (isRestorable(property, AccessMode::Stored) && !changed.contains(&property)
            && tryRun(read))
            hashes[i % mostRestHashes] =
                hashes[i % mostRestHashes] * 31 + std::uint32_t(hash >> 16);
    }
    return hashes;
}

void Delta::noteRest(const Root& root)
{
    const std::optional<ResolvedPath> resolved = m_snapshots.keepsIdentity && !isEmpty()
        ? tryWalk(root, m_path, AccessMode::Stored)
        : std::nullopt;
    if (resolved && watchesOthers(*resolved->value().type()))
        m_rest = hashRest(resolved->value());
}

void Delta::forgetMembers(std::string_view flag)
{
    for (std::unique_ptr<Patch>& patch : m_patches) {
        if (patch && !patch->forgetMembers(flag))
            patch.reset();
    }
}

/// What the host has set since is left out: a setter may have to clamp that.
ValueTree Delta::restAsItIs(const Root& root) const
{
    const std::optional<ResolvedPath> resolved =
        m_rest.empty() ? std::nullopt : tryWalk(root, m_path, AccessMode::Stored);
    const auto hashes = resolved ? hashRest(resolved->value()) : std::vector<std::uint32_t>();
    if (!resolved || hashes.size() != m_rest.size())
        return {};
    const auto changed = membersOf(patch());
    const PropertyList properties = resolved->value().type()->properties();
    SnapshotOptions options = m_snapshots;
    options.skipsUnreadable = true;
    ValueTree rest = ValueTree::of(TreeForm::Members, *resolved->value().type());
    for (std::size_t i = 0; i < properties.size(); ++i) {
        const Property& property = properties[i];
        if (hashes[i % mostRestHashes] == m_rest[i % mostRestHashes] && !changed.contains(&property)
            && isRestorable(property, AccessMode::Stored))
            rest.children.push_back(
                captureMember(root, resolved->value(), property, AccessMode::Stored, options));
    }
    return rest;
}

ValueTree Delta::valueIn(const Root& root, AccessMode mode, Direction direction,
                         std::vector<Result::Warning>* misfits) const
{
    const Patch* patch = m_patches[indexOf(mode)].get();
    if (!patch)
        return {};
    ValueTree now;
    if (const auto resolved = patch->needsValue() ? tryWalk(root, m_path, mode) : std::nullopt) {
        const auto changed = membersOf(patch);
        now = capture(root, resolved->value(), mode, [&](const Property& property) {
            const auto found = changed.find(&property);
            return found != changed.end() && found->second->needsValue();
        });
    }
    const auto recapture = [&](ObjectRef value) {
        return captureSnapshot(root, value, mode, m_snapshots);
    };
    Patching patching{direction, recapture, m_path, misfits};
    patch->apply(now, patching);
    return now;
}

Delta::Values Delta::values(const Root& root, Direction direction,
                            std::vector<Result::Warning>* misfits) const
{
    if (!m_isFinished)
        return {copyOfSnapshot(m_before[0]), copyOfSnapshot(m_before[1])};
    return {valueIn(root, AccessMode::Stored, direction, misfits),
            valueIn(root, AccessMode::Field, direction, misfits), restAsItIs(root)};
}

std::vector<Result::Warning> Delta::unrestored(const Root& root, const Values& values,
                                               Direction direction) const
{
    std::vector<Result::Warning> messages = m_lost;
    if (values.stored.form == TreeForm::Keep && m_indicators.empty())
        return messages;
    const auto compare = [&] {
        const ResolvedPath resolved = walk(root, m_path, AccessMode::Stored);
        for (const Difference& difference :
             differences(root, values.stored, resolved, AccessMode::Stored))
            messages.push_back(notRestored(difference.path, difference.actual));
        // One that has moved on, as a counter does, says nothing.
        for (const Indicator& indicator : m_indicators) {
            const Value now = readScalar(root, resolved.value(), *indicator.property);
            const std::string& name = memberKey(*resolved.value().type(), *indicator.property);
            if (now == indicator.values[direction == Direction::Back ? 1 : 0])
                messages.push_back(
                    notRestored(pathText(withStep(m_path, PathStep::member(name))), {}));
        }
    };
    if (const Result result = tryRun(compare, [&] { return pathText(m_path); }); !result)
        messages.push_back(result.toWarning());
    return messages;
}

std::vector<const Property*> Delta::members() const
{
    std::vector<const Property*> all;
    for (const ValueTree& member : m_before[0].children)
        all.push_back(member.property);
    for (const auto& [property, patch] : membersOf(patch()))
        all.push_back(property);
    return all;
}

} // namespace inspeqt::detail
