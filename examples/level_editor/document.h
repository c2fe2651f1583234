#pragma once

#include "history.h"
#include "world.h"

#include <inspeqt/undorecord.h>

#include <QObject>

namespace level {

/// An open level: its world, its selection and its one history. It knows no widget.
class Document : public QObject
{
    Q_OBJECT

public:
    Document();

    const World& world() const { return m_world; }
    const History& history() const { return m_history; }
    QStringList prefabNames() const;

    const Entities& selection() const { return m_selection; }
    /// Ids that name no entity are left out.
    void select(Entities ids);
    /// The selected entities, each with its prefab as its defaults.
    std::vector<inspeqt::Target> targets() const;

    /// Each of these is one step of the history.
    void addEntity(const QString& prefab, glm::vec2 position);
    void duplicateSelection();
    void removeSelection();
    void addComponent(const World::Kind& kind);
    void removeComponent(const World::Kind& kind);
    /// An edit that the panel has made.
    void record(const inspeqt::UndoRecord& edit);

    /// Puts the selection at `offset` from where the move began. All of a move is one step.
    void previewMove(glm::vec2 offset);
    void commitMove();
    void cancelMove();

    inspeqt::Result undo();
    inspeqt::Result redo();

    /// Empty until the level has a file that can be written.
    const QString& path() const { return m_path; }
    /// A failure changes nothing.
    inspeqt::Result open(const QString& path);
    inspeqt::Result save(const QString& path);

    /// "light" as "Light".
    static QString labelOf(const World::Kind& kind);

Q_SIGNALS:
    /// The last moment at which an unfinished edit can still come before the next step.
    void aboutToChange();
    void changed();
    void selectionChanged();

private:
    /// Null if there is none of that name.
    EntityId findPrefab(const std::string& name) const;
    void prepare();
    void change(const QString& label, const Entities& ids, const std::function<void()>& edit);
    void pushStep(const QString& label, std::vector<Snapshot> before);
    void addEntities(const QString& label, std::vector<Snapshot> entities);

    World m_prefabs;
    World m_world;
    History m_history;
    Entities m_selection;
    /// Empty unless a move is under way.
    std::vector<Snapshot> m_beforeMove;
    QString m_path;
};

} // namespace level
