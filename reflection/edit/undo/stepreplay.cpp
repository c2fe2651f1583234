// How a UndoStep is undone and redone.

#include "edit/undo/undostep.h"
#include "edit/undo/warnonce.h"
#include "edit/write/writepass.h"
#include "values/matching.h"

namespace inspeqt::detail {
namespace {

Direction opposite(Direction direction)
{
    return direction == Direction::Forward ? Direction::Back : Direction::Forward;
}

/// What has been written stays so, whatever a hook throws.
void runHooks(WritePass& pass, Result& warnings)
{
    if (const Result result = guarded([&] { pass.runHooks(); }); !result)
        warnOnce(warnings,
                 Result::failure(result.path(), "its hook failed: " + result.cause()).message());
}

} // namespace

void UndoStep::checkReplayable(const Root& root, Direction direction,
                               std::set<std::string>& known) const
{
    const bool isUndo = direction == Direction::Back;
    const PathShape& shape = isUndo ? m_shapeAfter : m_shapeBefore;
    const Path path(m_plan.path.begin(),
                    m_plan.path.begin()
                        + static_cast<std::ptrdiff_t>(std::min(shape.depth(), m_plan.path.size())));
    shape.checkSameAs(PathShape(root, path), path);
    shape.checkElements(root, path, isUndo ? m_shapeBefore : m_shapeAfter, known);
    for (const RemovedPointer& pointer : m_removedPointers) {
        if (!pointer.pointee->isAlive())
            throw Failure(pathText(pointer.slot), "what it pointed at no longer exists");
    }
}

void UndoStep::replayOperation(const Root& root, Direction direction, Result& warnings)
{
    WritePass pass(root, walk(root, m_plan.path, AccessMode::Stored), AccessMode::Stored,
                   ValueWriter::Manner::Force, &m_removedValues);
    pass.fixup().checkAllows(m_plan.operation->relocations(m_plan.path, direction));
    const bool applied = pass.run(
        [&](ValueWriter& writer, ObjectRef container) {
            return m_plan.operation->apply(writer, container, direction);
        },
        linksFor(direction));
    if (!applied && m_owners.empty())
        throw Failure(pathText(m_plan.path), "its keys have changed since the edit");
    linksFor(opposite(direction)) = pass.endedLinks();
    m_removedPointers = pass.removedPointers();
    if (m_hasRunHooks)
        runHooks(pass, warnings);
}

void UndoStep::restore(const Root& root, const Delta& delta, const ValueTree& tree, AccessMode view,
                       Direction direction, Result& warnings)
{
    if (tree.form == ValueTree::Form::Keep)
        return;
    const bool isOwn = m_own && &delta == &*m_own && view == AccessMode::Stored;
    const auto write = [&] {
        WritePass pass(root, walk(root, delta.path(), view), view, ValueWriter::Manner::Force,
                       &m_removedValues);
        pass.run([&](ValueWriter& writer, ObjectRef value) { return writer.write(value, tree); },
                 isOwn ? std::span<const Link>(linksFor(direction)) : std::span<const Link>());
        if (isOwn)
            std::ranges::copy(pass.endedLinks(), std::back_inserter(linksFor(opposite(direction))));
        std::ranges::move(pass.removedPointers(), std::back_inserter(m_removedPointers));
        warnOnce(warnings, pass.losses());
        if (m_hasRunHooks)
            runHooks(pass, warnings);
    };
    // Each of these writes may mend what an earlier one could not, so only reading back tells.
    guarded(write);
    root.follow();
}

void UndoStep::replay(const Root& root, Direction direction, Result& warnings, OnMisfit onMisfit)
{
    const StepTrace::Scope traced = m_trace.replaying(root, m_plan, direction);
    // It is still open if its object was out of reach when the edit ended.
    close(root);
    // All that is to be written is worked out first, for a setter may change any of it.
    std::vector<std::string> misfits;
    std::vector<std::string>* const listed = onMisfit == OnMisfit::Warn ? &misfits : nullptr;
    Delta::Values own = m_own ? m_own->values(root, direction, listed) : Delta::Values();
    std::vector<Delta::Values> owners;
    owners.reserve(m_owners.size());
    for (const Delta& owner : m_owners)
        owners.push_back(owner.values(root, direction, listed));
    for (const std::string& misfit : misfits)
        warnOnce(warnings, misfit + ", so it could not be restored");

    m_removedPointers.clear();
    linksFor(opposite(direction)).clear();
    const Bindings::Scope bindings(m_bindings, BindingLog::Pass::Replay, warnings);
    if (m_hasOperated)
        replayOperation(root, direction, warnings);
    const auto restoreChanged = [&] {
        for (const AccessMode view : {AccessMode::Stored, AccessMode::Field}) {
            if (m_own)
                restore(root, *m_own, own.in(view), view, direction, warnings);
        }
        for (const AccessMode view : {AccessMode::Stored, AccessMode::Field}) {
            for (std::size_t i = 0; i < owners.size(); ++i)
                restore(root, m_owners[i], owners[i].in(view), view, direction, warnings);
        }
    };
    // The setters that have just run may have changed what the edit itself left alone.
    const auto restoreRest = [&](const Delta& delta, ValueTree& rest) {
        bool isSame = true;
        const auto compare = [&] {
            isSame = matches(root, rest, walk(root, delta.path(), AccessMode::Stored).value(),
                             AccessMode::Stored);
        };
        if (rest.form == ValueTree::Form::Keep || !guarded(compare) || isSame)
            return false;
        restore(root, delta, rest, AccessMode::Stored, direction, warnings);
        warnOnce(warnings, delta.shortfalls(root, {std::move(rest), {}}, direction));
        return true;
    };
    restoreChanged();
    bool wasDisturbed = m_own && restoreRest(*m_own, own.rest);
    for (std::size_t i = 0; i < owners.size(); ++i)
        wasDisturbed = restoreRest(m_owners[i], owners[i].rest) || wasDisturbed;
    // Where two properties show one state, as a position and a geometry do, the edited one decides.
    if (wasDisturbed)
        restoreChanged();
    if (m_own)
        warnOnce(warnings, m_own->shortfalls(root, own, direction));
    for (std::size_t i = 0; i < owners.size(); ++i)
        warnOnce(warnings, m_owners[i].shortfalls(root, owners[i], direction));
    m_lastDirection = direction;
}

} // namespace inspeqt::detail
