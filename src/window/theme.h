#pragma once

#include <QString>

#include <optional>

namespace app {

enum class Theme { Light, Dark };

/// "light" or "dark".
QString nameOf(Theme theme);
std::optional<Theme> themeNamed(QStringView name);

/// The theme that is nearer to the application's present colours.
Theme currentTheme();
/// Recolours the whole application.
void applyTheme(Theme theme);

} // namespace app
