#include "controls/searchfield.h"

#include "controls/fieldedit.h"
#include "controls/styling/stylesheets.h"
#include "controls/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyle>

namespace inspeqt::detail {

SearchField::SearchField(QWidget* parent)
    : QLineEdit(parent)
{
    setFrame(false);
    // The button and its icon are slow to make, and an empty field does not show them.
    connect(this, &QLineEdit::textChanged, this, [this] { setClearButtonEnabled(true); });
    setAttribute(Qt::WA_MacShowFocusRect, false);
    // The style would fill the corners of the rounded box.
    QPalette seeThrough;
    seeThrough.setColor(QPalette::Base, Qt::transparent);
    setPalette(seeThrough);
    setLook(*this, Look::BareField);
    fitMargins();
}

QSize SearchField::sizeHint() const
{
    const Theme theme(*this);
    return {8 * theme.unit, theme.lineHeight};
}

void SearchField::fitMargins()
{
    const Theme theme(*this);
    const int icon = theme.lineHeight - 2;
    setTextMargins(isRightToLeft() ? theme.gap : icon, 0, isRightToLeft() ? icon : theme.gap, 0);
}

void SearchField::changeEvent(QEvent* event)
{
    QLineEdit::changeEvent(event);
    if (event->type() == QEvent::FontChange || event->type() == QEvent::LayoutDirectionChange)
        fitMargins();
}

void SearchField::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape && !text().isEmpty())
        clear();
    else if (event->key() == Qt::Key_Down || isEnterKey(*event))
        Q_EMIT finished();
    else
        QLineEdit::keyPressEvent(event);
}

void SearchField::paintEvent(QPaintEvent* event)
{
    {
        const Theme theme(*parentWidget());
        QPainter painter(this);
        theme.drawBox(painter, rect(), theme.field, hasFocus() ? theme.accent : theme.border);
        const QRect icon(2, 0, theme.lineHeight, height());
        theme.draw(painter, Symbol::Magnifier, QStyle::visualRect(layoutDirection(), rect(), icon),
                   theme.dimText);
    }
    QLineEdit::paintEvent(event);
}

} // namespace inspeqt::detail
