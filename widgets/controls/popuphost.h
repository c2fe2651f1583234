#pragma once

#include "model/row.h"

#include <QPointer>
#include <QTimer>
#include <QWidget>

namespace inspeqt::detail {

class CellView;

/// Call it after showing a popup or a menu. Qt's platform without a screen, alone of all, activates
/// those and never goes back, after which no editor could take the focus.
void keepActive(QWidget& owner);

/// Shows one popup at a time, and ends the gesture that it leaves open.
class PopupHost : public QObject
{
public:
    explicit PopupHost(CellView& view);

    /// `anchor` is in the viewport.
    void show(Row& row, const PropertyHandle& handle, QWidget* popup, const QRect& anchor);
    /// Each closes the popup, if there is one. False if what it previewed was refused.
    bool commit();
    void cancel();
    /// Cancels if the popup's row or one of its objects has gone.
    void dropIfGone();
    const Row* row() const { return m_popup ? m_row.get() : nullptr; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool release();

    CellView& m_view;
    QPointer<QWidget> m_popup;
    RowRef m_row;
    PropertyHandle m_handle;
    std::size_t m_targetCount = 0;
    /// Calls dropIfGone(), since nothing signals the death of a plain struct.
    QTimer m_watchdog;
};

} // namespace inspeqt::detail
