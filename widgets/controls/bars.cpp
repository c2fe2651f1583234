#include "controls/bars.h"

#include "controls/styling/stylesheets.h"
#include "controls/theme.h"

namespace inspeqt::detail {

QLabel* plainLabel(QWidget& parent)
{
    auto* label = new QLabel(&parent);
    label->setTextFormat(Qt::PlainText);
    label->setMinimumWidth(1);
    setLook(*label, Look::Label);
    return label;
}

void setTextColor(QLabel& label, const QColor& color)
{
    QPalette palette;
    palette.setColor(QPalette::WindowText, color);
    label.setPalette(palette);
    setLook(label, Look::Label, QStringLiteral("color: %1;").arg(color.name()));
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
    setLook(view, Look::View);
}

void fitBars(QWidget& owner, bool isAnyShown)
{
    const Theme theme(owner);
    QLayout* top = owner.layout()->itemAt(0)->layout();
    top->setContentsMargins(QMargins() + (isAnyShown ? 2 * theme.gap : 0));
    top->setSpacing(theme.padding + 1);
}

} // namespace inspeqt::detail
