#pragma once

// Replays a draft's insertions, removals, renames and moves in one container of its source.

#include "edit/drafts/sourcewriter.h"

namespace inspeqt::detail {

/// Gives one of the source's containers the children that a Shape edit says. It removes,
/// duplicates, renames and moves the children themselves, so that they keep what is not reflected.
class Reshaping
{
public:
    Reshaping(SourceWriter& source, const TreeEdit& edit);

    /// Call it first, while the originals are as they were: makes the duplicates, and the removals
    /// that are not refused. Throws Failure.
    void start();
    /// Does whatever is left, and may be called again. Returns the failures.
    std::vector<Result> finish();

private:
    /// A child as the source has it now.
    struct Present
    {
        Id id;
        PathStep step;
    };

    const Type& type() const { return *m_edit.tree->type; }
    Path path() const { return m_source.pathOf(m_edit.place); }
    SourceWriter::Write whole() const { return {m_edit.place, m_edit.after(), m_edit.isLocked}; }
    SourceWriter::Write writeOf(const VersionChild& child) const;
    std::vector<Present> present() const;
    std::vector<const VersionChild*> missing() const;
    bool isInShape() const;
    bool isNew(const Id& id) const;
    void relabel(const Present& child, const Id& id);
    void operate(std::unique_ptr<Operation> operation);

    void duplicate(const VersionChild& child, const Id& original);
    void remove(const IdSet& spared);
    void adoptStrays();
    void rename();
    void rename(const PathStep& from, const ValueTree& key);
    void insertEntries();
    void insertElements();
    void insertRun(std::size_t index, std::span<const VersionChild> children);
    void move();
    void checkChildren() const;
    bool writeWhole();
    Result addAndRemove();

    SourceWriter& m_source;
    const TreeEdit& m_edit;
    ChildIndex m_before;
    ChildIndex m_after;
};

} // namespace inspeqt::detail
