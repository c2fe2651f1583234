#include "controls/popuphost.h"

#include "controls/cellview.h"
#include "controls/styling/stylesheets.h"
#include "controls/viewowner.h"

#include <QDialog>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QScreen>

namespace inspeqt::detail {

namespace {

/// Under the anchor, or above it where the screen ends.
void placeAt(QWidget& popup, const QRect& anchor, const QWidget& view)
{
    const QRect screen = view.screen()->availableGeometry();
    const QSize hint = popup.sizeHint().isValid() ? popup.sizeHint() : popup.size();
    QRect rect({}, hint.expandedTo({anchor.width(), 0}).boundedTo(popup.maximumSize()));
    rect.moveTopLeft(anchor.bottomLeft() + QPoint(0, 2));
    if (view.isRightToLeft())
        rect.moveRight(anchor.right());
    if (rect.bottom() > screen.bottom())
        rect.moveBottom(anchor.top() - 2);
    rect.moveRight(std::min(rect.right(), screen.right()));
    rect.moveTopLeft({std::max(rect.left(), screen.left()), std::max(rect.top(), screen.top())});
    popup.setGeometry(rect);
}

} // namespace

void keepActive(QWidget& owner)
{
    if (QGuiApplication::platformName() == u"offscreen")
        owner.activateWindow();
}

PopupHost::PopupHost(CellView& view)
    : m_view(view)
{
    m_watchdog.setInterval(100);
    connect(&m_watchdog, &QTimer::timeout, this, &PopupHost::dropIfGone);
}

void PopupHost::show(Row& row, const PropertyHandle& handle, QWidget* popup, const QRect& anchor)
{
    const RowRef wanted = &row;
    commit();
    m_popup = popup;
    m_row = wanted;
    m_handle = handle;
    m_targetCount = handle.targets().size();
    m_watchdog.start();
    popup->setAttribute(Qt::WA_WindowPropagation);

    if (auto* dialog = qobject_cast<QDialog*>(popup)) {
        dialog->setParent(&m_view.widget(), dialog->windowFlags());
        connect(dialog, &QDialog::accepted, this, &PopupHost::commit);
        connect(dialog, &QDialog::rejected, this, &PopupHost::cancel);
        dialog->open();
        return;
    }
    popup->setParent(&m_view.widget(), Qt::Popup);
    if (sheetColorsOf(*popup)) {
        applyLooks(*popup);
        popup->ensurePolished();
    }
    // The click that closes it must not open it again.
    popup->setAttribute(Qt::WA_NoMouseReplay);
    popup->installEventFilter(this);
    placeAt(*popup, anchor.translated(m_view.widget().viewport()->mapToGlobal(QPoint())),
            m_view.widget());
    popup->show();
    keepActive(m_view.widget());
    if (!popup->focusWidget())
        popup->setFocus(Qt::PopupFocusReason);
}

/// False if there was no popup.
bool PopupHost::release()
{
    m_watchdog.stop();
    QWidget* popup = std::exchange(m_popup, nullptr);
    if (!popup)
        return false;
    popup->removeEventFilter(this);
    popup->disconnect(this);
    popup->hide();
    popup->deleteLater();
    return true;
}

bool PopupHost::commit()
{
    if (!release())
        return true;
    Result committed = PropertyHandle(m_handle).commitPreview();
    return committed || m_view.attempt({m_row}, [&] { return committed; });
}

void PopupHost::cancel()
{
    if (release())
        PropertyHandle(m_handle).cancelPreview();
}

void PopupHost::dropIfGone()
{
    if (m_popup && (!m_row.get() || m_handle.targets().size() != m_targetCount)) {
        cancel();
        m_view.owner().requestRefresh();
    }
}

bool PopupHost::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::KeyPress
        && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        cancel();
        return true;
    }
    if (event->type() == QEvent::Hide)
        commit();
    return false;
}

} // namespace inspeqt::detail

// It is here because it may have to delete a widget, which the model cannot.
void inspeqt::EditorContext::showPopup(QWidget* popup) const
{
    if (detail::Row* row = d->row.get(); row && d->livingHost())
        d->host->showPopup(*row, d->handle, popup);
    else
        popup->deleteLater();
}
