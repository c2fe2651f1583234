#include "undocommand.h"

#include "panel.h"
#include "view/propertyview.h"

#include <QScopedValueRollback>

namespace inspeqt::detail {

namespace {

bool replaying = false;
bool writing = false;

} // namespace

UndoCommand::UndoCommand(UndoRecord record, Panel* panel)
    : QUndoCommand(QString::fromStdString(record.label()))
    , m_record(std::move(record))
    , m_panel(panel)
{
}

bool UndoCommand::isReplaying()
{
    return replaying;
}

bool UndoCommand::isWriting()
{
    return writing;
}

void UndoCommand::undo()
{
    replay(&UndoRecord::undo);
}

void UndoCommand::redo()
{
    if (std::exchange(m_isPushed, true))
        replay(&UndoRecord::redo);
}

void UndoCommand::replay(Result (UndoRecord::*step)())
{
    const QScopedValueRollback replayGuard(replaying, true);
    if (m_panel)
        m_panel->view->cancelInput();
    Result result;
    {
        const QScopedValueRollback writeGuard(writing, true);
        result = (m_record.*step)();
    }
    setObsolete(m_record.isObsolete());

    const std::vector<Change> changes = result ? m_record.changes() : std::vector<Change>();
    for (const Change& change : changes) {
        if (m_panel)
            m_panel->announce(change);
    }
    if (m_panel)
        m_panel->reportReplay(changes.empty() ? std::string() : changes.front().path(), result);
}

} // namespace inspeqt::detail
