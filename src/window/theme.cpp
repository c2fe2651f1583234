#include "window/theme.h"

#include <QApplication>
#include <QPalette>
#include <QStyle>

namespace app {

namespace {

struct Colors
{
    QRgb window;
    QRgb field;
    QRgb band;
    QRgb border;
    QRgb text;
    QRgb quietText;
    QRgb disabledText;
    QRgb accent;
};

constexpr Colors light = {0xF7F7F8, 0xFFFFFF, 0xE7E8EB, 0xD0D3D8,
                          0x1F2328, 0x656D76, 0x9AA0A9, 0x2F6FDD};
constexpr Colors dark = {0x25272B, 0x1A1C1F, 0x32353B, 0x43474E,
                         0xE2E4E8, 0x9AA0A9, 0x6B7078, 0x4C8DF6};

QPalette paletteOf(const Colors& colors)
{
    QPalette palette(QColor(colors.band), QColor(colors.window));
    const auto paint = [&palette](QRgb color, std::initializer_list<QPalette::ColorRole> roles) {
        for (const QPalette::ColorRole role : roles)
            palette.setColor(role, QColor(color));
    };
    paint(colors.window, {QPalette::Window, QPalette::AlternateBase});
    paint(colors.field, {QPalette::Base, QPalette::ToolTipBase});
    paint(colors.band, {QPalette::Button});
    paint(colors.border, {QPalette::Mid});
    paint(colors.text,
          {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText});
    paint(colors.quietText, {QPalette::PlaceholderText});
    paint(colors.accent, {QPalette::Highlight, QPalette::Link});
    paint(0xFFFFFF, {QPalette::HighlightedText});
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, QColor(colors.disabledText));
    return palette;
}

} // namespace

QString nameOf(Theme theme)
{
    return theme == Theme::Dark ? QStringLiteral("dark") : QStringLiteral("light");
}

std::optional<Theme> themeNamed(QStringView name)
{
    for (const Theme theme : {Theme::Light, Theme::Dark}) {
        if (name == nameOf(theme))
            return theme;
    }
    return std::nullopt;
}

Theme currentTheme()
{
    const QColor window = QApplication::palette().color(QPalette::Window);
    return window.lightness() < 128 ? Theme::Dark : Theme::Light;
}

void applyTheme(Theme theme)
{
    // The platforms' own styles pass over much of a palette.
    if (const QString fusion = QStringLiteral("fusion"); QApplication::style()->name() != fusion)
        QApplication::setStyle(fusion);
    QApplication::setPalette(paletteOf(theme == Theme::Dark ? dark : light));
}

} // namespace app
