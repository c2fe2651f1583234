#pragma once

#include "formats/json/jsontree.h"
#include "values/path.h"
#include "values/valuetree.h"

#include <inspeqt/change.h>
#include <inspeqt/propertyhandle.h>

#include <optional>
#include <span>

namespace inspeqt::detail {

/// Ties a value of a typed document to its place in the text and to what it was after loading, so
/// that a save can reuse that text. A value that the text does not have has an empty one. Pointers,
/// optionals and variants add no level.
class SourceMap
{
public:
    struct Structure;
    struct Entry;
    struct Edits;

    /// Returns what is known of a struct's or a container's children; empty for a scalar.
    const Structure& structure() const;
    /// The same, for changing. Copies of a source map share it until one of them calls this.
    Structure& changeStructure();
    /// Each returns an empty source map if there is none.
    const SourceMap& child(std::string_view name) const;
    const SourceMap& element(std::size_t index) const;
    /// For an element of a tracked array, its value when last seen; null if it was just inserted.
    const ValueTree* lastKnownValue() const;

    /// Sets `loaded`, here and below. The tree must outlive this.
    void link(const ValueTree& tree);
    /// Applies a change to the source maps; call it on the root. It does not look at the object,
    /// which later changes may have altered.
    void follow(const Change& change);
    /// Drops the source maps of the children that assignments have removed from `value`, the live
    /// value that this one maps. The assignments all were at or under `scope`, a path from here.
    void pruneAssigned(const PropertyHandle& value, std::span<const PathStep> scope);

    JsonValue json;
    const ValueTree* loaded = nullptr;
    /// Set for an entry of a map or a set.
    std::shared_ptr<Entry> entry;
    /// Set for an element of a tracked array, once it has changed.
    std::shared_ptr<const Edits> edits;

private:
    std::shared_ptr<Structure> m_structure;
};

/// Source maps by name, in one block of memory, since a file may have millions of small ones.
class NamedSourceMaps
{
public:
    using Item = std::pair<std::string, SourceMap>;

    NamedSourceMaps() = default;
    /// The names must differ.
    explicit NamedSourceMaps(std::vector<Item> items);

    /// Null if there is none.
    const SourceMap* find(std::string_view name) const;
    SourceMap* find(std::string_view name);
    void set(const std::string& name, SourceMap sourceMap);
    std::optional<SourceMap> take(std::string_view name);
    /// `keeps` may change the source map that it is given.
    void keepIf(FunctionRef<bool(const std::string&, SourceMap&)> keeps);
    const std::vector<Item>& items() const { return m_items; }

private:
    /// Where the name is, or would belong.
    std::size_t placeOf(std::string_view name) const;

    /// By name, once there are more than a few.
    std::vector<Item> m_items;
};

struct SourceMap::Structure
{
    bool isOfKind(TypeKind kind) const { return type && type->kind() == kind; }
    bool isTrackedArray() const { return hasTrackedArrays && isOfKind(TypeKind::Array); }
    /// Each may return null. The second is for a child of `content`; a key gives its entry's.
    SourceMap* childAt(const PathStep& step);
    SourceMap* childFor(const ValueTree& content, std::size_t child);

    /// The struct or the container that this was read for; null once that has been replaced.
    Retained<Type> type;
    /// Its array or object, inside any wrappers.
    JsonValue container;
    /// Set once a container here or below has been operated on.
    bool isRearranged = false;
    /// Its text has comments, unknown keys or misfits ("notes"), here or below.
    bool hasNotes = false;
    /// It is, or holds, an array whose elements are tracked for the sake of such notes.
    bool hasTrackedArrays = false;
    /// It has been given a value as a whole since the elements under it were last matched.
    bool isAssigned = false;
    /// It has been given a value as a whole since pruneAssigned().
    bool needsPruning = false;
    /// `needsPruning` may be set here or below.
    bool leadsToPruning = false;
    /// An element that was set aside may still be there, changed beyond recognition.
    bool hasUnrecognised = false;
    /// The members that no property took.
    std::vector<JsonValue> kept;
    std::vector<SourceMap> elements;
    /// The elements that were not found in the array any more.
    std::vector<SourceMap> setAside;
    /// By a member's name or a key's value text.
    NamedSourceMaps children;
    /// What each removal and assignment here has displaced, for their undo; the latest last.
    std::vector<SourceMap> history;
};

struct SourceMap::Edits
{
    /// The values that it has been seen with since loading; the latest last.
    std::vector<std::shared_ptr<const ValueTree>> values;
    /// What has been edited since it was last seen: these members, or all of it.
    std::vector<std::string> members;
    bool isReplaced = false;
};

struct SourceMap::Entry
{
    /// The key's value text, as it was read.
    std::string name;
    /// Both set where a map is an array of pairs.
    JsonValue pair;
    SourceMap key;
    /// The entries with the same key, which do not count.
    std::vector<JsonValue> repeats;
};

} // namespace inspeqt::detail
