#pragma once

#include "edit/writer.h"

namespace inspeqt::detail {

/// One write to one object, with all that must follow it: pointers are mended and references set,
/// and only then, with the object whole again, do validators and hooks run. Calls throw Failure.
class WritePass
{
public:
    /// `trail` leads to the value, in the view that will be written.
    WritePass(const Root& root, const Trail& trail, View view, Writer::Manner manner, Attic* attic);

    /// `revived` are links that the opposite write ended. Returns whether anything changed.
    bool run(FunctionRef<bool(Writer&, ObjectRef)> change, std::span<const Link> revived = {});
    void runValidators();
    /// Returns whether any belongs to a property inside the written value.
    bool runHooks();
    /// Throws Failure if the write could move what a key of a map or a set points at.
    void checkKeysStay() const;

    const Relinker& relinker() const { return m_relinker; }
    /// Whether elements really came, went or moved, even if run() then threw.
    bool hasRelocated() { return !m_writer.log().relocations.empty(); }
    const std::vector<Link>& endedLinks() const { return m_ended; }
    /// The pointers that were made null, because their pointees went.
    const std::vector<Link>& orphans() const { return m_orphans; }

private:
    void mendPointers(std::span<const Link> revived);
    bool setReferences();

    const Root& m_root;
    Path m_path;
    std::optional<std::size_t> m_movingLevel;
    Writer::Manner m_manner;
    Writer m_writer;
    Relinker m_relinker;
    std::vector<Link> m_ended;
    std::vector<Link> m_orphans;
};

} // namespace inspeqt::detail
