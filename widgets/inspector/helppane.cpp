#include "inspector/helppane.h"

#include "controls/slimscrollbar.h"
#include "controls/styling/stylesheets.h"
#include "controls/theme.h"
#include "model/messages.h"
#include "model/rowtext.h"

#include <QEvent>
#include <QLabel>
#include <QPainter>
#include <QScrollArea>
#include <QScrollBar>
#include <QVBoxLayout>

namespace inspeqt::detail {

namespace {

constexpr int linesOfHelp = 6;

} // namespace

HelpPane::HelpPane(QWidget& parent)
    : QWidget(&parent)
    , m_area(new QScrollArea(this))
    , m_label(new QLabel)
{
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_label->setObjectName(QStringLiteral("helpText"));
    m_label->setTextFormat(Qt::RichText);
    m_label->setWordWrap(true);
    m_label->setMinimumWidth(1);
    m_label->setAlignment(Qt::AlignLeading | Qt::AlignTop);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_area->setFrameShape(QFrame::NoFrame);
    m_area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_area->setWidgetResizable(true);
    m_area->setWidget(m_label);
    setLook(*this, Look::Clear);
    setLook(*m_area, Look::Ground);
    setLook(*m_label, Look::Ground);
    makeSlim(*m_area->verticalScrollBar());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 1, 0, 0);
    layout->addWidget(m_area);
}

void HelpPane::setText(const QString& text)
{
    const QString shown =
        text.isEmpty() ? plainToolTip(Tr::tr("Select a property to read about it.")) : text;
    m_area->setAccessibleName(Tr::tr("Help"));
    m_label->setMargin(Theme(*this).padding);
    m_label->setEnabled(!text.isEmpty());
    if (shown != m_label->text())
        m_label->setText(shown);
}

QSize HelpPane::sizeHint() const
{
    const Theme theme(*this);
    return {theme.unit, linesOfHelp * theme.unit + 3 * theme.padding};
}

void HelpPane::changeEvent(QEvent* event)
{
    QWidget::changeEvent(event);
    if (event->type() == QEvent::FontChange || event->type() == QEvent::StyleChange)
        m_label->setMargin(Theme(*this).padding);
}

void HelpPane::paintEvent(QPaintEvent*)
{
    QPainter(this).fillRect(0, 0, width(), 1, Theme(*this).border);
}

} // namespace inspeqt::detail
