#include "edit/drafts/steptrace.h"

#include "edit/drafts/lineage.h"
#include "edit/drafts/trackedwrite.h"
#include "edit/write/keyedits.h"
#include "types/reach.h"

#include <algorithm>

namespace inspeqt::detail {

struct StepTrace::Data
{
    void begin(const Root& root, const Path& path, bool isUnannounced);
    void announce(const Root& root, const Plan& plan);
    void noteDuplicateEntry(const Root& root, const Path& map, const PathStep& entry);
    /// Ends the write, and returns what it has done to the ids.
    IdLog finish(const Root& root);
    void endApply(const Root& root);
    void endReplay(const Root& root, Direction direction);
    void end(const Root& root, bool isMade);
    bool canReplayExactly(Direction direction) const
    {
        return stateBefore
            && lineage->state == (direction == Direction::Back ? stateAfter : *stateBefore);
    }

    std::shared_ptr<Lineage> lineage;
    /// The step's value.
    IdPath place;
    /// What the step does to the ids when it goes forward, and in which round.
    IdLog log;
    std::size_t round = 0;
    /// The lineage's states on either side of the step. The first is none if other steps have come
    /// between two of its writes.
    std::optional<std::size_t> stateBefore;
    std::size_t stateAfter = 0;
    bool hasWritten = false;
    /// Whether setters, hooks or a function have had a part in it.
    bool hasRunCode = false;
    bool maySetPointers = false;

