#pragma once

// Limits the object that typed JSON makes. A few bytes of text, such as `{}`, can stand for a
// large struct.

#include "types/footprint.h"
#include "values/valuetree.h"

#include <unordered_map>

namespace inspeqt::detail {

/// Adds up an object's size while its text is read, before any of it is made.
class ObjectLimit
{
public:
    /// A document holds several copies of its values while it saves, and fromJson() only one.
    enum class Use { Document, Object };

    explicit ObjectLimit(Use use)
        : m_use(use)
    {
    }

    // Each throws LoadAborted past the limit.

    /// Counts `count` default values, with all their members.
    void addDefaults(const Type& type, std::size_t count);
    void addText(std::size_t bytes) { add({bytes, 0}); }
    /// Counts a captured value. It may count defaults twice, and so overestimate.
    void addTree(const ValueTree& tree);

private:
    void add(const Footprint& more);

    Use m_use;
    Footprint m_total;
    std::unordered_map<const Type*, Footprint> m_defaults;
};

} // namespace inspeqt::detail
