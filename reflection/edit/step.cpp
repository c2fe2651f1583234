#include "edit/step.h"

#include "edit/group.h"
#include "edit/matching.h"
#include "edit/writepass.h"
#include "types/access.h"
#include "types/copy.h"
#include "types/failure.h"
#include "types/layout.h"
#include "types/reach.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

Direction opposite(Direction direction)
{
    return direction == Direction::Forward ? Direction::Back : Direction::Forward;
}

void warnOnce(Result& warnings, const std::string& message)
{
    const std::vector<std::string>& given = warnings.warnings();
    if (std::find(given.begin(), given.end(), message) == given.end())
        warnings.addWarning(message);
}

void warnOfOrphans(const WritePass& pass, Result& warnings)
{
    for (const Link& link : pass.orphans())
        warnings.addWarning(pathText(link.slot) + ": it is now null, because "
                            + pathText(link.target) + " is gone");
}

void readBack(const Root& root, const Delta& delta, Direction direction, Result& warnings)
{
    const ValueTree& tree = delta.tree(View::Stored, direction);
    if (tree.form == ValueTree::Form::Keep)
        return;
    const auto compare = [&] {
        for (const Difference& difference :
             differences(root, tree, walk(root, delta.path(), View::Stored), View::Stored)) {
            const std::string actual =
                difference.actual.empty() ? "" : "; it is " + difference.actual;
            warnOnce(
                warnings,
                Result::failure(difference.path, "it could not be restored" + actual).message());
        }
    };
    if (const Result result = guarded(compare, [&] { return pathText(delta.path()); }); !result)
        warnOnce(warnings, result.message());
}

/// The trees are those of a Delta, which has only the members that differ.
void addNews(std::vector<Step::News>& told, Path& path, const ValueTree& from, const ValueTree& to)
{
    using Form = ValueTree::Form;
    if (from.form == Form::Members && to.form == Form::Members) {
        for (const ValueTree& member : to.children) {
            const auto old =
                std::ranges::find(from.children, member.property, &ValueTree::property);
            if (old == from.children.end())
                continue;
            path.push_back(PathStep::member(memberKey(*to.type, *member.property)));
            addNews(told, path, *old, member);
            path.pop_back();
        }
    } else if (to.form != Form::Keep) {
        Step::News& news = told.emplace_back();
        news.event.path = news.event.homePath = pathText(path);
        if (from.form == Form::Scalar && to.form == Form::Scalar) {
            news.oldValue = from.value;
            news.newValue = to.value;
        }
    }
}

} // namespace

Step::Step(Target target, const Root& root, Plan plan, Writer::Manner manner)
    : m_target(std::move(target))
    , m_era(TargetData::of(m_target)->era)
    , m_plan(std::move(plan))
    , m_manner(manner)
    , m_shapeBefore(root, m_plan.path)
{
    Trail trail = walk(root, m_plan.path, View::Stored);
    m_bindings.watch(trail);
    while (m_partSteps < trail.path.size() && isGroup(*trail.levels[m_partSteps].value.type()))
        ++m_partSteps;
    if (!m_plan.operation) {
        m_isFlat = isFlat(*trail.value().type());
        // A part of a value that is taken whole cannot be put back alone.
        const auto whole = std::ranges::find_if(trail.levels, [](const Trail::Level& level) {
            return TypeData::of(*level.value.type()).identical != nullptr;
        });
        if (whole != trail.levels.end()) {
            trail.levels.erase(whole + 1, trail.levels.end());
            trail.path.resize(trail.levels.size() - 1);
        }
        m_own.emplace(root, trail, MemberBudget());
    }
    m_oldValue = shownValue(root);
}

bool Step::isGone() const
{
    const TargetData& data = *TargetData::of(m_target);
    return data.isGone() || data.era != m_era;
}

bool Step::onObject(FunctionRef<void(const Root&)> work) const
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

bool Step::hasItsParts(const Root& root) const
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
    return std::ranges::all_of(
        m_own->tree(View::Stored, Direction::Back).children, [&](const ValueTree& part) {
            return type->findProperty(part.property->name()) == part.property;
        });
}

std::vector<Delta> Step::watchOwners(const Root& root) const
{
    std::vector<Delta> watched;
    const Trail trail = walk(root, m_plan.path, View::Stored);
    for (std::size_t level = trail.levels.size() - 1; level > 0; --level) {
        const Property* property = trail.levels[level].property;
        if (!property || (!property->hasSetter() && !PropertyData::of(*property).hooks.changed))
            continue;
        const Trail owner = walk(root, std::span(m_plan.path).first(level - 1), View::Stored);
        watched.emplace_back(
            root, owner,
            MemberBudget{siblingBudget, property->hasSetter() ? property : nullptr, setterBudget});
    }
    return watched;
}

