#include "world.h"

#include <inspeqt/json.h>

#include <utility>

namespace level {

using inspeqt::Result;
using inspeqt::Target;

namespace {

Result check(const Level& level)
{
    constexpr std::uint32_t highestId = 1'000'000'000;
    Entities seen;
    for (const Snapshot& entity : level.entities) {
        const std::string path = "entities[" + std::to_string(seen.size()) + "]";
        if (entity.id == EntityId() || entity.id > EntityId(highestId))
            return Result::failure(path, "its id must be from 1 to " + std::to_string(highestId));
        if (!seen.insert(entity.id).second)
            return Result::failure(path, "an earlier entity has the same id");
        if (!entity.identity || !entity.transform)
            return Result::failure(path, "it needs an identity and a transform");
    }
    return {};
}

} // namespace

template <class T>
void World::addKind(std::string name, std::optional<T> Snapshot::* member)
{
    constexpr bool isOptional = !std::is_same_v<T, Identity> && !std::is_same_v<T, Transform>;
    m_kinds.push_back({std::move(name), std::make_unique<Pool<T>>(member), isOptional});
}

World::World()
{
    registerForeignTypes();
    addKind("identity", &Snapshot::identity);
    addKind("transform", &Snapshot::transform);
    addKind("shape", &Snapshot::shape);
    addKind("light", &Snapshot::light);
    addKind("patrol", &Snapshot::patrol);
    addKind("trigger", &Snapshot::trigger);
}

Target World::target(EntityId id) const
{
    // A part that resolves to null is left out, so one list serves whatever the entity gains or
    // loses.
    std::vector<inspeqt::NamedTarget> parts;
    for (const Kind& kind : m_kinds) {
        AnyPool* pool = kind.pool.get();
        parts.push_back({kind.name, Target::resolve([pool, id] { return pool->find(id); })});
    }
    return Target::group(std::move(parts));
}

std::vector<Snapshot> World::snapshots(const Entities& ids) const
{
    std::vector<Snapshot> all;
    for (const EntityId id : ids) {
        Snapshot& snapshot = all.emplace_back();
        snapshot.id = id;
        for (const Kind& kind : m_kinds)
            kind.pool->copyTo(snapshot);
    }
    return all;
}

void World::restore(const std::vector<Snapshot>& snapshots)
{
    for (const Snapshot& snapshot : snapshots) {
        for (const Kind& kind : m_kinds)
            kind.pool->copyFrom(snapshot);
        if (snapshot.identity)
            m_entities.insert(snapshot.id);
        else
            m_entities.erase(snapshot.id);
        m_lastId = std::max(m_lastId, snapshot.id.number());
    }
}

Result World::load(std::string_view text)
{
    Level level;
    Result read = inspeqt::fromJson(text, level);
    if (!read)
        return read;
    if (Result checked = check(level); !checked)
        return checked;

    for (const EntityId id : std::exchange(m_entities, {})) {
        for (const Kind& kind : m_kinds)
            kind.pool->remove(id);
    }
    m_lastId = 0;
    restore(level.entities);
    return read;
}

std::string World::save() const
{
    return inspeqt::toJson(Level{snapshots(m_entities)});
}

} // namespace level
