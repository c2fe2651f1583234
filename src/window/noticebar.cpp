#include "window/noticebar.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace app {

NoticeBar::NoticeBar(const QString& name)
    : m_label(new QLabel)
{
    setObjectName(name);
    m_label->setTextFormat(Qt::PlainText);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_label->setWordWrap(true);
    // A long path must not widen the window.
    m_label->setMinimumWidth(1);
    m_buttons = new QHBoxLayout;
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 6, 8, 6);
    layout->addWidget(m_label, 1);
    layout->addLayout(m_buttons);
    hide();
}

void NoticeBar::post(const QString& text, const std::vector<Choice>& choices)
{
    m_label->setText(text);
    setAccessibleName(text);
    // One of the old buttons may be what has led here.
    while (const std::unique_ptr<QLayoutItem> item{m_buttons->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    for (const Choice& choice : choices) {
        auto* button = new QPushButton(choice.label);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this, [this, act = choice.act] {
            hide();
            if (act)
                act();
        });
        m_buttons->addWidget(button);
        button->show();
    }
    show();
}

QString NoticeBar::text() const
{
    return isHidden() ? QString() : m_label->text();
}

void NoticeBar::paintEvent(QPaintEvent*)
{
    QColor amber(0xE0, 0x9B, 0x1A);
    QPainter painter(this);
    painter.fillRect(0, 0, 3, height(), amber);
    amber.setAlphaF(0.18F);
    painter.fillRect(rect(), amber);
}

} // namespace app
