#pragma once

#include <inspeqt/inspector.h>

#include <QAbstractItemModel>

/// The first row of a panel whose `role` is `text`, at any depth; invalid if there is none.
inline QModelIndex findRow(const inspeqt::Inspector& panel, const QString& text,
                           int role = inspeqt::Inspector::PathRole)
{
    const QAbstractItemModel* rows = panel.model();
    return rows->match(rows->index(0, 0), role, text, 1, Qt::MatchExactly | Qt::MatchRecursive)
        .value(0);
}

/// What the row's value reads as.
inline QString shownIn(const QModelIndex& row)
{
    return row.siblingAtColumn(1).data().toString();
}
