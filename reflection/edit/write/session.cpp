#include "edit/write/session.h"

#include "base/failure.h"
#include "edit/handles/handledata.h"
#include "edit/targets/changewatcher.h"
#include "edit/targets/group.h"
#include "edit/write/requestdata.h"
#include "types/editbudget.h"
#include "types/reach.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// Runs `work` on the step's object, unless that is gone or absent.
Result onObject(const UndoStep& step, FunctionRef<void(const Root&)> work)
{
    return tryRun([&] { step.onObject(work); }, [&] { return pathText(step.path()); });
}

void closeStep(UndoStep& step, Result& warnings)
{
    if (step.isClosed())
        return;
    if (const Result result = onObject(step, [&](const Root& root) { step.close(root); });
        !result && step.target().isAlive())
        warnings.addWarning(
            {result.path(), result.cause() + ", so the edit cannot be taken back", result.kind()});
}

std::vector<UndoStep*> pointersTo(const Steps& steps)
{
    std::vector<UndoStep*> pointers;
    for (const auto& step : steps) {
        if (!step->isGone())
            pointers.push_back(step.get());
    }
    return pointers;
}

} // namespace

void addAsWarnings(Result& to, const Result& from)
{
    if (!from)
        to.addWarning(from.toWarning());
    to.addWarnings(from);
}

Result busyFailure(const std::string& path)
{
    return Result::failure(
        path, "an accessor or a hook cannot start an edit while another is being written");
}

std::string absenceCause(std::span<const Target> targets)
{
    if (targets.empty())
        return "there is no object";
    return absenceKind(targets) == ResultKind::ObjectGone ? "the object no longer exists"
                                                          : "the object is absent";
}

ResultKind absenceKind(std::span<const Target> targets)
{
    const auto isGone = [](const Target& target) {
        return TargetData::of(target) && TargetData::of(target)->isGone();
    };
    return !targets.empty() && std::ranges::all_of(targets, isGone) ? ResultKind::ObjectGone
                                                                    : ResultKind::Other;
}

void readTogether(const PropertyHandle& handle, FunctionRef<void()> work)
{
    // The work may drop the handle.
    const PropertyHandle kept = handle; // NOLINT(performance-unnecessary-copy-initialization)
    underCommonGuard(HandleData::of(kept).targets(), work);
}

std::span<const Target> SessionData::targetsOf(const HandleEdit& request) const
{
    return request.only ? std::span(*request.only) : std::span(targets);
}

std::vector<Target> livingAmong(std::span<const Target> targets)
{
    std::vector<Target> living;
    living.reserve(targets.size());
    std::ranges::copy_if(targets, std::back_inserter(living), &Target::isAlive);
    return living;
}

bool SessionData::isInGesture(const Path& path) const
{
    const std::string text = pathText(path);
    return std::ranges::any_of(m_gesturePaths,
                               [&](const Path& other) { return pathText(other) == text; });
}

UndoStep* SessionData::openStepFor(const Planned& planned, Result& warnings)
{
    OpenSteps& open = m_openSteps[TargetData::of(planned.target)];
    const auto [first, last] = open.byPath.equal_range(pathText(planned.plan.path));
    for (auto entry = first; !planned.plan.operation && entry != last; ++entry) {
        if (entry->second->path() == planned.plan.path && !entry->second->isDisplaced())
            return entry->second;
    }
    // Steps may stay open side by side only while none can change what another has recorded.
    if (planned.plan.operation || planned.plan.hasSideEffects || !isFlat(*planned.plan.tree.type)
        || !open.areSelfContained) {
        for (const auto& entry : std::exchange(open, {}).byPath)
            closeStep(*entry.second, warnings);
    }
    return nullptr;
}

std::vector<UndoStep*> SessionData::execute(std::vector<Planned>& planned, Result& warnings)
{
    const std::size_t firstNew = m_steps.size();
    std::vector<std::pair<UndoStep*, ValueTree>> reused;
    std::vector<UndoStep*> written;
    try {
        const EditBudget budget(EditBudget::Spender::Edit);
        for (Planned& each : planned) {
            const bool staysOpen = !each.plan.operation;
            checkNoGuardedPartPointsInto(each.target, each.plan.path);
            UndoStep* step = openStepFor(each, warnings);
            const auto write = [&](const Root& root) {
                if (step) {
                    reused.emplace_back(step, step->retarget(std::move(each.plan.tree)));
                } else {
                    m_steps.push_back(
                        std::make_unique<UndoStep>(each.target, root, std::move(each.plan)));
                    step = m_steps.back().get();
                    if (staysOpen) {
                        OpenSteps& open = m_openSteps[TargetData::of(each.target)];
                        open.byPath.emplace(pathText(step->path()), step);
                        open.areSelfContained = open.areSelfContained && step->isSelfContained();
                    }
                }
                if (step->apply(root, warnings))
                    written.push_back(step);
                if (!staysOpen)
                    step->close(root);
            };
            if (!withTarget(each.target, Path(each.plan.path), write))
                throw Failure(ResultKind::ObjectGone, "the object no longer exists");
        }
    } catch (...) {
        rollBack(firstNew, warnings);
        for (auto& entry : reused) {
            UndoStep* step = entry.first;
            step->retarget(std::move(entry.second));
            const auto reapply = [&](const Root& root) { step->apply(root, warnings); };
            addAsWarnings(warnings, onObject(*step, reapply));
        }
        throw;
    }
    return written;
}

