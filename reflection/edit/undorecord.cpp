#include "edit/session.h"
#include "types/failure.h"

#include <algorithm>

namespace inspeqt {
namespace detail {
namespace {

/// Replays the steps in order, all or none of them. Returns those whose objects are alive.
std::vector<Step*> replayAll(const std::vector<Step*>& steps, Direction direction, Result& warnings)
{
    // An object's later steps can be checked only once its earlier ones have been replayed.
    std::set<const TargetData*> checked;
    for (const Step* step : steps) {
        const PinnedTarget pin(step->target());
        if (pin && checked.insert(TargetData::of(step->target())).second)
            step->checkReplayable(pin.root(), direction);
    }

    std::vector<Step*> done;
    for (Step* step : steps) {
        const PinnedTarget pin(step->target());
        try {
            if (!pin)
                continue;
            if (checked.erase(TargetData::of(step->target())) == 0)
                step->checkReplayable(pin.root(), direction);
            step->replay(pin.root(), direction, warnings);
            done.push_back(step);
        } catch (...) {
            if (!step->target().isAlive())
                continue;
            const Direction other =
                direction == Direction::Back ? Direction::Forward : Direction::Back;
            for (auto earlier = done.rbegin(); earlier != done.rend(); ++earlier) {
                if (const PinnedTarget earlierPin((*earlier)->target()); earlierPin)
                    guarded([&] { (*earlier)->replay(earlierPin.root(), other, warnings); });
            }
            throw;
        }
    }
    return done;
}

} // namespace

UndoRecord RecordData::make(std::shared_ptr<RecordData> data)
{
    UndoRecord record;
    record.d = std::move(data);
    return record;
}

Result RecordData::replay(Direction direction)
{
    const bool isUndo = direction == Direction::Back;
    const std::shared_ptr<SessionData> owner = session.lock();
    if (isReplaying || (owner && (owner->isWriting || owner->transactionDepth > 0)))
        return busyFailure({});
    if (last == direction)
        return Result::failure(isUndo ? "the edit is already undone" : "the edit is not undone");
    if (owner)
        owner->cancelGesture();

    std::vector<Step*> ordered;
    ordered.reserve(steps.size());
    for (const auto& step : steps)
        ordered.push_back(step.get());
    if (isUndo)
        std::reverse(ordered.begin(), ordered.end());

    Result warnings;
    const auto work = [&] {
        bool unused = false;
        const ScopedValue replaying(isReplaying, true);
        const ScopedValue writing(owner ? owner->isWriting : unused, true);
        ordered = replayAll(ordered, direction, warnings);
    };
    changes.clear();
    if (const Result result = guarded(work); !result) {
        isObsolete = true;
        return Result::failure(
            result.path(),
            result.cause() + (isUndo ? ", so it cannot be undone" : ", so it cannot be redone"));
    }
    last = direction;
    changes = changesOf(ordered, direction, false);
    if (owner)
        owner->notify(std::vector(changes), warnings);
    return warnings;
}

} // namespace detail

namespace {

/// `data` must be a copy, because a listener may drop the record.
Result replay(const UndoRecord& record, const std::shared_ptr<detail::RecordData>& data,
              detail::Direction direction)
{
    if (!record.isObsolete())
        return data->replay(direction);
    if (data)
        data->changes.clear();
    return Result::failure(data && !data->isObsolete ? "the object no longer exists"
                                                     : "the edit no longer applies");
}

} // namespace

std::string UndoRecord::label() const
{
    return d ? d->label : std::string();
}

std::vector<Change> UndoRecord::changes() const
{
    return d ? d->changes : std::vector<Change>();
}

bool UndoRecord::isObsolete() const
{
    return !d || d->isObsolete
        || std::none_of(d->steps.begin(), d->steps.end(),
                        [](const auto& step) { return step->target().isAlive(); });
}

Result UndoRecord::undo()
{
    return replay(*this, std::shared_ptr(d), detail::Direction::Back);
}

Result UndoRecord::redo()
{
    return replay(*this, std::shared_ptr(d), detail::Direction::Forward);
}

} // namespace inspeqt
