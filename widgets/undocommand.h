#pragma once

#include <inspeqt/undorecord.h>

#include <QPointer>
#include <QUndoCommand>

namespace inspeqt::detail {

class Panel;

/// Puts a record, already applied, on a QUndoStack. It works without the panel too.
class UndoCommand : public QUndoCommand
{
public:
    UndoCommand(UndoRecord record, Panel* panel);

    /// True during an undo or a redo, and while the panel tells of it. What the host edits then
    /// follows from that step and must not be pushed: a stack would delete the running command.
    static bool isReplaying();
    /// True while a record writes. The command then tells the panel of the changes itself, since
    /// the record's session may be long gone.
    static bool isWriting();

    void undo() override;
    void redo() override;

private:
    void replay(Result (UndoRecord::*step)());

    UndoRecord m_record;
    QPointer<Panel> m_panel;
    bool m_isPushed = false;
};

} // namespace inspeqt::detail
