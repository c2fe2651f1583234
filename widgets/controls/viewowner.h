#pragma once

#include "edit/drafts/draftdata.h"
#include "model/inspectorcontext.h"

#include <QObject>
#include <QPointer>
#include <QUndoStack>

#include <atomic>

class QKeyEvent;

namespace inspeqt::detail {

class CellView;
class SearchField;

/// The base of InspectorPrivate and TableEditorPrivate. It owns the session, passes undo records to
/// the stack or the host, and announces each change, undo and redo.
class ViewOwner : public QObject
{
public:
    using UndoSink = std::function<void(const UndoRecord&)>;

    /// Records go to the host's sink if there is one, and else onto the stack.
    virtual UndoSink undoSink() const { return context.undoSink; }
    virtual QUndoStack* undoStack() { return m_hostStack ? m_hostStack.data() : &m_ownStack; }
    /// Does what the public refresh() does.
    virtual void refreshForHost() = 0;
    /// Gives up any drag, popup and typing.
    virtual void cancelInput() = 0;
    /// Tells the host of a change, and shows it.
    virtual void announce(const Change& change) = 0;
    /// Shows what went wrong in an undo or a redo.
    virtual void reportReplay(const std::string& path, const Result& result) = 0;

    /// From now on this hears of the record's undo and redo, whoever calls for them, even once the
    /// record's session is gone. The record also works after this is destroyed.
    void follow(const UndoRecord& record);
    /// Call it with each of the widget's change events.
    void followWidget(const QEvent& event);

    /// Has the widget refreshed once, soon, however often it is called. Any thread may call it.
    void requestRefresh();
    bool isRefreshPosted() const { return m_isRefreshPosted; }

    /// Handles undo, redo and find, where the host has no shortcut for them. False for other keys.
    bool runHostKey(const QKeyEvent& event);

    InspectorContext context;
    SearchField* searchField;

protected:
    explicit ViewOwner(QWidget& widget);

    /// Gives `context` a new session, and takes its records and changes for as long as this lives.
    void observe(std::vector<Target> targets);
    /// Whether some changes are yet to be announced, or a preview is being announced now.
    bool hasUnannouncedChanges() const { return m_unannounced > 0; }

    QUndoStack m_ownStack;
    QPointer<QUndoStack> m_hostStack;
    QMetaObject::Connection m_stackConnection;

private:
    virtual CellView& cellView() const = 0;
    virtual void fitToStyle() = 0;
    /// Lists the rows again, whose texts have changed.
    virtual void relist() = 0;

    void keep(const UndoRecord& record);
    void tell(const Change& change);
    bool followDraft(DraftEvent event);

    QWidget& m_widget;
    std::shared_ptr<const DraftWatcher> m_draftWatcher;
    std::size_t m_unannounced = 0;
    std::atomic<bool> m_isRefreshPosted = false;
};

} // namespace inspeqt::detail
