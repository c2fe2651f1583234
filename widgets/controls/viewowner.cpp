#include "controls/viewowner.h"

#include "controls/cellview.h"
#include "controls/searchfield.h"
#include "edit/handles/handledata.h"
#include "edit/write/session.h"

#include <inspeqt/inspector.h>

#include <QCoreApplication>
#include <QKeyEvent>
#include <QScopedValueRollback>

#include <mutex>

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

/// Calls a function before each paint of the widgets that it filters.
class PaintWatch : public QObject
{
public:
    PaintWatch(std::function<void()> onPaint, QObject& parent)
        : QObject(&parent)
        , m_onPaint(std::move(onPaint))
    {
    }

    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() == QEvent::Paint)
            m_onPaint();
        return false;
    }

private:
    std::function<void()> m_onPaint;
};

} // namespace

/// Carries word of an answer from any thread to a view that may be gone.
struct ViewOwner::AnswerRelay
{
    void post()
    {
        const std::scoped_lock lock(mutex);
        if (ViewOwner* view = owner)
            QMetaObject::invokeMethod(
                view, [view] { view->takeLateAnswers(); }, Qt::QueuedConnection);
    }

    std::mutex mutex;
    ViewOwner* owner = nullptr;
};

ViewOwner::ViewOwner(QWidget& widget)
    : searchField(new SearchField(&widget))
    , m_widget(widget)
    , m_slot(std::make_shared<HandlerSlot>())
    , m_relay(std::make_shared<AnswerRelay>())
    , m_paintWatch(new PaintWatch([this] { m_rangesInView.reset(); }, *this))
    , m_watcher([this] {
        QMetaObject::invokeMethod(this, [this] { followOutsideChanges(); }, Qt::QueuedConnection);
    })
{
    context.locale = widget.locale();
    m_relay->owner = this;
    m_slot->viewId = m_watcher.id();
    m_slot->wake = [relay = m_relay] { relay->post(); };
    m_slot->keep = [self = QPointer(this)](const PropertyHandle& session) {
        if (self)
            self->keepWaiting(session);
        else
            abandonAnswers(session);
    };
    m_slot->follow = [self = QPointer(this)](const UndoRecord& record) {
        if (self)
            self->follow(record);
    };
}

ViewOwner::~ViewOwner()
{
    {
        const std::scoped_lock lock(m_relay->mutex);
        m_relay->owner = nullptr;
    }
    for (const PropertyHandle& session : m_waitingSessions)
        abandonAnswers(session);
    // A handle may outlive the view, and what the handler refers to.
    if (m_slot->handler) {
        m_slot->handler = std::make_shared<EditHandler>(
            [](const EditRequest&) { return EditAnswer::refuse("its panel no longer exists"); });
    }
}

void ViewOwner::setEditHandler(EditHandler handler)
{
    std::shared_ptr<EditHandler> shared;
    if (handler) {
        // What a listener edits in answer to an undo is a part of that, and makes no command.
        shared =
            std::make_shared<EditHandler>([ask = std::move(handler)](const EditRequest& request) {
                return replaying && request.phase() != EditPhase::Cancel ? EditAnswer::proceed()
                                                                         : ask(request);
            });
    }
    const QPointer partner = m_partner;
    useHandler(shared);
    if (partner)
        partner->useHandler(shared);
}

void ViewOwner::useHandler(const std::shared_ptr<EditHandler>& handler)
{
    const std::shared_ptr<HandlerSlot> slot = m_slot;
    const PropertyHandle root = context.session.handle({});
    if (slot->handler == handler)
        return;
    cancelInput();
    root.cancelPreview();
    slot->handler = handler;
}

void ViewOwner::setPartner(ViewOwner* partner)
{
    if (m_partner) {
        m_partner->m_watcher.ignore(0);
        m_partner->m_partner = nullptr;
    }
    m_partner = partner;
    m_watcher.ignore(partner ? partner->m_watcher.id() : 0);
    if (!partner)
        return;
    partner->m_partner = this;
    partner->m_watcher.ignore(m_watcher.id());
    if (const std::shared_ptr<EditHandler> own = m_slot->handler)
        partner->useHandler(own);
    else
        useHandler(std::shared_ptr(partner->m_slot->handler));
}

std::string ViewOwner::pathAt(const QModelIndex& index)
{
    return index.data(Inspector::PathRole).toString().toStdString();
}

void ViewOwner::showLateNotice(const Result& result)
{
    reportReplay(result.path(), result);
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
    HandleData::of(session.handle({})).session->slot = m_slot;
    m_rangesInView.reset();
    // The new selection is read afresh, so what has moved before now is not to be followed.
    m_watcher.take();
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
