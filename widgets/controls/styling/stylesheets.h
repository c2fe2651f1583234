#pragma once

// Under a host's style sheet, a panel takes its colours from the sheet and keeps its own geometry.
// Each real widget in it then gets a small sheet of its own, which outranks the host's.

#include "controls/styling/sheetcolors.h"

#include <functional>

namespace inspeqt::detail {

/// What a widget is to the panel.
enum class Look {
    Clear,     ///< It shows what is behind it, or paints itself.
    Ground,    ///< It has the rows' colour, and no frame.
    View,      ///< The same, and it holds the widgets of editors.
    Label,     ///< Plain text.
    Field,     ///< A line edit with no frame.
    BareField, ///< The same, over a box that is painted for it.
    TextBox,   ///< A text edit that paints its own box.
    Popup,     ///< The frame of a list.
    ScrollBar,
    Frameless, ///< It keeps the host's look, but for a frame that its size does not allow for.
};

/// Makes `owner` follow the style sheets above it for as long as `context` lives. `onChange` is
/// called once its colours have changed.
void followStyleSheets(QWidget& owner, QObject& context, std::function<void()> onChange);
/// The colours of the panel that `widget` is in; null unless that is under a style sheet.
const SheetColors* sheetColorsOf(const QWidget& widget);
/// Those colours, or else the widget's own palette.
QPalette paletteOf(const QWidget& widget);

/// Has no effect while there is no style sheet. `declarations` are added to those of the look.
void setLook(QWidget& widget, Look look, const QString& declarations = {});
/// Applies the looks of a widget and of all in it, after it was put into a panel.
void applyLooks(QWidget& root);

} // namespace inspeqt::detail