void SessionData::forOpenElementSteps(void (UndoStep::*call)(const Root&))
{
    // If an object is out of reach, whatever comes next says so.
    for (const auto& step : m_steps) {
        if (!step->isClosed() && step->hasElementsOnPath())
            onObject(*step, [&](const Root& root) { ((*step).*call)(root); });
    }
}

void SessionData::closeSteps(Result& warnings)
{
    for (const auto& step : m_steps)
        closeStep(*step, warnings);
    m_openSteps.clear();
}

void SessionData::takeSteps(SessionData& other, Result& warnings)
{
    other.closeSteps(warnings);
    for (auto& step : std::exchange(other.m_steps, {}))
        addStep(std::move(step));
}

Steps SessionData::rollBack(std::size_t first, Result& warnings)
{
    Steps undone(std::make_move_iterator(m_steps.rbegin()),
                 std::make_move_iterator(m_steps.rend() - static_cast<std::ptrdiff_t>(first)));
    m_steps.resize(first);
    std::set<const UndoStep*> gone;
    for (const auto& step : undone) {
        gone.insert(step.get());
        closeStep(*step, warnings);
    }
    for (auto& [target, open] : m_openSteps)
        std::erase_if(open.byPath, [&](const auto& entry) { return gone.contains(entry.second); });
    for (const auto& step : undone) {
        const Result result = onObject(
            *step, [&](const Root& root) { step->replay(root, Direction::Back, warnings); });
        if (!result && step->target().isAlive())
            warnings.addWarning(result.toWarning());
    }
    return undone;
}

void SessionData::finish(Result& warnings)
{
    {
        const ScopedValue writing(isWriting, true);
        closeSteps(warnings);
    }
    auto record = std::make_shared<RecordData>();
    record->label = std::exchange(m_label, {});
    record->steps = std::exchange(m_steps, {});
    record->session = weak_from_this();
    record->viewId = slot ? slot->viewId : 0;
    m_gesturePaths.clear();
    std::erase_if(record->steps,
                  [](const auto& step) { return step->isGone() || !step->changedAnything(); });
    const std::vector<Change> changes =
        changesOf(pointersTo(record->steps), Direction::Forward, false);
    std::erase_if(record->steps, [](const auto& step) { return !step->keepUndoable(); });
    record->changes = changes;
    if (isBroadcast) {
        const ScopedValue writing(isWriting, true);
        followUnaskedChanges(changes);
    }

    if (!record->steps.empty())
        deliver(RecordData::make(record), warnings);
    notify(changes, warnings);
}

void SessionData::deliver(const UndoRecord& record, Result& warnings) const
{
    // The sink may replace itself.
    if (const auto take = sink) {
        if (const Result result = tryRun([&] { take(record); }); !result)
            warnings.addWarning({{}, "the undo sink failed: " + result.cause(), result.kind()});
    }
}

void SessionData::notify(const std::vector<Change>& changes, Result& warnings)
{
    const ScopedValue depth(m_notificationDepth, m_notificationDepth + 1);
    if (isBroadcast) {
        // It may call getters.
        const ScopedValue writing(isWriting, true);
        followLostKeys(changes);
        ChangeWatcher::broadcast(changes, slot ? slot->viewId : 0);
    }
    for (const Change& change : changes) {
        // The listener may replace itself.
        if (const auto listen = listener) {
            const Result result = tryRun([&] { listen(change); }, [&] { return change.path(); });
            if (!result)
                warnings.addWarning({{}, "a listener failed: " + result.message(), result.kind()});
        }
    }
}

