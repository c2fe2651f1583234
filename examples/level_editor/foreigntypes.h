#pragma once

// Types of the engine and of glm. They know nothing of Inspeqt, and cannot be annotated.

#include <glm/glm.hpp>
#include <glm/gtc/type_aligned.hpp>

#include <compare>
#include <cstdint>

namespace level {

/// Names an entity for as long as its level is open. The number 0 names none.
class EntityId
{
public:
    EntityId() = default;
    explicit EntityId(std::uint32_t number)
        : m_number(number)
    {
    }

    std::uint32_t number() const { return m_number; }
    auto operator<=>(const EntityId&) const = default;

private:
    std::uint32_t m_number = 0;
};

/// Describes these types to Inspeqt. Only the first call does anything.
void registerForeignTypes();

} // namespace level
