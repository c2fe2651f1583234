#pragma once

#include <inspeqt/inspector.h>

#include <QPointer>

class QRubberBand;

/// A window that picks any other widget of the program and edits it while it runs. To spy on your
/// own program, add this class to it and show one.
class WidgetSpy : public QWidget
{
public:
    explicit WidgetSpy(QWidget* parent = nullptr);
    ~WidgetSpy() override;

    void select(const QWidgetList& widgets);
    QWidgetList selection() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void setPicking(bool isPicking);
    void highlight(QWidget* widget);
    void pick(QWidget& widget, Qt::KeyboardModifiers modifiers);
    void selectParent();

    inspeqt::Inspector* m_panel;
    QAction* m_pick = nullptr;
    /// A child of the window under the mouse, which may delete it.
    QPointer<QRubberBand> m_highlight;
};