void Step::noteEffects(const Root& root, std::vector<Delta> watched)
{
    m_isApplied = true;
    m_shapeAfter = PathShape(root, m_plan.path);
    for (std::size_t i = 0; i < watched.size(); ++i) {
        watched[i].finish(root);
        if (i < m_owners.size())
            m_owners[i].extend(std::move(watched[i]));
        else
            m_owners.push_back(std::move(watched[i]));
    }
}

Value Step::shownValue(const Root& root) const
{
    Value value;
    const auto read = [&] {
        const Trail trail = walk(root, m_plan.path);
        if (lifecycle(*trail.value().type()).copyConstruct && !isReference(*trail.value().type()))
            value = Value::copyOf(trail.value());
    };
    if (!m_plan.operation)
        guarded(read);
    return value;
}

std::vector<Link>& Step::linksFor(Direction direction)
{
    return direction == Direction::Back ? m_linksForUndo : m_linksForRedo;
}

bool Step::apply(const Root& root, Result& warnings)
{
    if (m_isApplied)
        m_shapeAfter.checkStillHolds(root, m_plan.path);
    const Bindings::Scope bindings(m_bindings, BindingLog::Pass::Apply, warnings);
    // Siblings are compared round each write, because between previews they belong to the host.
    std::vector<Delta> watched = watchOwners(root);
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

bool Step::write(const Root& root, Result& warnings)
{
    Operation* operation = m_plan.operation.get();
    Trail trail = walk(root, m_plan.path, View::Stored);
    const Property* resetProperty = m_plan.tree.callsReset ? trail.levels.back().property : nullptr;
    if (resetProperty)
        trail = walk(root, std::span(m_plan.path).first(m_plan.path.size() - 1), View::Stored);
    WritePass pass(root, trail, View::Stored, m_manner, &m_attic);
    if (m_manner == Writer::Manner::Edit)
        pass.checkKeysStay();
    if (operation)
        pass.relinker().checkAllows(operation->relocations(m_plan.path, Direction::Forward));
    const auto note = [&] {
        m_hasOperated = operation && pass.hasRelocated();
        m_linksForUndo.insert(m_linksForUndo.begin(), pass.endedLinks().begin(),
                              pass.endedLinks().end());
    };
    bool changed = false;
    try {
        changed = pass.run([&](Writer& writer, ObjectRef value) {
            if (resetProperty) {
                PropertyData::of(*resetProperty).reset(ownerAddress(*resetProperty, value));
                if (PropertyData::of(*resetProperty).hooks.changed)
                    writer.log().changed.push_back({writer.path(), resetProperty, false});
                return true;
            }
            return operation ? operation->apply(writer, value, Direction::Forward)
                             : writer.write(value, m_plan.tree);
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
    warnOfOrphans(pass, warnings);
    if (ranHooksInside && !operation) {
        // What was given stands, even if the hook of another member has just overwritten it.
        WritePass again(root, walk(root, m_plan.path, View::Stored), View::Stored, m_manner,
                        &m_attic);
        again.run([&](Writer& writer, ObjectRef value) {
            return !matches(root, m_plan.tree, value, View::Stored)
                && writer.write(value, m_plan.tree);
        });
        again.runHooks();
    }
    return changed;
}

void Step::adopt(const Root& root)
{
    m_isAdopted = m_hasRunHooks = true;
    m_bindings.adopt();
    noteEffects(root, {});
}

void Step::takeBack(const Root& root, Result& warnings)
{
    for (const View view : {View::Stored, View::Field})
        restore(root, *m_own, view, Direction::Back, warnings);
}

ValueTree Step::retarget(ValueTree tree)
{
    return std::exchange(m_plan.tree, std::move(tree));
}

void Step::overwrite(void* field, const Value& value)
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

void Step::close(const Root& root)
{
    if (std::exchange(m_isClosed, true))
        return;
    m_plan.tree = {};
    try {
        if (m_isApplied)
            m_shapeAfter.checkStillHolds(root, m_plan.path);
    } catch (const Failure&) {
        m_own.reset();
        m_owners.clear();
        throw;
    }
    if (m_own)
        m_own->finish(root);
    std::erase_if(m_owners, [](const Delta& owner) { return owner.isEmpty(); });
    m_newValue = shownValue(root);
    // A setter may have ignored the longer or shorter container that it was given.
    if (m_hasOperated && m_plan.operation->changesSize() && m_shapeAfter == m_shapeBefore)
        m_hasOperated = false;
}

bool Step::changedAnything() const
{
    return m_hasOperated || (m_own && !m_own->isEmpty()) || !m_owners.empty()
        || m_bindings.hasChanged();
}

void Step::checkReplayable(const Root& root, Direction direction) const
{
    (direction == Direction::Back ? m_shapeAfter : m_shapeBefore)
        .checkStillHolds(root, m_plan.path);
}

void Step::replayOperation(const Root& root, Direction direction)
{
    WritePass pass(root, walk(root, m_plan.path, View::Stored), View::Stored, Writer::Manner::Force,
                   &m_attic);
    pass.relinker().checkAllows(m_plan.operation->relocations(m_plan.path, direction));
    const bool applied = pass.run(
        [&](Writer& writer, ObjectRef container) {
            return m_plan.operation->apply(writer, container, direction);
        },
        linksFor(direction));
    if (!applied && m_owners.empty())
        throw Failure(pathText(m_plan.path), "its keys have changed since the edit");
    linksFor(opposite(direction)) = pass.endedLinks();
    // The operation has happened, and stays so whatever a hook throws.
    if (m_hasRunHooks)
        guarded([&] { pass.runHooks(); });
}

void Step::restore(const Root& root, const Delta& delta, View view, Direction direction,
                   Result& warnings)
{
    const ValueTree& tree = delta.tree(view, direction);
    if (tree.form == ValueTree::Form::Keep)
        return;
    const bool isOwn = m_own && &delta == &*m_own && view == View::Stored;
    const auto write = [&] {
        WritePass pass(root, walk(root, delta.path(), view), view, Writer::Manner::Force, &m_attic);
        pass.run([&](Writer& writer, ObjectRef value) { return writer.write(value, tree); },
                 isOwn ? std::span<const Link>(linksFor(direction)) : std::span<const Link>());
        if (isOwn)
            linksFor(opposite(direction)) = pass.endedLinks();
        warnOfOrphans(pass, warnings);
        if (m_hasRunHooks)
            pass.runHooks();
    };
    // Each of these writes may mend what an earlier one could not, so only reading back tells.
    guarded(write);
    root.follow();
}

void Step::replay(const Root& root, Direction direction, Result& warnings)
{
    // It is still open if its object was out of reach when the edit ended.
    close(root);
    const Bindings::Scope bindings(m_bindings, BindingLog::Pass::Replay, warnings);
    if (m_hasOperated)
        replayOperation(root, direction);
    if (m_own) {
        restore(root, *m_own, View::Stored, direction, warnings);
        restore(root, *m_own, View::Field, direction, warnings);
    }
    for (const View view : {View::Stored, View::Field}) {
        for (const Delta& owner : m_owners)
            restore(root, owner, view, direction, warnings);
    }
    if (m_own)
        readBack(root, *m_own, direction, warnings);
    for (const Delta& owner : m_owners)
        readBack(root, owner, direction, warnings);
    m_lastDirection = direction;
}

bool Step::keepUndoable()
{
    if (m_isAdopted && m_own)
        m_own->forgetMembers("NonTransactional");
    return m_plan.isUndoable && changedAnything();
}

std::vector<Step::News> Step::news(Direction direction) const
{
    std::vector<News> told;
    if (m_isAdopted && m_own) {
        Path path = m_own->path();
        addNews(told, path, m_own->tree(View::Stored, opposite(direction)),
                m_own->tree(View::Stored, direction));
    }
    if (!told.empty())
        return told;
    const bool isForward = direction == Direction::Forward;
    News& whole = told.emplace_back(
        News{{}, isForward ? m_oldValue : m_newValue, isForward ? m_newValue : m_oldValue});
    whole.event.homePath = pathText(m_plan.path);
    whole.event.path = m_plan.givenPath.value_or(whole.event.homePath);
    if (m_plan.operation)
        m_plan.operation->describe(whole.event, direction);
    return told;
}

std::vector<Change> changesOf(std::span<Step* const> steps, Direction direction, bool isPreview)
{
    std::vector<ChangeData> groups;
    std::set<const void*> inLastGroup;
    const auto add = [&](const Target& target, Step::News& news) {
        ChangeData::Event& event = news.event;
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
        groups.back().oldValues.push_back(std::move(news.oldValue));
        groups.back().newValues.push_back(std::move(news.newValue));
    };
    for (const Step* step : steps) {
        for (Step::News& news : step->news(direction))
            add(step->target(), news);
    }
    std::vector<Change> changes;
    changes.reserve(groups.size());
    for (ChangeData& group : groups)
        changes.push_back(ChangeData::make(std::move(group)));
    return changes;
}

} // namespace inspeqt::detail
