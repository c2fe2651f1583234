#pragma once

#include "support/bench.h"

#include <QCoreApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QWidget>

#include <type_traits>

/// Drags the data to a point of the widget, and lets go of it there.
inline void dropOn(QWidget& widget, QPoint point, const QMimeData& data)
{
    // A Qt that takes a QPointF here warns of a QPoint.
    constexpr bool takesReal =
        std::is_constructible_v<QDragEnterEvent, QPointF, Qt::DropActions, const QMimeData*,
                                Qt::MouseButtons, Qt::KeyboardModifiers>;
    const std::conditional_t<takesReal, QPointF, QPoint> place = point;
    QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDragMoveEvent move(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    for (QEvent* event : std::initializer_list<QEvent*>{&enter, &move, &drop})
        QCoreApplication::sendEvent(&widget, event);
}

/// Drops a local file on the value of a row.
inline void dropFile(Bench& bench, std::string_view path, const QString& file)
{
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(file)});
    dropOn(*bench.view().viewport(), bench.valuePoint(path), data);
}
