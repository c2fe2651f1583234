#pragma once

// Brings Identities up to date with what code other than the pipeline has done to a value.

#include "values/versions.h"

namespace inspeqt::detail {

/// What is known of the write during which that code ran.
struct WriteHints
{
    IdPath edited;
    IdSet added;
    /// For an undo or a redo, the changes that it stands for.
    const IdLog* expected = nullptr;
};

/// Updates the ids after a setter, a hook or a button has changed the value at `place`. An array
/// whose elements cannot be recognised is marked lost.
void followCode(Identities& root, IdLog& log, IdPath place, const ValueTree& before,
                const ValueTree& after, const WriteHints& hints);

/// Returns the ids after the host's changes. Elements that cannot be recognised are `unsure`.
Identities followHost(const Version& before, const ValueTree& after);

/// Updates the ids of arrays whose sizes have changed since `base` with nothing recorded.
void followUnrecorded(const Version& base, const ValueTree& tree, Identities& ids);

} // namespace inspeqt::detail
