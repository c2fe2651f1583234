#pragma once

// What should become of some boards when one side's changes are made in what another side has
// changed. The model knows each item by its id, which the library never sees.

#include "reflection/random/boards.h"

#include <array>
#include <functional>

namespace boards {

using Boards = std::array<Board, 2>;

void forEachItem(Boards& boards, const std::function<void(Item&)>& visit);

/// Where the two first differ, in a property or a serial number; empty if they do not.
std::string difference(const Boards& actual, const Boards& expected);

struct Merge
{
    enum class Kind {
        Undo,  ///< It may remove an item that the other side has edited.
        Draft, ///< It may not.
    };

    /// Whether both sides have changed one thing, so that the merge has to be refused.
    bool hasConflict() const;
    /// Says how `actual` differs from `theirs` with the changes that lead from `base` to `mine`.
    /// If it does not, its items are given their ids, and it can serve as the model.
    std::string check(Boards& actual) const;

    Kind kind;
    const Boards& base;
    const Boards& mine;
    const Boards& theirs;
    /// A draft's copy has no serial numbers.
    bool isInCopy = false;
};

} // namespace boards
