#pragma once

#include "pool.h"

#include <inspeqt/result.h>
#include <inspeqt/target.h>

#include <set>

namespace level {

using Entities = std::set<EntityId>;

/// Entities, and the pools of their components. Every entity has an Identity and a Transform.
class World
{
public:
    struct Kind
    {
        /// The section in the panel, and the first step of a path.
        std::string name;
        std::unique_ptr<AnyPool> pool;
        bool isOptional = false;
    };

    World();
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    const Entities& entities() const { return m_entities; }
    const std::vector<Kind>& kinds() const { return m_kinds; }

    /// Null if the entity has no T. Use it at once: components move.
    template <class T>
    T* find(EntityId id) const
    {
        for (const Kind& kind : m_kinds) {
            if (auto* pool = dynamic_cast<Pool<T>*>(kind.pool.get()))
                return pool->get(id);
        }
        return nullptr;
    }

    /// The entity with whatever components it has at each use. The world must outlive it.
    inspeqt::Target target(EntityId id) const;

    /// An id that no entity of this level has had.
    EntityId newId() { return EntityId(++m_lastId); }
    std::vector<Snapshot> snapshots(const Entities& ids) const;
    /// Makes, changes or removes each entity, so that it is like its snapshot.
    void restore(const std::vector<Snapshot>& snapshots);

    /// Replaces all entities with those of a JSON text. A failure changes nothing.
    inspeqt::Result load(std::string_view text);
    std::string save() const;

private:
    template <class T>
    void addKind(std::string name, std::optional<T> Snapshot::* member);

    std::vector<Kind> m_kinds;
    Entities m_entities;
    std::uint32_t m_lastId = 0;
};

} // namespace level
