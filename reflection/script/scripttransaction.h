#pragma once

// The edits that a script or a button makes, and what it returns.

#include "edit/write/session.h"

#include <inspeqt/script.h>

namespace inspeqt::detail {

/// Edits one object within a session's transaction. It must be used inside the object's guard. Its
/// functions throw Failure.
class ScriptTransaction
{
public:
    /// Of a group it reaches only the part that `place` names, if it names one.
    ScriptTransaction(SessionData& session, Target target, Result& warnings, Path place = {});
    ScriptTransaction(const ScriptTransaction&) = delete;
    ScriptTransaction& operator=(const ScriptTransaction&) = delete;
    /// Hands its undo steps to the session, which then keeps them or takes them back.
    ~ScriptTransaction();

    SessionData& session() const { return m_session; }
    const Target& target() const { return m_target; }
    const Path& place() const { return m_place; }
    /// Valid until repin().
    const Root& root() const;
    /// Finds the object again after user code has run. False if it is gone.
    bool repin();
    ResolvedPath walk(const Path& path, AccessMode mode = AccessMode::Shown) const;

    /// A handle to this object alone.
    PropertyHandle handle(Path path) const;
    /// Throws a failure, and keeps warnings.
    void check(const Result& result) const;
    Result& warnings() const { return m_warnings; }
    void checkEditable(const ResolvedPath& resolved) const;

    /// Ends the undo steps that the handles have left open, so that no later change counts as
    /// theirs.
    void flush();
    /// Hands the session an undo step that has been applied, or is about to be.
    UndoStep& add(std::unique_ptr<UndoStep> undoStep);

private:
    SessionData& m_session;
    std::shared_ptr<SessionData> m_own = std::make_shared<SessionData>();
    Target m_target;
    Path m_place;
    std::optional<PinnedTarget> m_pin;
    Result& m_warnings;
};

/// The private data of RunResult.
struct RunData
{
    /// What one object gave.
    struct Answer
    {
        bool hasValue = false;
        Value value;
        std::string text;
    };

    /// Runs `work` for each of the handle's objects, as one transaction.
    static RunResult
    forEachObject(const PropertyHandle& handle, std::string_view label,
                  FunctionRef<std::optional<Answer>(ScriptTransaction&, const Path&)> work);
    /// Asks the edit handler of the handle's session about `run`, which may then be called later,
    /// with a handle that has no handler.
    static RunResult offer(const PropertyHandle& handle, EditArguments arguments, HandleCall call,
                           std::function<RunResult(const PropertyHandle&)> run);
    static RunResult make(const Result& result, std::vector<Answer> answers = {});

    std::vector<Answer> answers;
};

} // namespace inspeqt::detail
