#pragma once

// Tells which element of one snapshot of a container is which of another.

#include "edit/undo/fingerprint.h"
#include "edit/undo/pairing.h"

namespace inspeqt::detail {

/// Hashes a snapshot. A shared pointer counts by its address alone.
std::uint64_t hashOf(const ValueTree& tree);
Fingerprint fingerprintOf(const ValueTree& element);

struct AlignOptions
{
    /// False where the array was written position by position.
    bool mayHaveMoved = true;
    /// An element that is known to have been edited, wherever it is now.
    std::size_t edited = noPartner;
    /// Equal elements are taken for the same even where a change in place would explain them too.
    bool prefersMoves = false;
};

/// Returns, for each item of `after`, its index in `before` or noPartner. Where it is in doubt and
/// the snapshots hold whole copies, it pairs nothing, for those bring back the very element.
std::vector<std::size_t> align(const ValueTree& before, const ValueTree& after,
                               const AlignOptions& options);

/// The address in a snapshot of a pointer; null for anything else, or if that is not known.
const void* pointeeOf(const ValueTree& tree);
/// Whether the snapshot has a whole copy of the value, or of what it holds and does not share.
bool contentHasWhole(const ValueTree& tree);
/// Whether a unique pointer's pointee may be a new object at the old address: it has other text,
/// and either other unreflected bytes or under half of its old members.
bool looksReplaced(const ValueTree& before, const ValueTree& after);

} // namespace inspeqt::detail
