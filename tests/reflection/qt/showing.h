#pragma once

#include <inspeqt/inspector.h>

#include <QTest>

/// A panel on the screen, read through its model.
class Showing
{
public:
    explicit Showing(QObject& object)
    {
        panel.resize(500, 900);
        panel.setObject(&object);
        window.show();
        // The panel begins to listen at the next turn of the event loop, and then refreshes.
        for (int turn = 0; turn < 5; ++turn)
            QCoreApplication::processEvents();
        const auto note = [this] { ++announcements; };
        QObject::connect(panel.model(), &QAbstractItemModel::dataChanged, &panel, note);
        QObject::connect(panel.model(), &QAbstractItemModel::rowsInserted, &panel, note);
    }

    /// Null if there is no such row.
    QString operator[](const char* path) const
    {
        return index(path).siblingAtColumn(1).data().toString();
    }
    QModelIndex index(const char* path) const { return find(QString::fromUtf8(path), {}); }
    bool has(const char* path) const { return index(path).isValid(); }

    int announcements = 0;
    QWidget window;
    inspeqt::Inspector panel{&window};

private:
    QModelIndex find(const QString& path, const QModelIndex& parent) const
    {
        QAbstractItemModel& model = *panel.model();
        if (model.canFetchMore(parent))
            model.fetchMore(parent);
        for (int row = 0; row < model.rowCount(parent); ++row) {
            const QModelIndex index = model.index(row, 0, parent);
            const QString own = index.data(inspeqt::Inspector::PathRole).toString();
            if (own == path)
                return index;
            if (const QModelIndex below = path.startsWith(own) ? find(path, index) : QModelIndex();
                below.isValid())
                return below;
        }
        return {};
    }
};
