#pragma once

// The state of a draft that the pipeline updates as its copy is edited.

#include "values/deadpointers.h"
#include "values/identities.h"

#include <inspeqt/target.h>

namespace inspeqt::detail {

struct DraftData;

/// Which element of a Draft's copy is which.
struct Lineage
{
    /// Call it when `ids` have changed, or the values have in a way that no step knows of.
    void touch() { state = ++lastState; }

    Identities ids;
    /// A step that finds the state in which it left them can take its changes back exactly.
    std::size_t state = 0;
    std::size_t lastState = 0;
    /// Ids of an earlier round mean nothing now.
    std::size_t round = 0;
    /// What the copy's pointers lead to, outside it.
    Pointees pointees;
};

/// Null unless the target is a Draft's copy.
std::shared_ptr<Lineage> lineageOf(const Target& target);
/// Nulls the copy's pointers to destroyed objects. Call it before each use of a Draft's copy, which
/// the host does not update.
void dropDeadPointers(DraftData& draft);

} // namespace inspeqt::detail
