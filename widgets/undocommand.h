#pragma once

#include <inspeqt/undorecord.h>

#include <QObject>
#include <QUndoCommand>

namespace inspeqt::detail {

/// A widget in which edits are made, and which follows their undo and redo.
class EditObserver : public QObject
{
public:
    /// Gives up any drag, popup and typing.
    virtual void cancelInput() = 0;
    /// Tells the host of a change, and shows it.
    virtual void announce(const Change& change) = 0;
    /// Shows what went wrong in an undo or a redo.
    virtual void reportReplay(const std::string& path, const Result& result) = 0;

    /// From now on the observer hears of the record's undo and redo, whoever calls for them, even
    /// once the record's session is gone. The record works without the observer too.
    void follow(const UndoRecord& record);
};

/// Puts a record, already applied, on a QUndoStack.
class UndoCommand : public QUndoCommand
{
public:
    /// The observer follows the record.
    UndoCommand(UndoRecord record, EditObserver* observer);

    /// True during an undo or a redo, and while the observer tells of it. What the host edits then
    /// follows from that step and must not be pushed: a stack would delete the running command.
    static bool isReplaying();
    /// True while a followed record writes. Its observer hears of the changes afterwards.
    static bool isWriting();

    void undo() override;
    void redo() override;

private:
    void replay(Result (UndoRecord::*step)());

    UndoRecord m_record;
    bool m_isPushed = false;
};

} // namespace inspeqt::detail