    // These are of the write that is under way.
    std::optional<TrackedWrite> write;
    std::size_t stateAtStart = 0;
    bool hasFailed = false;
    std::optional<Direction> replay;
    IdLog expected;
    std::optional<std::pair<Path, PathStep>> duplicateEntry;
};

void StepTrace::Data::begin(const Root& root, const Path& path, bool isUnannounced)
{
    stateAtStart = lineage->state;
    if (!hasWritten)
        place = lineage->ids.idsOf(path);
    hasFailed = !tryRun([&] {
        write.emplace(lineage->ids, root, path, TrackedWrite::Options{isUnannounced, false});
        if (!replay)
            place = write->place();
    });
}

void StepTrace::Data::announce(const Root& root, const Plan& plan)
{
    if (!plan.operation)
        return write->assign(root, plan.tree, log.reversed());
    const Type& type = *walk(root, plan.path, AccessMode::Stored).value().type();
    for (const Relocation& each : plan.operation->relocations(plan.path, Direction::Forward)) {
        if (each.kind != Relocation::Kind::Inserted) {
            write->relocate(each);
        } else if (plan.operation->isDuplicate && isKeyed(type)) {
            ChangeData::Event event;
            plan.operation->describe(event, Direction::Forward);
            duplicateEntry.emplace(plan.path, stepForKeyText(type, event.key));
        } else if (plan.operation->isDuplicate) {
            write->duplicate(each.index, newId());
        } else if (!isKeyed(type)) {
            std::vector<Id> added(each.count);
            std::ranges::generate(added, newId);
            write->insert(each.index, std::move(added));
        }
    }
}

/// The new entry stands after its original.
void StepTrace::Data::noteDuplicateEntry(const Root& root, const Path& map, const PathStep& entry)
{
    const ResolvedPath resolved = walk(root, map, AccessMode::Stored);
    const MapOps& ops = *shapeOf(*resolved.value().type()).map;
    const Value key = keyOfStep(resolved.value(), entry);
    if (!ops.find(resolved.value().address(), key.ref().address()))
        return;
    const std::size_t position = ops.positionOf(resolved.value().address(), key.ref().address());
    const Path original = withStep(map, {PathStep::Kind::Position, {}, position - 1});
    Identities& ids = lineage->ids.edit(place);
    const Id id = newId();
    ids.addDuplicate(id, ids.idOf(walk(root, original, AccessMode::Stored).path.back()));
    write->log().name(lineage->ids, place, entry, id);
}

IdLog StepTrace::Data::finish(const Root& root)
{
    const auto duplicate = std::exchange(duplicateEntry, std::nullopt);
    const auto follow = [&] {
        write->finish(root);
        if (duplicate)
            noteDuplicateEntry(root, duplicate->first, duplicate->second);
    };
    const bool isFollowed = !hasFailed && tryRun(follow);
    IdLog made = write ? std::move(write->log()) : IdLog();
    write.reset();
    if (!isFollowed)
        made.lose(lineage->ids, place);
    return made;
}

void StepTrace::Data::endApply(const Root& root)
{
    if (!std::exchange(hasWritten, true))
        stateBefore = lineage->state;
    else if (lineage->state != stateAfter)
        stateBefore.reset();
    hasRunCode = hasRunCode || !write || write->isWatching();
    IdLog made = finish(root);
    if (!made.isEmpty())
        lineage->touch();
    log.append(std::move(made));
    round = lineage->round;
    stateAfter = lineage->state;
}

void StepTrace::Data::endReplay(const Root& root, Direction direction)
{
    const bool isUndo = direction == Direction::Back;
    if (canReplayExactly(direction)) {
        (isUndo ? log.reversed() : log).replay(lineage->ids);
        lineage->state = isUndo ? stateBefore.value_or(0) : stateAfter;
        return;
    }
    const std::size_t state = lineage->state;
    IdLog made;
    if (hasRunCode || expected.isEmpty() || !expected.replayIfFitting(lineage->ids, made)) {
        made = finish(root);
        expected.replayNames(lineage->ids, made);
    }
    write.reset();
    expected = {};
    if (!made.isEmpty())
        lineage->touch();
    log = isUndo ? made.reversed() : std::move(made);
    round = lineage->round;
    stateBefore = isUndo ? lineage->state : state;
    stateAfter = isUndo ? state : lineage->state;
}

void StepTrace::Data::end(const Root& root, bool isMade)
{
    const std::optional<Direction> direction = std::exchange(replay, std::nullopt);
    if (isMade && direction) {
        endReplay(root, *direction);
    } else if (isMade) {
        endApply(root);
    } else {
        if (write)
            write->abandon();
        write.reset();
        duplicateEntry.reset();
    }
    if (maySetPointers)
        lineage->pointees.noteOutside(root);
}

StepTrace::Scope::~Scope()
{
    const bool isMade = std::uncaught_exceptions() == m_exceptions;
    if (m_data)
        tryRun([&] { m_data->end(m_root, isMade); });
}

void StepTrace::open(const Target& target, const Root& root, const Plan& plan)
{
    std::shared_ptr<Lineage> lineage = lineageOf(target);
    if (!lineage)
        return;
    d = std::make_shared<Data>();
    d->lineage = std::move(lineage);
    d->maySetPointers = plan.hasSideEffects || !plan.tree.type || !isFlat(*plan.tree.type);
    if (!plan.operation && !plan.tree.type)
        d->begin(root, plan.path, true);
}

StepTrace::Scope StepTrace::applying(const Root& root, const Plan& plan)
{
    // What a function did to its argument is written again, and that is no assignment by position.
    if (d && !d->write) {
        if (d->round != d->lineage->round)
            d->log = {};
        d->begin(root, plan.path, false);
        d->hasFailed = d->hasFailed || !tryRun([&] { d->announce(root, plan); });
    }
    return {d.get(), root};
}

void StepTrace::adopt(const Root& root)
{
    // A step that has been made meanwhile has seen what the function did.
    if (d)
        d->end(root, d->lineage->state == d->stateAtStart);
}

StepTrace::Scope StepTrace::replaying(const Root& root, const Plan& plan, Direction direction)
{
    if (!d || !d->hasWritten)
        return {nullptr, root};
    d->replay = direction;
    if (d->canReplayExactly(direction))
        return {d.get(), root};
    d->expected = {};
    if (d->round == d->lineage->round)
        d->expected = direction == Direction::Back ? d->log.reversed() : d->log;
    // Undo may find its element at another index.
    Path path = plan.path;
    if (!d->log.isEmpty())
        path.erase(std::ranges::find(path, PathStep::Kind::Index, &PathStep::kind), path.end());
    d->begin(root, path, true);
    if (d->write) {
        d->write->hints().edited = d->place;
        d->write->hints().expected = &d->expected;
    }
    return {d.get(), root};
}

} // namespace inspeqt::detail
