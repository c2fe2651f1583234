// Makes a request's edits past the handler, and tells of those that the host has made.

#include "edit/write/requestdata.h"

#include "edit/targets/changewatcher.h"
#include "edit/targets/concealer.h"
#include "edit/write/editrouter.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// None if the path leads nowhere now.
std::optional<EditData::Values> valuesNow(const Target& target, const std::string& text)
{
    std::optional<EditData::Values> values;
    tryRun([&] {
        const Path path = parsePath(text);
        withTarget(target, path,
                   [&](const Root& root) { values = presentValues(root, walk(root, path)); });
    });
    return values;
}

/// A Change has only the values that are strings or trivially copyable.
Value forChange(const Value& value)
{
    return value.isValid() && lifecycle(*value.type()).copyConstruct ? value : Value();
}

Result commitIn(const std::shared_ptr<SessionData>& session, const OfferedEdit& offered)
{
    HandleEdit edit = offered.edit;
    const PropertyHandle handle = HandleData::make({session, edit.path, {}, edit.only});
    if (edit.call)
        return edit.call->run(handle);
    edit.phase = EditPhase::Commit;
    edit.joinsGesture = false;
    Result result = session->write(std::move(edit));
    if (result && offered.afterwards)
        offered.afterwards(handle);
    return result;
}

} // namespace

void EditGroup::watch(const OfferedEdit& edit)
{
    for (const auto& place : edit.places) {
        const auto open = [&](const Root& root) {
            Plan plan{place.second, nullptr, {}};
            plan.isCall = true;
            watches.push_back(std::make_unique<UndoStep>(place.first, root, std::move(plan)));
        };
        // What cannot be read cannot be restored, by Inspeqt's own previews either.
        tryRun([&] { withTarget(place.first, place.second, open); });
    }
}

void EditGroup::closeWatches()
{
    std::erase_if(watches, [&](const std::unique_ptr<UndoStep>& step) {
        const auto close = [&](const Root& root) {
            step->adopt(root);
            step->close(root);
        };
        if (mayHostHaveWritten && !step->isClosed())
            tryRun([&] { step->onObject(close); });
        return !step->isClosed() || !step->changedAnything();
    });
}

void EditGroup::restoreWatched(Result& warnings)
{
    const Steps steps = std::exchange(watches, {});
    for (auto each = steps.rbegin(); each != steps.rend(); ++each) {
        UndoStep& step = **each;
        const auto restore = [&](const Root& root) {
            std::set<std::string> known;
            step.checkReplayable(root, Direction::Back, known);
            step.replay(root, Direction::Back, warnings);
        };
        if (const Result result = tryRun([&] { step.onObject(restore); }); !result)
            warnings.addWarning(result.toWarning());
    }
}

Result EditGroup::conceal(const Result& result) const
{
    if (edits.empty() || (result && result.warnings().empty()))
        return result;
    MessageContext context;
    for (const OfferedEdit& each : edits) {
        if (const auto& given = each.edit.secrets)
            context.given.insert(context.given.end(), given->begin(), given->end());
    }
    const auto reader = std::make_shared<SessionData>();
    reader->targets = targets;
    const HandleEdit& first = edits.front().edit;
    const PropertyHandle handle = edits.size() == 1
        ? HandleData::make({reader, first.path, {}, first.only})
        : HandleData::make(reader, {});
    return concealed(result, handle, std::move(context));
}

Result RequestData::apply()
{
    if (phase != EditPhase::Commit)
        return Result::failure("only a commit can be applied; answer a preview with proceed()");
    if (isApplied)
        return record ? record->redo() : Result();
    Result result = write(false);
    if (result && record && follow)
        follow(*record);
    // A listener that edits again must not do so inside the handler.
    if (!isBeingAsked)
        announce(result);
    return result;
}

Result RequestData::write(bool isReadOnly)
{
    const std::shared_ptr<SessionData> origin = session.lock();
    if (isBeingWritten
        || (origin && ((origin->isWriting && !origin->isAsking) || origin->transactionDepth > 0)))
        return busyFailure({});
    Result result;
    {
        bool unused = false;
        const ScopedValue own(isBeingWritten, true);
        const ScopedValue asking(origin ? origin->isAsking : unused, false);
        const ScopedValue writing(origin ? origin->isWriting : unused, true);
        if (origin)
            origin->router().setPreviewsAside();
        result = group->conceal(isSuperseded ? Result() : writeEdits(isReadOnly));
    }
    outcome = result;
    isApplied = static_cast<bool>(result);
    if (record) {
        RecordData& data = RecordData::of(*record);
        data.label = label;
        data.session = session;
        data.viewId = viewId;
    }
    return result;
}

