#pragma once

// The strips above and below a view, which the panel and the table lay out alike.

#include <QBoxLayout>
#include <QLabel>

namespace inspeqt::detail {

QLabel* plainLabel(QWidget& parent);
void setTextColor(QLabel& label, const QColor& color);
/// Gives `owner` its layout: `firstLine`, then `bars`, then `view`, which gets the focus.
void layOutBars(QWidget& owner, QLayout* firstLine, const QWidgetList& bars, QWidget& view);
/// Fits the spacing of that layout to the font.
void fitBars(QWidget& owner, bool isAnyShown);

} // namespace inspeqt::detail
