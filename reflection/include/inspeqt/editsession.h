#pragma once

#include <inspeqt/edithandler.h>
#include <inspeqt/propertyhandle.h>
#include <inspeqt/undorecord.h>

#include <functional>

namespace inspeqt {

namespace detail {
struct SessionData;
} // namespace detail

/// A selection of objects, and the pipeline that edits them. Copies and handles share the session,
/// and keep it alive. Use it from one thread.
///     EditSession session({Target::borrow(a), Target::borrow(b)});
///     session.setUndoSink([&](const UndoRecord& record) { history.push_back(record); });
///     session.handle("position.x").setValue(2.5f);
class IQ_REFLECTION_EXPORT EditSession
{
public:
    /// The selection is fixed; make another session for another one.
    explicit EditSession(std::vector<Target> targets = {});

    /// The objects that are still alive. One that was given twice counts once.
    std::vector<Target> targets() const;
    /// The empty path is the objects themselves. A path that does not parse gives an invalid
    /// handle.
    PropertyHandle handle(std::string_view path) const;

    /// False at first.
    bool isReadOnly() const;
    /// Refuses every edit. Undo still works.
    void setReadOnly(bool readOnly);

    /// Gets one record for each commit, before the listener hears of it.
    void setUndoSink(std::function<void(const UndoRecord&)> sink);
    /// Hears of each edit, preview, undo and redo. It may edit again.
    void setChangeListener(std::function<void(const Change&)> listener);

    /// `handler` gets each edit before anything is written, and makes it, lets Inspeqt make it, or
    /// refuses it. Null ends this. A gesture that is under way is cancelled.
    void setEditHandler(EditHandler handler);
    /// Whether the handler has put off an answer on which processAnswers() has not acted yet.
    bool hasPendingEdits() const;
    /// Acts on the answers that EditRequest::answer() has given since the last call. It returns the
    /// first refusal, with any others as warnings. A panel does this by itself.
    Result processAnswers() const;
    /// `notifier` is called, on the thread that answers, when processAnswers() has work. It serves
    /// the requests that are made from now on, and may be called after the session is gone.
    void setAnswerNotifier(std::function<void()> notifier);

    /// Runs `edits`, and makes what it does through this session's handles one undo record. If it
    /// returns a failure or throws, all of that is taken back.
    Result transact(std::string_view label, const std::function<Result()>& edits) const;

private:
    friend struct detail::SessionData;
    std::shared_ptr<detail::SessionData> d;
};

} // namespace inspeqt
