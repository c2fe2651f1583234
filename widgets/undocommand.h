#pragma once

#include <inspeqt/editsession.h>

#include <QObject>
#include <QUndoCommand>

#include <atomic>

namespace inspeqt::detail {

/// A widget in which edits are made, and which follows their undo and redo.
class EditObserver : public QObject
{
public:
    using UndoSink = std::function<void(const UndoRecord&)>;

    /// Records go to the host's sink if there is one, and else onto the stack.
    virtual UndoSink undoSink() const = 0;
    virtual QUndoStack* undoStack() = 0;
    /// Gives up any drag, popup and typing.
    virtual void cancelInput() = 0;
    /// Tells the host of a change, and shows it.
    virtual void announce(const Change& change) = 0;
    /// Shows what went wrong in an undo or a redo.
    virtual void reportReplay(const std::string& path, const Result& result) = 0;

    /// From now on the observer hears of the record's undo and redo, whoever calls for them, even
    /// once the record's session is gone. The record works without the observer too.
    void follow(const UndoRecord& record);
    /// Takes the session's records and changes, for as long as the observer lives.
    void observe(EditSession& session);

    /// Has the widget refreshed once, soon, however often it is called. Any thread may call it.
    template <class Widget>
    void postRefresh(Widget& widget)
    {
        if (m_isRefreshPosted.exchange(true))
            return;
        QMetaObject::invokeMethod(
            &widget,
            [this, &widget] {
                m_isRefreshPosted = false;
                widget.refresh();
            },
            Qt::QueuedConnection);
    }
    bool isRefreshPosted() const { return m_isRefreshPosted; }

private:
    void keep(const UndoRecord& record);

    std::atomic<bool> m_isRefreshPosted = false;
};

/// Puts a record, already applied, on a QUndoStack.
class UndoCommand : public QUndoCommand
{
public:
    /// The observer follows the record.
    UndoCommand(UndoRecord record, EditObserver* observer);

    void undo() override;
    void redo() override;

private:
    void replay(Result (UndoRecord::*step)());

    UndoRecord m_record;
    bool m_isPushed = false;
};

} // namespace inspeqt::detail
