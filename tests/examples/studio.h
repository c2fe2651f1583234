#pragma once

#include "hands.h"
#include "level_editor/editorwindow.h"

#include <QTemporaryDir>

using level::EntityId;
using level::Light;

// Entities of the sample level.
inline const EntityId gateLamp(1);
inline const EntityId pondLamp(2);
inline const EntityId crate(3);
inline const EntityId watchman(5);
inline const EntityId lever(6);

/// The editor, with the sample level open.
struct Studio
{
    Studio() { window.open(u":/levels/courtyard.json"_s); }

    template <class T>
    const T* find(EntityId id) const
    {
        return document.world().find<T>(id);
    }
    QPointF position(EntityId id) const
    {
        const glm::vec2 at = find<level::Transform>(id)->position;
        return {at.x, at.y};
    }
    std::size_t steps() const { return document.history().doneCount(); }

    QGraphicsView& canvas() const { return *window.findChild<QGraphicsView*>(); }
    QTreeWidget& outliner() const { return *window.findChild<QTreeWidget*>(); }
    void select(EntityId id, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::mouseClick(canvas().viewport(), Qt::LeftButton, modifiers,
                          canvas().mapFromScene(position(id)));
        QCoreApplication::processEvents();
    }
    /// The button stays down until drop().
    void drag(EntityId id, QPointF metres)
    {
        const QPoint start = canvas().mapFromScene(position(id));
        mouse = Hands::drag(canvas().viewport(), start,
                            canvas().mapFromScene(position(id) + metres) - start);
    }
    void drop() const { QTest::mouseRelease(canvas().viewport(), Qt::LeftButton, {}, mouse); }

    void removeComponent(std::string_view name) const { hands.click(hands.resetPoint(name)); }
    void addComponent(const QString& action) const
    {
        const QAbstractItemModel& rows = *hands.panel().model();
        const QModelIndex last = rows.index(rows.rowCount() - 1, 1);
        hands.view().scrollTo(last);
        hands.click(hands.view().visualRect(last).center());
        Bench::clickChoice(action);
        QCoreApplication::processEvents();
    }

    static void undo() { Bench::key(Qt::Key_Z, Qt::ControlModifier); }
    static void redo() { Bench::key(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier); }

    QString write(const QByteArray& text) const
    {
        QFile file(folder.filePath(u"level.json"_s));
        return file.open(QIODevice::WriteOnly) && file.write(text) >= 0 ? file.fileName() : u""_s;
    }

    QTemporaryDir folder;
    level::Document document;
    level::EditorWindow window{document};
    Hands hands{window};
    QPoint mouse;
};
