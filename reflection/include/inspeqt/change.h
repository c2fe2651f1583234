#pragma once

#include <inspeqt/target.h>
#include <inspeqt/value.h>

namespace inspeqt {

namespace detail {
struct ChangeData;
} // namespace detail

/// What a change did at its path.
enum class ChangeKind {
    Assign, ///< The value was replaced, or a container emptied or filled again.
    Insert, ///< An element came in at index(), or an entry at key().
    Remove, ///< The element at index(), or the entry at key(), went.
    Move,   ///< The element at index() is now at newIndex().
    Rename, ///< The entry at key() is now at newKey().
};

/// Tells of one change that has happened. Undo tells of the opposite change. Copies are cheap.
class IQ_REFLECTION_EXPORT Change
{
public:
    /// No change, as Qt's queued signals need.
    Change();

    /// The edited value; for a container operation, the container.
    const std::string& path() const;
    /// What happened at path().
    ChangeKind kind() const;
    /// True for the steps of a gesture, and for the return to the old value when it is cancelled.
    bool isPreview() const;
    /// True when UndoRecord::undo() made the change.
    bool isUndo() const;
    /// The objects that changed.
    const std::vector<Target>& targets() const;

    /// The value in one of targets() before the change; in a gesture, before all of it.
    /// Invalid unless the kind is Assign and the value is a string or trivially copyable.
    Value oldValue(std::size_t target = 0) const;
    /// The same after the change.
    Value newValue(std::size_t target = 0) const;

    /// The element that an Insert, a Remove or a Move was about.
    std::size_t index() const;
    /// Where a Move has put it.
    std::size_t newIndex() const;
    /// The entry that an Insert, a Remove or a Rename was about, as value text.
    const std::string& key() const;
    /// What a Rename has made of it.
    const std::string& newKey() const;

private:
    friend struct detail::ChangeData;
    std::shared_ptr<const detail::ChangeData> d;
};

/// Has every panel and table that shows the object, or a part of it, refresh soon. It is for what
/// the host has changed itself; edits and their undo need no call. Any thread may call it, and the
/// object is not read.
IQ_REFLECTION_EXPORT void refreshViews(ObjectRef object);
/// The same for every panel and table, whatever it shows.
IQ_REFLECTION_EXPORT void refreshViews();

} // namespace inspeqt
