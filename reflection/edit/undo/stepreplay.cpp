// How an UndoStep is undone and redone.

#include "edit/undo/undostep.h"
#include "edit/undo/warnonce.h"
#include "edit/write/writepass.h"
#include "values/matching.h"

namespace inspeqt::detail {
namespace {

/// What has been written stays so, whatever a hook throws.
void runHooks(WritePass& pass, Result& warnings)
{
    if (const Result result = tryRun([&] { pass.runHooks(); }); !result)
        warnOnce(
            warnings,
            Result::Warning{result.path(), "its hook failed: " + result.cause(), result.kind()});
}

} // namespace

void UndoStep::checkReplayable(const Root& root, Direction direction,
                               std::set<std::string>& known) const
{
    const bool isUndo = direction == Direction::Back;
    const PathShape& shape = isUndo ? m_shapeAfter : m_shapeBefore;
    const Path path = firstSteps(m_plan.path, std::min(shape.depth(), m_plan.path.size()));
    shape.checkSameAs(PathShape(root, path), path);
    shape.checkElements(root, path, isUndo ? m_shapeBefore : m_shapeAfter, known);
    for (const RemovedPointer& pointer : m_removedPointers) {
        if (!pointer.pointee->isAlive())
            throw Failure(ResultKind::Conflict, pathText(pointer.slot),
                          "what it pointed at no longer exists");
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
        throw Failure(ResultKind::Conflict, pathText(m_plan.path), changedKeysCause);
    linksFor(opposite(direction)) = pass.endedLinks();
    m_removedPointers = pass.removedPointers();
    if (m_hasRunHooks)
        runHooks(pass, warnings);
}

void UndoStep::restore(const Root& root, const Delta& delta, const ValueTree& tree, AccessMode mode,
                       Direction direction, Result& warnings)
{
    if (tree.form == TreeForm::Keep)
        return;
    const bool isOwn = m_own && &delta == &*m_own && mode == AccessMode::Stored;
    const auto write = [&] {
        WritePass pass(root, walk(root, delta.path(), mode), mode, ValueWriter::Manner::Force,
                       &m_removedValues);
        pass.write(tree,
                   isOwn ? std::span<const Link>(linksFor(direction)) : std::span<const Link>());
        if (isOwn)
            std::ranges::copy(pass.endedLinks(), std::back_inserter(linksFor(opposite(direction))));
        std::ranges::move(pass.removedPointers(), std::back_inserter(m_removedPointers));
        warnOnce(warnings, pass.losses());
        if (m_hasRunHooks)
            runHooks(pass, warnings);
    };
    // Each of these writes may mend what an earlier one could not, so only reading back tells.
    tryRun(write);
    root.follow();
}

void UndoStep::replay(const Root& root, Direction direction, Result& warnings, OnMisfit onMisfit)
{
    const StepTrace::Scope traced = m_trace.replaying(root, m_plan, direction);
    // It is still open if its object was out of reach when the edit ended.
    close(root);
    // All that is to be written is worked out first, for a setter may change any of it.
    std::vector<Result::Warning> misfits;
    auto* const listed = onMisfit == OnMisfit::Warn ? &misfits : nullptr;
    std::vector<std::pair<const Delta*, Delta::Values>> deltas;
    deltas.reserve(m_owners.size() + 1);
    if (m_own)
        deltas.emplace_back(&*m_own, m_own->values(root, direction, listed));
    for (const Delta& owner : m_owners)
        deltas.emplace_back(&owner, owner.values(root, direction, listed));
    warnOnce(warnings, misfits);

    m_removedPointers.clear();
    linksFor(opposite(direction)).clear();
    const Bindings::Scope bindings(m_bindings, BindingLog::Pass::Replay, warnings);
    if (m_hasOperated)
        replayOperation(root, direction, warnings);
    const auto restoreChanged = [&] {
        // The step's own value comes first, and then its owners'.
        const std::size_t split = m_own ? 1 : 0;
        for (const auto group :
             {std::span(deltas).first(split), std::span(deltas).subspan(split)}) {
            for (const AccessMode mode : {AccessMode::Stored, AccessMode::Field}) {
                for (const auto& [delta, values] : group)
                    restore(root, *delta, values.in(mode), mode, direction, warnings);
            }
        }
    };
    // The setters that have just run may have changed what the edit itself left alone.
    const auto restoreRest = [&](const Delta& delta, ValueTree& rest) {
        bool isSame = true;
        const auto compare = [&] {
            isSame = matches(root, rest, walk(root, delta.path(), AccessMode::Stored).value(),
                             AccessMode::Stored);
        };
        if (rest.form == TreeForm::Keep || !tryRun(compare) || isSame)
            return false;
        restore(root, delta, rest, AccessMode::Stored, direction, warnings);
        warnOnce(warnings, delta.unrestored(root, {std::move(rest), {}}, direction));
        return true;
    };
    restoreChanged();
    bool wasDisturbed = false;
    for (auto& [delta, values] : deltas)
        wasDisturbed = restoreRest(*delta, values.rest) || wasDisturbed;
    // Where two properties show one state, as a position and a geometry do, the edited one decides.
    if (wasDisturbed)
        restoreChanged();
    for (const auto& [delta, values] : deltas)
        warnOnce(warnings, delta->unrestored(root, values, direction));
    m_lastDirection = direction;
}

} // namespace inspeqt::detail
