#pragma once

#include "model/row.h"

#include <map>

namespace inspeqt::detail {

/// The rows that a search has found, as a tree of their keys and their ancestors'.
struct Matches
{
    /// Adds the row that these keys lead to, with all that lies under it.
    void add(std::span<const std::string> keys);
    /// Adds the row as `before` has it: with the rows under it, or with all its neighbours.
    void keep(const Row& row, const Matches* before);

    std::map<std::string, Matches> children;
    /// All that lies under the row shows, whether it matches or not.
    bool showsAll = false;
};

/// Returns the keys of the row's ancestors from the top, and then its own.
std::vector<std::string> keysOf(const Row& row);

} // namespace inspeqt::detail