Result SessionData::write(HandleEdit request, const std::function<void()>& onWritten)
{
    const std::shared_ptr<SessionData> self = shared_from_this();
    const auto path = [&] { return pathText(request.path); };
    if (isWriting)
        return busyFailure(path());
    // What a listener does in answer to a preview is a part of the gesture; any other edit ends it.
    const bool isCommit = request.phase == EditPhase::Commit;
    const bool isAside = isCommit && !m_gesturePaths.empty() && !isInGesture(request.path);
    const bool joins =
        transactionDepth > 0 || request.joinsGesture || (isAside && m_notificationDepth > 0);
    Result warnings;
    if (isAside && !joins)
        addAsWarnings(warnings, commitWrites());
    const bool ends = isCommit && !joins;

    std::vector<UndoStep*> written;
    const auto work = [&] {
        const ScopedValue writing(isWriting, true);
        if (transactionDepth == 0)
            forOpenElementSteps(&UndoStep::resume);
        // The gesture is about the element with which it began, which a setter has since moved.
        if (!joins && std::ranges::any_of(m_steps, &UndoStep::isDisplaced))
            rollBack(0, warnings);
        std::string label;
        std::vector<Planned> planned = plan(request, label, warnings);
        if (m_label.empty())
            m_label = std::move(label);
        if (!isCommit && !joins && !isInGesture(request.path))
            m_gesturePaths.push_back(request.path);
        const bool waits = !isCommit && !joins
            && (defersPreviews || std::ranges::any_of(planned, [](const Planned& each) {
                    return !each.plan.mayPreview;
                }));
        if (!joins)
            m_deferred = waits ? std::optional(request) : std::nullopt;
        const bool assigns = request.arguments.operation == EditOperation::Assign
            && std::ranges::none_of(planned, [](const Planned& each) {
                                 return each.plan.operation != nullptr;
                             });
        if (!waits)
            written = execute(planned, warnings);
        // A value that is confirmed as it is has no Change, and yet is newer than what is pending.
        if (ends && isBroadcast && assigns)
            supersedePending(targetsOf(request), request.path);
        // The new values are recorded before another thread can change them.
        if (ends)
            closeSteps(warnings);
        else if (transactionDepth == 0)
            forOpenElementSteps(&UndoStep::pause);
    };
    Result result = tryRun([&] { underCommonGuard(targetsOf(request), work); }, path);
    if (!result) {
        result.addWarnings(warnings);
        if (ends)
            result.addWarnings(cancelWrites());
        return result;
    }
    if (onWritten)
        onWritten();
    if (ends)
        finish(warnings);
    else if (transactionDepth == 0)
        notify(changesOf(written, Direction::Forward, true), warnings);
    return warnings;
}

Result SessionData::commitWrites()
{
    const std::shared_ptr<SessionData> self = shared_from_this();
    if (isWriting)
        return busyFailure({});
    Result warnings;
    if (transactionDepth > 0)
        return warnings;
    if (std::optional<HandleEdit> request = std::exchange(m_deferred, std::nullopt)) {
        request->phase = EditPhase::Commit;
        return write(std::move(*request));
    }
    finish(warnings);
    return warnings;
}

Result SessionData::cancelWrites()
{
    const std::shared_ptr<SessionData> self = shared_from_this();
    if (isWriting)
        return busyFailure({});
    Result warnings;
    if (transactionDepth > 0)
        return warnings;
    const std::vector<Change> changes = takeBackWrites(warnings);
    notify(changes, warnings);
    return warnings;
}

std::vector<Change> SessionData::takeBackWrites(Result& warnings)
{
    m_deferred.reset();
    m_gesturePaths.clear();
    std::string label = std::exchange(m_label, {});
    Steps undone;
    if (!m_steps.empty()) {
        const ScopedValue writing(isWriting, true);
        underCommonGuard(targets, [&] { undone = rollBack(0, warnings); });
    }
    std::erase_if(undone, [](const auto& step) { return !step->changedAnything(); });
    // What was out of reach, being absent or behind a guard that declined, is left to undo.
    for (auto step = undone.rbegin(); step != undone.rend(); ++step) {
        if (!(*step)->isClosed() && !(*step)->isGone())
            m_steps.push_back(std::move(*step));
    }
    std::erase(undone, nullptr);
    if (!m_steps.empty()) {
        m_label = std::move(label);
        finish(warnings);
    }
    return changesOf(pointersTo(undone), Direction::Back, true);
}

Result SessionData::runTransaction(std::string_view label, const std::function<Result()>& edits)
{
    const std::shared_ptr<SessionData> self = shared_from_this();
    if (isWriting)
        return busyFailure({});
    Result earlier;
    if (transactionDepth == 0) {
        addAsWarnings(earlier, commitWrites());
        m_label = label;
    }
    {
        const ScopedValue writing(isWriting, true);
        closeSteps(earlier);
    }
    Result result;
    const std::size_t first = m_steps.size();
    {
        const ScopedValue depth(transactionDepth, transactionDepth + 1);
        if (const Result thrown = tryRun([&] { result = edits(); }); !thrown)
            result = thrown;
    }
    result.addWarnings(earlier);
    if (!result) {
        const ScopedValue writing(isWriting, true);
        rollBack(first, result);
    }
    if (transactionDepth == 0)
        finish(result);
    return result;
}

} // namespace inspeqt::detail
