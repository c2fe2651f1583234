#pragma once

// Keeps the source maps of a typed document's array elements in step with its object, also where no
// Change says which element went where. Only arrays with comments or unknown keys need that.

#include "formats/binding/elementmatching.h"
#include "formats/binding/sourcemap.h"
#include "values/path.h"

namespace inspeqt::detail {

/// Call it once after loading, before SourceMap::link(). It finds the arrays to track, and puts
/// their source maps in the order in which setters have left the elements in `loaded`.
void startTracking(SourceMap& root, const ValueTree& loaded);

/// Matches the tracked arrays at and under `sourceMap` with `value`. Returns whether any element is
/// not where its source map was.
bool matchArrays(SourceMap& sourceMap, const ValueTree& value);

/// Follows the changes to one document. Those of a transaction are told when it is over, so it
/// looks at the object only after the last of them.
class ChangeFollower
{
public:
    void follow(SourceMap& root, const Change& change, const Target& target);
    /// Whether matchArrays() has ever had to move a source map.
    bool hasMovedElements() const { return m_hasMovedElements; }

private:
    void note(SourceMap& root, const Change& change, const Target& target);
    void noteAt(SourceMap& root, const Change& change, Path path);
    /// Returns whether it has moved a source map.
    bool catchUp(SourceMap& root, ObjectRef object);

    /// Holds all that the transaction has changed so far, tracked or not.
    std::optional<Path> m_changed;
    /// Its edits through pointers, with the paths that their values have at its end.
    std::vector<std::pair<Change, Path>> m_indirectEdits;
    /// Holds all that is tracked of its changes; empty if nothing is.
    std::optional<Path> m_scope;
    EditedMembers m_edited;
    /// The transaction is one edit, at `m_scope`, which cannot have moved any element unseen.
    bool m_isPlainEdit = false;
    bool m_hasMovedElements = false;
};

} // namespace inspeqt::detail
