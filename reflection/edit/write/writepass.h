#pragma once

// One write, with the pointer repairs, validators and hooks that follow it.

#include "edit/write/valuewriter.h"

namespace inspeqt::detail {

/// Returns the path of the outermost value inside which a write at `resolved` can change addresses.
std::optional<Path> movingPath(const ResolvedPath& resolved, AccessMode mode);

/// One write to one object, with all that must follow it: pointers are mended and references set,
/// and only then, with the object whole again, do validators and hooks run. Calls throw Failure.
class WritePass
{
public:
    /// `resolved` leads to the value, in the mode that will be written.
    WritePass(const Root& root, const ResolvedPath& resolved, AccessMode mode,
              ValueWriter::Manner manner, RemovedValues* removedValues);

    /// `revived` are links that the opposite write ended. Returns whether anything changed.
    bool run(FunctionRef<bool(ValueWriter&, ObjectRef)> change, std::span<const Link> revived = {});
    /// The same for assigning a tree.
    bool write(const ValueTree& tree, std::span<const Link> revived = {});
    void runValidators();
    /// Returns whether any belongs to a property inside the written value.
    bool runHooks();
    /// Throws Failure if the write could move what a key of a map or a set points at.
    void checkKeysStay() const;

    const PointerFixup& fixup() const { return m_fixup; }
    /// Whether elements really came, went or moved, even if run() then threw.
    bool hasRelocated() { return !m_writer.log().relocations.empty(); }
    const std::vector<Link>& endedLinks() const { return m_ended; }
    std::vector<RemovedPointer> removedPointers();
    /// What could not be kept: pointers whose pointees went, and members that are not reflected.
    std::vector<Result::Warning> losses();

private:
    void repairPointers(std::span<const Link> revived);
    bool setReferences();

    const Root& m_root;
    Path m_path;
    std::optional<Path> m_movingPath;
    ValueWriter::Manner m_manner;
    ValueWriter m_writer;
    PointerFixup m_fixup;
    std::vector<Link> m_ended;
    std::vector<Link> m_orphans;
    /// Pointers to what a setter has removed.
    std::vector<Link> m_nulled;
};

} // namespace inspeqt::detail