Result RequestData::writeEdits(bool isReadOnly)
{
    if (isOvertaken)
        return Result::failure(ResultKind::Conflict, {}, "a later edit has changed it");
    if (group->hasHostOperation)
        return Result::failure("the program has made a part of this edit, so it must make it all");
    for (const OfferedEdit& each : group->edits) {
        if (Result intact = each.checkAnchors(); !intact)
            return intact;
    }
    // An assignment changes an element's fingerprint, but not which element it is.
    const bool onlyAssigns = std::ranges::all_of(
        edits, [](const PropertyEdit& edit) { return EditData::of(edit).isAssignment(); });
    std::vector<std::shared_ptr<RequestData>> others;
    if (onlyAssigns)
        others = intactPending(*this);

    Result warnings;
    group->restoreWatched(warnings);
    const auto own = std::make_shared<SessionData>();
    own->targets = group->targets;
    own->isReadOnly = isReadOnly;
    own->isBroadcast = false;
    own->sink = [this](const UndoRecord& made) { record = made; };
    own->listener = [this](const Change& change) { changes.push_back(change); };
    const auto commitAll = [&] {
        Result all;
        for (const OfferedEdit& each : group->edits) {
            Result one = commitIn(own, each);
            if (!one)
                return one;
            all.addWarnings(one);
        }
        return all;
    };
    Result result = group->edits.size() == 1 ? commitAll() : own->runTransaction(label, commitAll);
    // A function may have kept a handle.
    own->sink = {};
    own->listener = {};
    own->isReadOnly = true;
    result.addWarnings(warnings);
    if (!result)
        return result;

    supersedePending(*this);
    const bool onlyValues = std::ranges::all_of(changes, [](const Change& change) {
        const Value value = change.newValue();
        return value.isValid() && isScalar(*value.type());
    });
    for (std::size_t i = 0; onlyValues && i < others.size(); ++i) {
        for (OfferedEdit& each : others[i]->group->edits)
            each.takeAnchors();
    }
    return result;
}

void RequestData::announce(Result& warnings)
{
    const std::vector<Change> told = changes.empty() ? takenBack : changes;
    changes.clear();
    takenBack.clear();
    if (const std::shared_ptr<SessionData> origin = session.lock())
        origin->notify(told, warnings);
    else
        ChangeWatcher::broadcast(told, 0);
}

std::vector<Change> RequestData::changesByHost() const
{
    // After a container operation, the paths of the other edits may lead elsewhere.
    const bool readsBack = std::ranges::all_of(
        edits, [](const PropertyEdit& edit) { return EditData::of(edit).isAssignment(); });
    const bool isPreview = phase != EditPhase::Commit;
    std::vector<ChangeData> all;
    for (const PropertyEdit& edit : edits) {
        const EditData& data = EditData::of(edit);
        ChangeData change{data.event, isPreview, false, {}, {}, {}};
        for (std::size_t i = 0; i < data.targets.size(); ++i) {
            const EditData::Values& values = data.values[i];
            const auto now = readsBack ? valuesNow(data.targets[i], edit.path()) : std::nullopt;
            const bool isAsBefore = now && now->oldText == values.oldText;
            if (!data.targets[i].isAlive() || (isAsBefore && !(isPreview && group->wasAnnounced)))
                continue;
            const Value& before = phase == EditPhase::Cancel ? values.newValue : values.oldValue;
            change.targets.push_back(data.targets[i]);
            change.oldValues.push_back(data.isAssignment() ? forChange(before) : Value());
            change.newValues.push_back(
                data.isAssignment() ? forChange(now ? now->oldValue : values.newValue) : Value());
        }
        if (!change.targets.empty())
            all.push_back(std::move(change));
    }
    std::vector<Change> made;
    made.reserve(all.size());
    for (ChangeData& change : all) {
        change.isFollowedByMore = &change != &all.back();
        made.push_back(ChangeData::make(std::move(change)));
    }
    return made;
}

} // namespace inspeqt::detail
