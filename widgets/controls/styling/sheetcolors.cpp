#include "controls/styling/sheetcolors.h"

#include "controls/theme.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>

#include <cmath>

namespace inspeqt::detail {

namespace {

// Ratios of contrast, as WCAG defines them.
constexpr double markContrast = 2;
constexpr double leastContrast = 3;
constexpr double faintContrast = 4;
constexpr double goodContrast = 4.5;

double luminanceOf(const QColor& color)
{
    const auto linear = [](double channel) {
        return channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF())
        + 0.0722 * linear(color.blueF());
}

double contrastOf(const QColor& one, const QColor& other)
{
    const double ratio = (luminanceOf(one) + 0.05) / (luminanceOf(other) + 0.05);
    return std::max(ratio, 1 / ratio);
}

bool isLegible(const QColor& text, const QColor& ground)
{
    return text.isValid() && ground.isValid() && contrastOf(text, ground) >= leastContrast;
}

/// White or black, whichever stands out more.
QColor inkFor(const QColor& ground)
{
    return contrastOf(Qt::white, ground) > contrastOf(Qt::black, ground) ? Qt::white : Qt::black;
}

/// Moves `color` away from `ground` as far as it takes to reach that contrast.
QColor strengthened(const QColor& color, const QColor& ground, double contrast = goodContrast)
{
    QColor result = color;
    for (int step = 1; step <= 10 && contrastOf(result, ground) < contrast; ++step)
        result = mixed(color, inkFor(ground), static_cast<float>(step) / 10);
    return result;
}

/// `color` laid over `ground`, which an invalid one leaves as it is.
QColor laidOver(const QColor& ground, const QColor& color)
{
    return color.isValid() ? mixed(ground, color, color.alphaF()) : ground;
}

QColor firstLegible(std::initializer_list<QColor> wanted, const QColor& ground)
{
    for (const QColor& color : wanted) {
        if (const QColor shown = laidOver(ground, color); isLegible(shown, ground))
            return shown;
    }
    return inkFor(ground);
}

/// Invalid unless the role was set for this very widget, to something that shows. A gradient counts
/// as the mean of its ends.
QColor givenColor(const QPalette& palette, QPalette::ColorRole role)
{
    if (!palette.isBrushSet(QPalette::Active, role))
        return {};
    const QBrush& brush = palette.brush(QPalette::Active, role);
    if (const QGradient* gradient = brush.gradient()) {
        const QGradientStops stops = gradient->stops();
        return mixed(stops.front().second, stops.back().second, 0.5F);
    }
    return brush.style() == Qt::NoBrush || brush.color().alpha() == 0 ? QColor() : brush.color();
}

/// The colour that the widget is given, or else the nearest of its parents.
QColor nearestColor(const QWidget* widget, QPalette::ColorRole role)
{
    for (; widget; widget = widget->parentWidget()) {
        if (const QColor color = givenColor(widget->palette(), role); color.isValid())
            return color;
    }
    return {};
}

QColor groundOf(const QWidget* widget, const QColor& plain)
{
    return widget ? laidOver(groundOf(widget->parentWidget(), plain),
                             givenColor(widget->palette(), QPalette::Window))
                  : plain;
}

/// The palette that a child of this class and name would get.
template <class Widget>
QPalette paletteOfChild(QWidget& owner, const QString& name = {})
{
    Widget child(&owner);
    child.setObjectName(name);
    child.ensurePolished();
    return child.palette();
}

/// Chooses the ground and the text of the rows.
std::pair<QColor, QColor> rowColors(QWidget& owner, const QPalette& label, const QPalette& edit)
{
    const QPalette plain = QApplication::palette(&owner);
    const QColor own = givenColor(owner.palette(), QPalette::WindowText);
    const QColor ofLabels = givenColor(label, QPalette::WindowText);
    const QColor wanted = own.isValid() ? own : ofLabels;
    QColor ground = groundOf(&owner, plain.color(QPalette::Active, QPalette::Window));
    if (wanted.isValid() && !isLegible(wanted, ground)
        && !nearestColor(&owner, QPalette::Window).isValid()) {
        // The text is meant for a ground that the sheet gives to other classes.
        for (const QColor& other :
             {givenColor(paletteOfChild<QMainWindow>(owner), QPalette::Window),
              givenColor(label, QPalette::Window), givenColor(edit, QPalette::Base)}) {
            if (isLegible(wanted, laidOver(ground, other))) {
                ground = laidOver(ground, other);
                break;
            }
        }
    }
    return {ground,
            firstLegible({own, ofLabels, nearestColor(&owner, QPalette::WindowText),
                          plain.color(QPalette::Active, QPalette::WindowText)},
                         ground)};
}

/// The colour of a role that line edits have: theirs, a parent's, or the application's.
QColor editColor(const QWidget& owner, const QPalette& edit, QPalette::ColorRole role)
{
    for (const QColor& color :
         {givenColor(owner.palette(), role), givenColor(edit, role), nearestColor(&owner, role)}) {
        if (color.isValid())
            return color;
    }
    return edit.color(QPalette::Active, role);
}

QPalette sheetPalette(QWidget& owner, const QPalette& label)
{
    const QPalette edit = paletteOfChild<QLineEdit>(owner);
    const auto [ground, text] = rowColors(owner, label, edit);
    // Both texts are drawn on both grounds, so a light field cannot stay in a dark panel.
    QColor field = laidOver(ground, givenColor(edit, QPalette::Base));
    if (!edit.isBrushSet(QPalette::Active, QPalette::Base))
        field = laidOver(ground, editColor(owner, edit, QPalette::Base));
    if (!isLegible(text, field))
        field = mixed(ground, inkFor(text), 0.3F);
    QColor fieldText = firstLegible({edit.color(QPalette::Active, QPalette::Text), text}, field);
    if (!isLegible(fieldText, ground))
        fieldText = text;
    // It also draws thin marks, such as those of the focus and of a pending edit.
    const QColor accent = strengthened(
        laidOver(ground, editColor(owner, edit, QPalette::Highlight)), ground, markContrast);

    QPalette palette(ground, ground);
    const auto setInk = [&palette](QPalette::ColorRole role, const QColor& ink, const QColor& on) {
        palette.setColor(role, ink);
        palette.setColor(QPalette::Disabled, role, mixed(on, ink, 0.55F));
    };
    palette.setColor(QPalette::Base, field);
    setInk(QPalette::WindowText, text, ground);
    setInk(QPalette::ButtonText, text, ground);
    setInk(QPalette::Text, fieldText, field);
    setInk(QPalette::PlaceholderText, mixed(field, fieldText, 0.5F), field);
    setInk(QPalette::Highlight, accent, ground);
    palette.setColor(
        QPalette::HighlightedText,
        firstLegible({editColor(owner, edit, QPalette::HighlightedText), text}, accent));
    return palette;
}

} // namespace

bool hasStyleSheet(const QWidget& widget)
{
    for (const QWidget* each = &widget; each; each = each->parentWidget()) {
        if (!each->styleSheet().isEmpty())
            return true;
    }
    return !qApp->styleSheet().isEmpty();
}

SheetColors readSheetColors(QWidget& owner)
{
    const QPalette label = paletteOfChild<QLabel>(owner);
    const QPalette palette = sheetPalette(owner, label);
    const QColor ground = palette.color(QPalette::Active, QPalette::Window);
    const QColor text = palette.color(QPalette::Active, QPalette::WindowText);
    const auto severityColor = [&](const QString& name, Diagnostic::Severity severity) {
        const QColor named = givenColor(paletteOfChild<QLabel>(owner, name), QPalette::WindowText);
        const bool isChosen = named.isValid() && named != givenColor(label, QPalette::WindowText);
        const QColor usual = usualColorOf(severity, ground.lightness() < text.lightness());
        return strengthened(isChosen ? laidOver(ground, named) : usual, ground);
    };
    return {palette, strengthened(mixed(ground, text, 0.66F), ground),
            strengthened(mixed(ground, text, 0.5F), ground, faintContrast),
            severityColor(QStringLiteral("inspeqtError"), Diagnostic::Error),
            severityColor(QStringLiteral("inspeqtWarning"), Diagnostic::Warning)};
}

} // namespace inspeqt::detail
