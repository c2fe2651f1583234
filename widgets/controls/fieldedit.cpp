#include "controls/fieldedit.h"

#include "controls/styling/stylesheets.h"

#include <QGuiApplication>
#include <QKeyEvent>

#include <climits>

namespace inspeqt::detail {

namespace {

bool isTabKey(const QKeyEvent& event)
{
    return (event.key() == Qt::Key_Tab || event.key() == Qt::Key_Backtab)
        && !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
}

} // namespace

bool isEnterKey(const QKeyEvent& event)
{
    return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
}

StepSize stepSizeFor(Qt::KeyboardModifiers modifiers)
{
    if (modifiers.testFlag(Qt::ShiftModifier))
        return StepSize::Coarse;
    return modifiers.testFlag(Qt::ControlModifier) ? StepSize::Fine : StepSize::Normal;
}

FieldEdit::FieldEdit(QWidget* parent)
    : QLineEdit(parent)
{
    setFrame(false);
    setLook(*this, Look::Field);
    setMaxLength(INT_MAX);
    setAttribute(Qt::WA_MacShowFocusRect, false);
    connect(this, &QLineEdit::textEdited, this, [this] { m_wasTypedIn = true; });
}

void FieldEdit::showValue(const QString& value)
{
    setText(value);
    m_value = text();
    selectAll();
}

void FieldEdit::finishComposition()
{
    if (m_isComposing)
        QGuiApplication::inputMethod()->commit();
}

bool FieldEdit::isForDocument(const QKeyEvent& event) const
{
    return (event.matches(QKeySequence::Undo) && !isUndoAvailable())
        || (event.matches(QKeySequence::Redo) && !isRedoAvailable() && !isTouched());
}

bool FieldEdit::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const auto& key = static_cast<const QKeyEvent&>(*event);
        if (isForDocument(key)) {
            event->ignore();
            return true;
        }
        if (isTabKey(key) || isEnterKey(key) || key.key() == Qt::Key_Escape
            || key.key() == Qt::Key_Up || key.key() == Qt::Key_Down) {
            event->accept();
            return true;
        }
    } else if (event->type() == QEvent::KeyPress) {
        if (const auto& key = static_cast<const QKeyEvent&>(*event); isTabKey(key)) {
            Q_EMIT tabbed(key.key() == Qt::Key_Tab && !key.modifiers().testFlag(Qt::ShiftModifier));
            return true;
        }
    }
    return QLineEdit::event(event);
}

void FieldEdit::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (m_isComposing && isEnterKey(*event))
        finishComposition();
    else if (isEnterKey(*event))
        Q_EMIT submitted();
    else if (key == Qt::Key_Escape && !m_isComposing)
        Q_EMIT cancelled();
    else if (key == Qt::Key_Up || key == Qt::Key_Down)
        Q_EMIT stepped(key == Qt::Key_Up ? 1 : -1, stepSizeFor(event->modifiers()));
    else if (key == Qt::Key_F4)
        Q_EMIT browsed();
    else if (isForDocument(*event))
        Q_EMIT passedOn(*event);
    else
        QLineEdit::keyPressEvent(event);
    // Nothing typed here may work the rows behind.
    event->accept();
}

void FieldEdit::inputMethodEvent(QInputMethodEvent* event)
{
    m_isComposing = !event->preeditString().isEmpty();
    QLineEdit::inputMethodEvent(event);
}

void FieldEdit::focusOutEvent(QFocusEvent* event)
{
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason)
        Q_EMIT left();
}

} // namespace inspeqt::detail
