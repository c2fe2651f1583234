#include "undocommand.h"

#include "edit/handledata.h"

#include <QPointer>
#include <QScopedValueRollback>

namespace inspeqt::detail {

namespace {

/// True during an undo or a redo, and while the observer tells of it. What the host edits then
/// follows from that step and must not be pushed: a stack would delete the running command.
bool replaying = false;
/// True while a followed record writes. Its observer hears of the changes afterwards.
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

void EditObserver::observe(EditSession& session)
{
    // Handles keep a session alive, for longer than its selection and maybe than the observer.
    const QPointer self(this);
    session.setUndoSink([self](const UndoRecord& record) {
        if (self && !replaying)
            self->keep(record);
    });
    session.setChangeListener([self](const Change& change) {
        if (self && !writing)
            self->announce(change);
    });
}

void EditObserver::keep(const UndoRecord& record)
{
    // A copy, because the sink may replace itself.
    if (const UndoSink sink = undoSink()) {
        follow(record);
        sink(record);
    } else {
        undoStack()->push(new UndoCommand(record, this));
    }
}

UndoCommand::UndoCommand(UndoRecord record, EditObserver* observer)
    : QUndoCommand(QString::fromStdString(record.label()))
    , m_record(std::move(record))
{
    observer->follow(m_record);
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
