#pragma once

// Estimates the memory that a value takes, so that too large a one is refused before it is made.

#include "types/typedata.h"

namespace inspeqt::detail {

struct Footprint
{
    /// These two saturate at a number that is past every limit, so they cannot overflow.
    IQ_REFLECTION_EXPORT Footprint& operator+=(const Footprint& other);
    IQ_REFLECTION_EXPORT Footprint times(std::size_t count) const;

    /// Its own size, and that of the elements, characters and pointees that it owns.
    std::uint64_t bytes = 0;
    /// Itself, and the members, elements and keys in it. A tree of it has a node for each.
    std::uint64_t values = 0;
};

/// Measures a value. It runs no getter, and so misses what a class keeps outside its reflected
/// fields.
Footprint footprintOf(ObjectRef value);
/// The same for a default value, which it makes.
IQ_REFLECTION_EXPORT Footprint defaultFootprintOf(const Type& type);

} // namespace inspeqt::detail
