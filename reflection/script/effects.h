#pragma once

// Brings what a called function changes under undo.

#include "script/scripttransaction.h"

namespace inspeqt::detail {

/// Adds what one call of user code changes in objects to the transaction. Its functions throw
/// Failure.
class CallEffects
{
public:
    /// Keeps for undo whatever the call does to the transaction's object, and to the value at
    /// `path` where a pointer leads out of the object. A class's own code is held to no specifier.
    void record(ScriptTransaction& transaction, const Path& path = {});
    /// The same for the object of a member function. Returns what to call it on.
    ObjectRef lendObject(ScriptTransaction& transaction, const Path& path);
    /// Returns the value to pass as an out argument. What the call writes there is taken back and
    /// made again as an edit, so that clamps, read-only, validators and hooks hold.
    ObjectRef lendArgument(ScriptTransaction& transaction, const Path& path);
    /// The same for a value that the call has the address of, though it should only read it.
    void watch(ScriptTransaction& transaction, const Path& path);

    bool isRecording() const { return !m_recordings.empty(); }
    /// Makes the call. Whether that fails or not, the transaction can take back all that it did.
    void run(FunctionRef<void()> call);

private:
    /// A value whose changes are kept as they are; see record().
    struct Recording
    {
        ScriptTransaction* transaction;
        std::unique_ptr<UndoStep> undoStep;
        PathShape shape;
    };

    /// A value whose changes are made again as an edit; see watch().
    struct Watch
    {
        ScriptTransaction* transaction;
        std::unique_ptr<UndoStep> undoStep;
        ValueTree before;
        std::optional<ValueTree> after;
    };

    /// A value that cannot be written where it is, such as one behind a setter.
    struct Copy
    {
        ScriptTransaction* transaction;
        Path path;
        Value value;
        Value original;
        /// Whether `value` has the members that are not reflected too.
        bool isComplete = false;
    };

    void addRecording(ScriptTransaction& transaction, const Path& path);
    ObjectRef lendCopy(ScriptTransaction& transaction, const ResolvedPath& resolved);
    void collect();
    static void writeBack(const Copy& copy);
    static void applyAsEdit(Watch& watch);

    std::vector<Recording> m_recordings;
    std::vector<Watch> m_watches;
    std::list<Copy> m_copies;
};

} // namespace inspeqt::detail
