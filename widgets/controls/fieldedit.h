#pragma once

#include "numbers/numberfield.h"

#include <QLineEdit>

namespace inspeqt::detail {

bool isEnterKey(const QKeyEvent& event);
/// Shift is coarse and Ctrl is fine.
StepSize stepSizeFor(Qt::KeyboardModifiers modifiers);

/// The line edit that lies over a painted field while the user types. It only emits signals.
class FieldEdit : public QLineEdit
{
    Q_OBJECT

public:
    explicit FieldEdit(QWidget* parent);

    /// Shows the value, selected. It counts as touched once the text is another.
    void showValue(const QString& value);
    bool isTouched() const { return text() != m_value; }
    /// Whether the user has changed the text, even if back again.
    bool wasTypedIn() const { return m_wasTypedIn; }
    bool isComposing() const { return m_isComposing; }
    /// Ends an input method's composition, and keeps what was composed.
    void finishComposition();

Q_SIGNALS:
    void submitted();
    void cancelled();
    /// The focus went to another widget.
    void left();
    void tabbed(bool forwards);
    void stepped(int count, inspeqt::detail::StepSize size);
    void browsed();
    /// Undo or redo, with nothing in the text to apply it to.
    void passedOn(const QKeyEvent& event);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void inputMethodEvent(QInputMethodEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    bool isForDocument(const QKeyEvent& event) const;

    QString m_value;
    bool m_wasTypedIn = false;
    bool m_isComposing = false;
};

} // namespace inspeqt::detail
