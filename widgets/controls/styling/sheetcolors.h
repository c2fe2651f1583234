#pragma once

#include <QPalette>

class QWidget;

namespace inspeqt::detail {

/// The colours that the host's style sheets give a panel. Each text can be read on its ground.
struct SheetColors
{
    QPalette palette;
    QColor dimText;
    QColor disabledText;
    QColor error;
    QColor warning;
};

/// Whether the application, the widget or one of its parents has a style sheet.
bool hasStyleSheet(const QWidget& widget);
/// Qt tells nobody what a sheet says, but writes its colours into the palettes of the widgets that
/// it matches. So this reads those of `owner`, of its parents, and of short-lived children.
SheetColors readSheetColors(QWidget& owner);

} // namespace inspeqt::detail
