#include "undocommand.h"

#include "edit/handledata.h"

#include <QPointer>
#include <QScopedValueRollback>

namespace inspeqt::detail {

namespace {

bool replaying = false;
bool writing = false;

} // namespace

void EditObserver::follow(const UndoRecord& record)
{
    wrapReplays(
        record, [self = QPointer(this)](const UndoRecord& it, FunctionRef<Result()> replay) {
            const QScopedValueRollback replayGuard(replaying, true);
            if (self)
                self->cancelInput();
            Result result;
            {
                const QScopedValueRollback writeGuard(writing, true);
                result = replay();
            }
            const std::vector<Change> changes = result ? it.changes() : std::vector<Change>();
            for (const Change& change : changes) {
                if (self)
                    self->announce(change);
            }
            if (self)
                self->reportReplay(changes.empty() ? std::string() : changes.front().path(),
                                   result);
            return result;
        });
}

UndoCommand::UndoCommand(UndoRecord record, EditObserver* observer)
    : QUndoCommand(QString::fromStdString(record.label()))
    , m_record(std::move(record))
{
    observer->follow(m_record);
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
    (m_record.*step)();
    setObsolete(m_record.isObsolete());
}

} // namespace inspeqt::detail
