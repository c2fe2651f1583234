#pragma once

#include <inspeqt/annotations.h>
#include <inspeqt/instancedstruct.h>

#include <cmath>
#include <stdexcept>

namespace core {

IQ_STRUCT(Abstract)
struct Effect
{
    IQ_PROPERTY(ClampMin = 0)
    float seconds = 1;
};

IQ_STRUCT()
struct Burn : Effect
{
    IQ_PROPERTY()
    int damage = 5;
    IQ_PROPERTY()
    inspeqt::InstancedStruct then;
    std::string unreflected;
};

IQ_STRUCT()
struct alignas(64) Freeze : Effect
{
    IQ_PROPERTY()
    std::vector<std::string> immune;
};

IQ_STRUCT()
struct Offset
{
    IQ_PROPERTY()
    double x = 1;
    IQ_PROPERTY()
    double y = 0;
};

IQ_STRUCT()
struct Spell
{
    IQ_PROPERTY(BaseStruct = Effect)
    inspeqt::InstancedStruct onHit;
    IQ_PROPERTY()
    std::vector<inspeqt::InstancedStruct> extras;
};

IQ_STRUCT()
struct Step
{
    IQ_PROPERTY()
    std::string note;
    IQ_PROPERTY(BaseStruct = Step)
    inspeqt::InstancedStruct next;
};

IQ_STRUCT()
struct Fork : Step
{
    IQ_PROPERTY(BaseStruct = Step)
    std::vector<inspeqt::InstancedStruct> branches;
};

/// Has no default constructor, and refuses one number.
class Ticket
{
public:
    explicit Ticket(std::uint32_t number)
        : m_number(number)
    {
        if (number == 13)
            throw std::invalid_argument("there is no ticket 13");
    }
    std::uint32_t number() const { return m_number; }
    auto operator<=>(const Ticket&) const = default;

private:
    std::uint32_t m_number;
};

struct Slug
{
    std::vector<char> letters;
};

enum class Side { Port, Starboard };

struct Flank
{
    bool isPort = true;
};

/// Always of length one.
class Heading
{
public:
    explicit Heading(Offset offset = {})
        : m_offset{offset.x / std::hypot(offset.x, offset.y),
                   offset.y / std::hypot(offset.x, offset.y)}
    {
    }
    const Offset& offset() const { return m_offset; }

private:
    Offset m_offset;
};

IQ_STRUCT()
struct Passenger
{
    IQ_PROPERTY(ClampMax = 100)
    Ticket ticket{7};
    IQ_PROPERTY()
    std::map<Ticket, Slug> luggage;
    IQ_PROPERTY()
    Slug slug;
    IQ_PROPERTY()
    Flank flank;
    IQ_PROPERTY()
    Heading heading;
};

} // namespace core
