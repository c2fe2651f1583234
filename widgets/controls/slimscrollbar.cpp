#include "controls/slimscrollbar.h"

#include "controls/styling/stylesheets.h"
#include "controls/theme.h"

#include <QCommonStyle>
#include <QPainter>
#include <QScrollBar>
#include <QStyleOptionSlider>

namespace inspeqt::detail {

namespace {

class SlimStyle final : public QCommonStyle
{
public:
    int pixelMetric(PixelMetric metric, const QStyleOption* option,
                    const QWidget* widget) const override
    {
        if (widget && metric == PM_ScrollBarExtent)
            return 2 * Theme(*widget).gap + 1;
        return QCommonStyle::pixelMetric(metric, option, widget);
    }

    QRect subControlRect(ComplexControl, const QStyleOptionComplex* option, SubControl subControl,
                         const QWidget* widget) const override
    {
        const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
        if (!bar || !widget)
            return {};
        if (bar->orientation == Qt::Vertical)
            return uprightRect(*bar, bar->rect.size(), subControl, *widget);
        const QRect upright = uprightRect(*bar, bar->rect.size().transposed(), subControl, *widget);
        return visualRect(bar->direction, bar->rect,
                          {upright.topLeft().transposed(), upright.size().transposed()});
    }

    /// As if the bar were vertical.
    static QRect uprightRect(const QStyleOptionSlider& bar, QSize size, SubControl subControl,
                             const QWidget& widget)
    {
        const QRect all({}, size);
        const double share = bar.pageStep / (1.0 + bar.maximum - bar.minimum + bar.pageStep);
        const int length = std::min(
            all.height(), std::max(qRound(share * all.height()), Theme(widget).lineHeight));
        const int top = sliderPositionFromValue(bar.minimum, bar.maximum, bar.sliderPosition,
                                                all.height() - length);
        switch (subControl) {
        case SC_ScrollBarGroove:
            return all;
        case SC_ScrollBarSlider:
            return {0, top, all.width(), length};
        case SC_ScrollBarSubPage:
            return {0, 0, all.width(), top};
        case SC_ScrollBarAddPage:
            return all.adjusted(0, top + length, 0, 0);
        default:
            return {};
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                            QPainter* painter, const QWidget* widget) const override
    {
        if (!widget)
            return;
        const Theme theme(*widget);
        const bool isInUse = option->state.testAnyFlags(State_MouseOver | State_Sunken);
        painter->fillRect(option->rect, theme.background);
        theme.drawBox(*painter,
                      subControlRect(control, option, SC_ScrollBarSlider, widget)
                          - QMargins(2, 2, 2, 2),
                      mixed(theme.background, theme.text, isInUse ? 0.5F : 0.28F), {});
    }
};

} // namespace

void makeSlim(QScrollBar& bar)
{
    auto* style = new SlimStyle;
    style->setParent(&bar);
    bar.setStyle(style);
    bar.setAttribute(Qt::WA_Hover);
    setLook(bar, Look::ScrollBar);
}

} // namespace inspeqt::detail
