#pragma once

// An undo step: one edit of one object, from its plan to its undo and redo.

#include "base/failure.h"
#include "edit/drafts/steptrace.h"
#include "edit/undo/bindings.h"
#include "edit/undo/delta.h"

#include <inspeqt/result.h>

namespace inspeqt::detail {

/// What an edit will do to one object: an operation on a container, or else an assignment.
struct Plan
{
    Path path;
    std::unique_ptr<Operation> operation;
    ValueTree tree;
    bool isUndoable = true;
    bool mayPreview = true;
    /// The path by which the edit came, where `path` is another way to the same value.
    std::optional<std::string> givenPath = {};
    /// Whether a function will change the value, rather than the tree.
    bool isCall = false;
    /// Whether a setter or a hook on the path may change other values.
    bool hasSideEffects = false;
};

/// One plan on one object, with all that it takes to undo and redo it. It records when it is made,
/// is applied once or, in a gesture, many times, and is then closed. Calls throw Failure.
class UndoStep
{
public:
    UndoStep(Target target, const Root& root, Plan plan,
             ValueWriter::Manner manner = ValueWriter::Manner::Edit);

    /// Returns whether anything was written.
    bool apply(const Root& root, Result& warnings);
    /// In place of apply(), where other code has changed the value since the constructor ran.
    void adopt(const Root& root);
    /// Before apply(): restores the value that the constructor saw, and keeps what that takes out
    /// for apply() to put back. It runs no hooks.
    void takeBack(const Root& root, Result& warnings);
    /// Gives an open assignment another value to apply, and returns the one that it had.
    ValueTree retarget(ValueTree tree);
    /// In place of retarget() and apply(), for a number that is its field and has no hooks.
    void overwrite(void* field, const Value& value);
    /// For an open step whose gesture lets the host run: before that, and after it.
    void pause(const Root& root);
    void resume(const Root& root);
    bool hasElementsOnPath() const { return m_shapeAfter.hasElements(); }
    /// Whether a setter or a hook has moved the edited element away from the path.
    bool isDisplaced() const { return m_displacingOwner.has_value(); }
    /// If the host has changed what the path means since apply(), it throws and forgets all.
    void close(const Root& root);

    /// Throws if the host has changed what the path means. `known` has the paths of the elements
    /// that the record's other steps have recognised.
    void checkReplayable(const Root& root, Direction direction, std::set<std::string>& known) const;
    /// What to do where the host has changed a container so that the step does not fit it.
    enum class OnMisfit { Throw, Warn };
    /// Whatever reads back differently afterwards is added to `warnings`.
    void replay(const Root& root, Direction direction, Result& warnings,
                OnMisfit onMisfit = OnMisfit::Warn);

    /// Runs `work` inside the target's guard. False if what the step writes to is gone or absent.
    bool onObject(FunctionRef<void(const Root&)> work) const;
    /// Whether it can never be replayed again.
    bool isGone() const;
    /// How it was last applied or replayed.
    Direction lastDirection() const { return m_lastDirection; }

    const Target& target() const { return m_target; }
    const Path& path() const { return m_plan.path; }
    const Value& oldValue() const { return m_oldValue; }
    bool isClosed() const { return m_isClosed; }
    /// Whether it is an assignment that changes neither what a path means nor any other value.
    bool isSelfContained() const { return m_isFlat && m_owners.empty(); }
    /// Only valid once it is closed.
    bool changedAnything() const;
    /// Drops from a closed step what undo should not take back. False if nothing is left.
    bool keepUndoable();

    /// One thing to tell listeners of; see Change::oldValue().
    struct Notification
    {
        ChangeData::Event event;
        Value oldValue;
        Value newValue;
    };
    /// Returns what to tell listeners of a replay in this direction. An adopted step tells of each
    /// member that differs.
    std::vector<Notification> notifications(Direction direction) const;

private:
    bool hasItsParts(const Root& root) const;
    bool write(const Root& root, Result& warnings);
    std::vector<Delta> watchOwners(const Root& root) const;
    void noteEffects(const Root& root, std::vector<Delta> watched);
    Value shownValue(const Root& root) const;
    PathShape shapeFor(const Root& root, Direction direction) const;
    void checkShape(const Root& root) const;
    void handOverToOwner();
    void replayOperation(const Root& root, Direction direction, Result& warnings);
    void restore(const Root& root, const Delta& delta, const ValueTree& tree, AccessMode mode,
                 Direction direction, Result& warnings);
    std::vector<Link>& linksFor(Direction direction);

    Target m_target;
    std::size_t m_generation;
    Direction m_lastDirection = Direction::Forward;
    /// How many of the path's first steps are to parts of groups.
    std::size_t m_partSteps = 0;
    Plan m_plan;
    ValueWriter::Manner m_manner;
    std::optional<Delta> m_own;
    /// The structs on the path whose setters or hooks may change other members.
    std::vector<Delta> m_owners;
    /// The outermost of them that has moved the edited element, which then replays the edit alone.
    std::optional<std::size_t> m_displacingOwner;
    /// What an operation put into its array, as it was before any setter saw it.
    Fingerprint m_inserted;
    /// Why it cannot go on, after the host has moved its element in the middle of a gesture.
    std::optional<Failure> m_interruption;
    PathShape m_shapeBefore;
    PathShape m_shapeAfter;
    RemovedValues m_removedValues;
    Bindings m_bindings;
    std::vector<Link> m_linksForUndo;
    std::vector<Link> m_linksForRedo;
    /// The outward pointers in what the last write removed, which the opposite write would bring
    /// back.
    std::vector<RemovedPointer> m_removedPointers;
    Value m_oldValue;
    Value m_newValue;
    StepTrace m_trace;
    bool m_isFlat = false;
    bool m_isApplied = false;
    bool m_isAdopted = false;
    bool m_isPaused = false;
    bool m_hasOperated = false;
    bool m_hasRunHooks = false;
    bool m_isClosed = false;
};

/// One Change for each distinct event among the steps.
std::vector<Change> changesOf(std::span<UndoStep* const> steps, Direction direction,
                              bool isPreview);

} // namespace inspeqt::detail
