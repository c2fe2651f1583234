#pragma once

// Follows the elements of an object through one write.

#include "edit/drafts/following.h"
#include "edit/write/pointerfixup.h"

#include <functional>

namespace inspeqt::detail {

/// Keeps Identities right through one write. It is told what the pipeline will do, and afterwards
/// looks at what setters and hooks have made of that. Calls throw Failure.
class TrackedWrite
{
public:
    struct Options
    {
        /// The change at the path will not be announced, as for a button.
        bool isUnannounced = false;
        /// Whether to look at what other code does to containers of scalars.
        bool watchesScalars = false;
    };

    /// Call it before the write. `ids` are those of the root, and must outlive this.
    TrackedWrite(Identities& ids, const Root& root, const Path& path, Options options);

    /// Whether other code may change more than the write says.
    bool isWatching() const { return m_scope.has_value(); }
    const IdPath& place() const { return m_hints.edited; }
    WriteHints& hints() { return m_hints; }
    /// What has been done to the ids.
    IdLog& log() { return m_log; }

    /// `earlier` is the reverse of what the same step has done before, and may now take back.
    void assign(const Root& root, const ValueTree& tree, const IdLog& earlier = {});
    /// `values` may be empty where they are not known.
    void insert(std::size_t index, std::vector<Id> added, std::vector<ValueTree> values = {});
    /// Announces a duplicate of the element before `index`.
    void duplicate(std::size_t index, const Id& id);
    /// Announces a removal, a move or a rename.
    void relocate(const Relocation& relocation);

    /// Call one of these after the write.
    void finish(const Root& root);
    void abandon() { m_log.takeBack(m_ids); }

private:
    void overlay(ValueTree& value, const ValueTree& given, IdPath& place, const IdLog& earlier);
    void overlayElements(ValueTree& array, const ValueTree& given, IdPath& place,
                         const IdLog& earlier);
    void overlayEntries(ValueTree& map, const ValueTree& given, IdPath& place,
                        const IdLog& earlier);
    void relocateEntry(const Relocation& relocation);
    ValueTree captureScope(const Root& root) const;

    Identities& m_ids;
    IdLog m_log;
    Options m_options;
    Path m_path;
    /// The size of the container at the path.
    std::size_t m_size = 0;
    WriteHints m_hints;
    /// The outermost value whose code may run, and what it was.
    std::optional<Path> m_scope;
    ValueTree m_before;
    /// Does to a tree of the value at the path what the pipeline does to the value.
    std::function<void(ValueTree&)> m_expect;
};

} // namespace inspeqt::detail
