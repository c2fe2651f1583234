#pragma once

#include "support/bench.h"
#include "widgets/extending/subjects.h"

#include <QImage>
#include <QPixmap>

namespace extending {

inline QIcon squareIcon(const QColor& color)
{
    QPixmap pixmap(64, 64);
    pixmap.fill(color);
    return {pixmap};
}

inline void addIcons(inspeqt::EditorRegistry& registry)
{
    registry.addIcon("red", squareIcon(Qt::red));
    registry.addIcon("green", squareIcon(Qt::green));
}

/// The bounds of the pixels that have exactly this colour.
inline QRect paintedIn(QWidget& widget, const QColor& color, const QRect& within)
{
    const QImage image = widget.grab().toImage();
    const QRect area = within & image.rect();
    QRect found;
    for (int y = area.top(); y <= area.bottom(); ++y) {
        for (int x = area.left(); x <= area.right(); ++x) {
            if (image.pixel(x, y) == color.rgb())
                found |= QRect(x, y, 1, 1);
        }
    }
    return found;
}

/// The same in the row of a path.
inline QRect paintedIn(Bench& bench, std::string_view path, const QColor& color)
{
    const QRect line = bench.view().visualRect(bench.row(path));
    return paintedIn(*bench.view().viewport(), color,
                     {0, line.top(), bench.view().width(), line.height()});
}

} // namespace extending
