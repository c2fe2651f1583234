#include "controls/viewowner.h"

#include "controls/cellview.h"
#include "controls/searchfield.h"
#include "edit/handles/handledata.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace inspeqt::detail {

namespace {

/// True during an undo or a redo and its announcement. What the host edits then follows from that
/// undo step and must not be pushed: a stack would delete the running command.
bool replaying = false;
/// True while a followed record writes. Its changes are announced afterwards.
bool writing = false;

/// Puts a record, already applied, on a QUndoStack.
class UndoCommand : public QUndoCommand
{
public:
    explicit UndoCommand(UndoRecord record)
        : QUndoCommand(QString::fromStdString(record.label()))
        , m_record(std::move(record))
    {
    }

    void undo() override { replay(&UndoRecord::undo); }
    void redo() override
    {
        if (std::exchange(m_isPushed, true))
            replay(&UndoRecord::redo);
    }

private:
    void replay(Result (UndoRecord::*step)())
    {
        (m_record.*step)();
        setObsolete(m_record.isObsolete());
    }

    UndoRecord m_record;
    bool m_isPushed = false;
};

} // namespace

ViewOwner::ViewOwner(QWidget& widget)
    : searchField(new SearchField(&widget))
    , m_widget(widget)
{
    context.locale = widget.locale();
}

void ViewOwner::follow(const UndoRecord& record)
{
    wrapReplays(
        record, [self = QPointer(this)](const UndoRecord& it, FunctionRef<Result()> replay) {
            const QScopedValueRollback replayGuard(replaying, true);
            if (self)
                self->cancelInput();
            if (self)
                ++self->m_unannounced;
            Result result;
            {
                const QScopedValueRollback writeGuard(writing, true);
                result = replay();
            }
            const std::vector<Change> changes = result ? it.changes() : std::vector<Change>();
            if (self)
                self->m_unannounced =
                    std::max<std::size_t>(self->m_unannounced, 1) - 1 + changes.size();
            for (const Change& change : changes) {
                if (self)
                    self->tell(change);
            }
            if (self)
                self->reportReplay(changes.empty() ? std::string() : changes.front().path(),
                                   result);
            return result;
        });
}

void ViewOwner::observe(std::vector<Target> targets)
{
    m_draftWatcher = std::make_shared<DraftWatcher>(std::bind_front(&ViewOwner::followDraft, this));
    for (const Target& target : targets)
        watchDraft(target, m_draftWatcher);
    EditSession session(std::move(targets));
    session.setReadOnly(context.session.isReadOnly());
    // Handles keep a session alive, for longer than its selection and maybe than this object.
    const QPointer self(this);
    session.setUndoSink([self](const UndoRecord& record) {
        if (self && !writing)
            self->m_unannounced += record.changes().size();
        if (self && !replaying)
            self->keep(record);
    });
    session.setChangeListener([self](const Change& change) {
        if (self && !writing)
            self->tell(change);
    });
    context.session = session;
}

void ViewOwner::keep(const UndoRecord& record)
{
    follow(record);
    // A copy, because the sink may replace itself.
    if (const UndoSink sink = undoSink())
        sink(record);
    else
        undoStack()->push(new UndoCommand(record));
}

void ViewOwner::tell(const Change& change)
{
    const QPointer self(this);
    if (change.isPreview()) {
        ++m_unannounced;
        announce(change);
    }
    if (self && m_unannounced > 0)
        --m_unannounced;
    if (!change.isPreview())
        announce(change);
}

bool ViewOwner::followDraft(DraftEvent event)
{
    CellView& view = cellView();
    if (event == DraftEvent::Applying) {
        const QPointer self(this);
        const bool isCommitted = view.commitInput();
        if (self && !isCommitted)
            view.reopenInvalidText();
        return isCommitted;
    }
    if (event == DraftEvent::Reverting) {
        view.cancelInput();
        view.clearProblems({});
    } else {
        refreshForHost();
    }
    return true;
}

void ViewOwner::followWidget(const QEvent& event)
{
    const QEvent::Type type = event.type();
    if (type == QEvent::FontChange || type == QEvent::PaletteChange
        || type == QEvent::LanguageChange)
        fitToStyle();
    if (type == QEvent::LanguageChange || type == QEvent::LocaleChange) {
        context.locale = m_widget.locale();
        relist();
    }
}

void ViewOwner::requestRefresh()
{
    const auto refresh = [this] {
        m_isRefreshPosted = false;
        refreshForHost();
    };
    if (!m_isRefreshPosted.exchange(true))
        QMetaObject::invokeMethod(this, refresh, Qt::QueuedConnection);
}

bool ViewOwner::runHostKey(const QKeyEvent& event)
{
    const bool isUndo = event.matches(QKeySequence::Undo);
    if (event.matches(QKeySequence::Find) && searchField->isVisible()) {
        searchField->setFocus(Qt::ShortcutFocusReason);
        searchField->selectAll();
    } else if (!isUndo && !event.matches(QKeySequence::Redo)) {
        return false;
    } else if (undoSink()) {
        // It goes up from the widget, as any key does that nothing has used.
        const std::unique_ptr<QKeyEvent> passedOn(event.clone());
        passedOn->accept();
        QCoreApplication::sendEvent(&m_widget, passedOn.get());
    } else if (isUndo) {
        undoStack()->undo();
    } else {
        undoStack()->redo();
    }
    return true;
}

} // namespace inspeqt::detail
