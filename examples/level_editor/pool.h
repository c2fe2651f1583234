#pragma once

#include "components.h"

#include <inspeqt/objectref.h>

#include <map>

namespace level {

/// The components of one kind, whichever that is.
class AnyPool
{
public:
    virtual ~AnyPool() = default;

    /// Null if the entity has none. Good only until the pool gains or loses a component.
    virtual inspeqt::ObjectRef find(EntityId id) = 0;
    /// Gives the entity a default component, unless it has one.
    virtual void add(EntityId id) = 0;
    virtual void remove(EntityId id) = 0;

    virtual void copyTo(Snapshot& snapshot) = 0;
    virtual void copyFrom(const Snapshot& snapshot) = 0;
};

/// Keeps components side by side, as an engine wants them. So they move: all of them when the pool
/// grows, and the last one into each gap.
template <class T>
class Pool final : public AnyPool
{
public:
    explicit Pool(std::optional<T> Snapshot::* member)
        : m_member(member)
    {
    }

    inspeqt::ObjectRef find(EntityId id) override { return get(id); }

    void add(EntityId id) override
    {
        if (m_indexes.try_emplace(id, m_slots.size()).second)
            m_slots.push_back({id, T()});
    }

    void remove(EntityId id) override
    {
        if (!m_indexes.contains(id))
            return;
        const std::size_t gap = m_indexes[id];
        std::swap(m_slots[gap], m_slots.back());
        m_indexes[m_slots[gap].owner] = gap;
        m_indexes.erase(id);
        m_slots.pop_back();
    }

    void copyTo(Snapshot& snapshot) override
    {
        if (const T* component = get(snapshot.id))
            snapshot.*m_member = *component;
    }

    void copyFrom(const Snapshot& snapshot) override
    {
        if (const std::optional<T>& component = snapshot.*m_member) {
            add(snapshot.id);
            *get(snapshot.id) = *component;
        } else {
            remove(snapshot.id);
        }
    }

    T* get(EntityId id)
    {
        const auto found = m_indexes.find(id);
        return found == m_indexes.end() ? nullptr : &m_slots[found->second].component;
    }

private:
    struct Slot
    {
        EntityId owner;
        T component;
    };

    std::optional<T> Snapshot::* m_member;
    std::vector<Slot> m_slots;
    std::map<EntityId, std::size_t> m_indexes;
};

} // namespace level
