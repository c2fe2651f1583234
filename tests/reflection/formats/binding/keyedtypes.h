#pragma once

#include <inspeqt/annotations.h>

#include <map>
#include <set>
#include <string>
#include <unordered_set>

namespace keyed {

/// Told apart by a member that is not reflected too.
IQ_STRUCT()
struct Slot
{
    IQ_PROPERTY()
    std::string name;
    int serial = 0;

    auto operator<=>(const Slot&) const = default;
};

/// Told apart only by a member that is not saved.
IQ_STRUCT()
struct Ticket
{
    IQ_PROPERTY()
    std::string name;
    IQ_PROPERTY(Transient)
    int number = 0;

    bool operator<(const Ticket& other) const { return number < other.number; }
};

IQ_STRUCT()
struct Rack
{
    IQ_PROPERTY()
    std::map<Slot, int> counts;
    IQ_PROPERTY()
    std::set<Slot> taken;
    IQ_PROPERTY()
    std::set<Ticket> tickets;
    IQ_PROPERTY()
    std::unordered_set<double> weights;
};

} // namespace keyed
