#include "controls/bars.h"

#include "controls/theme.h"

namespace inspeqt::detail {

QLabel* plainLabel(QWidget& parent)
{
    auto* label = new QLabel(&parent);
    label->setTextFormat(Qt::PlainText);
    label->setMinimumWidth(1);
    return label;
}

void setTextColor(QLabel& label, const QColor& color)
{
    QPalette palette;
    palette.setColor(QPalette::WindowText, color);
    label.setPalette(palette);
}

void layOutBars(QWidget& owner, QLayout* firstLine, const QWidgetList& bars, QWidget& view)
{
    auto* top = new QVBoxLayout;
    top->addLayout(firstLine);
    for (QWidget* bar : bars)
        top->addWidget(bar);
    auto* all = new QVBoxLayout(&owner);
    all->setContentsMargins({});
    all->setSpacing(0);
    all->addLayout(top);
    all->addWidget(&view, 1);
    owner.setFocusProxy(&view);
}

void fitBars(QWidget& owner, bool isAnyShown)
{
    const Theme theme(owner);
    QLayout* top = owner.layout()->itemAt(0)->layout();
    top->setContentsMargins(QMargins() + (isAnyShown ? 2 * theme.gap : 0));
    top->setSpacing(theme.padding + 1);
}

} // namespace inspeqt::detail
