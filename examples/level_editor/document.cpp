#include "document.h"

#include <QFile>
#include <QSaveFile>

#include <algorithm>
#include <utility>

namespace level {

using inspeqt::Result;

namespace {

Result loadFile(World& world, const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return Result::failure(file.errorString().toStdString());
    return world.load(file.readAll().toStdString());
}

Entities idsOf(const std::vector<Snapshot>& snapshots)
{
    Entities ids;
    for (const Snapshot& snapshot : snapshots)
        ids.insert(snapshot.id);
    return ids;
}

} // namespace

Document::Document()
{
    if (const Result loaded = loadFile(m_prefabs, QStringLiteral(":/levels/prefabs.json")); !loaded)
        qFatal("prefabs.json: %s", loaded.message().c_str());
}

QString Document::labelOf(const World::Kind& kind)
{
    const QString name = QString::fromStdString(kind.name);
    return name.left(1).toUpper() + name.mid(1);
}

QStringList Document::prefabNames() const
{
    QStringList names;
    for (const EntityId id : m_prefabs.entities())
        names += QString::fromStdString(m_prefabs.find<Identity>(id)->name);
    return names;
}

EntityId Document::findPrefab(const std::string& name) const
{
    for (const EntityId id : m_prefabs.entities()) {
        if (m_prefabs.find<Identity>(id)->name == name)
            return id;
    }
    return {};
}

void Document::select(Entities ids)
{
    std::erase_if(ids, [this](EntityId id) { return !m_world.entities().contains(id); });
    if (ids == m_selection)
        return;
    m_selection = std::move(ids);
    Q_EMIT selectionChanged();
}

std::vector<inspeqt::Target> Document::targets() const
{
    std::vector<inspeqt::Target> all;
    for (const EntityId id : m_selection) {
        inspeqt::Target& entity = all.emplace_back(m_world.target(id));
        entity.setDefaults(m_prefabs.target(findPrefab(m_world.find<Identity>(id)->prefab)));
    }
    return all;
}

void Document::prepare()
{
    cancelMove();
    Q_EMIT aboutToChange();
}

void Document::change(const QString& label, const Entities& ids, const std::function<void()>& edit)
{
    if (ids.empty())
        return;
    prepare();
    std::vector<Snapshot> before = m_world.snapshots(ids);
    edit();
    pushStep(label, std::move(before));
}

void Document::pushStep(const QString& label, std::vector<Snapshot> before)
{
    const Entities ids = idsOf(before);
    const auto goTo = [this, ids](std::vector<Snapshot> state) {
        return [this, ids, state = std::move(state)] {
            m_world.restore(state);
            select(ids);
            return Result();
        };
    };
    m_history.push({label, goTo(std::move(before)), goTo(m_world.snapshots(ids))});
    select(ids);
    Q_EMIT changed();
}

void Document::record(const inspeqt::UndoRecord& edit)
{
    // Copies of a record share their state. It finds its components through their targets, so it
    // does not matter that they have moved, or been removed and brought back, in the meantime.
    m_history.push({QString::fromStdString(edit.label()),
                    [copy = edit]() mutable { return copy.undo(); },
                    [copy = edit]() mutable { return copy.redo(); }});
    Q_EMIT changed();
}

void Document::addEntities(const QString& label, std::vector<Snapshot> entities)
{
    for (Snapshot& entity : entities)
        entity.id = m_world.newId();
    change(label, idsOf(entities), [&] { m_world.restore(entities); });
}

void Document::addEntity(const QString& prefab, glm::vec2 position)
{
    Snapshot entity = m_prefabs.snapshots({findPrefab(prefab.toStdString())}).front();
    if (!entity.identity)
        return;
    entity.identity->prefab = entity.identity->name;
    entity.transform->position = position;
    addEntities(tr("Add %1").arg(prefab), {entity});
}

void Document::duplicateSelection()
{
    prepare();
    std::vector<Snapshot> copies = m_world.snapshots(m_selection);
    for (Snapshot& copy : copies)
        copy.transform->position += 0.5F;
    addEntities(tr("Duplicate"), std::move(copies));
}

void Document::removeSelection()
{
    change(tr("Delete"), m_selection, [this] {
        for (const EntityId id : m_selection) {
            Snapshot nothing;
            nothing.id = id;
            m_world.restore({nothing});
        }
    });
}

void Document::addComponent(const World::Kind& kind)
{
    change(tr("Add %1").arg(labelOf(kind)), m_selection, [&] {
        for (const EntityId id : m_selection)
            kind.pool->add(id);
    });
}

void Document::removeComponent(const World::Kind& kind)
{
    change(tr("Remove %1").arg(labelOf(kind)), m_selection, [&] {
        for (const EntityId id : m_selection)
            kind.pool->remove(id);
    });
}

void Document::previewMove(glm::vec2 offset)
{
    if (m_beforeMove.empty()) {
        prepare();
        m_beforeMove = m_world.snapshots(m_selection);
    }
    for (const Snapshot& start : m_beforeMove)
        m_world.find<Transform>(start.id)->position = start.transform->position + offset;
    Q_EMIT changed();
}

void Document::commitMove()
{
    std::vector<Snapshot> before = std::exchange(m_beforeMove, {});
    const auto hasMoved = [this](const Snapshot& start) {
        return m_world.find<Transform>(start.id)->position != start.transform->position;
    };
    if (std::ranges::any_of(before, hasMoved))
        pushStep(tr("Move"), std::move(before));
}

void Document::cancelMove()
{
    if (m_beforeMove.empty())
        return;
    m_world.restore(std::exchange(m_beforeMove, {}));
    Q_EMIT changed();
}

Result Document::undo()
{
    prepare();
    Result result = m_history.undo();
    Q_EMIT changed();
    return result;
}

Result Document::redo()
{
    prepare();
    Result result = m_history.redo();
    Q_EMIT changed();
    return result;
}

Result Document::open(const QString& path)
{
    prepare();
    Result loaded = loadFile(m_world, path);
    if (!loaded)
        return loaded;
    select({});
    m_history = {};
    m_path = path.startsWith(u':') ? QString() : path;
    Q_EMIT changed();
    return loaded;
}

Result Document::save(const QString& path)
{
    prepare();
    const QByteArray text = QByteArray::fromStdString(m_world.save());
    QSaveFile file(path);
    // commit() flushes too, but in Qt 6.4 goes on to replace the file if that fails.
    if (!file.open(QIODevice::WriteOnly) || file.write(text) != text.size() || !file.flush()
        || !file.commit())
        return Result::failure(file.errorString().toStdString());
    m_path = path;
    m_history.markSaved();
    Q_EMIT changed();
    return {};
}

} // namespace level
