#pragma once

#include "edit/write/keyedits.h"

namespace inspeqt::detail {

/// The container behind a handle in one object, and the checks that its operations share.
struct Container
{
    explicit Container(PlanContext& planning);
    const Type& type() const { return *value.type(); }

    const ArrayOps& array() const;
    const MapOps& map() const;

    /// Whether it is a map whose entries stand where the user puts them.
    bool hasMovableEntries() const { return isKeyed(type()) && map().move; }

    void checkHasPositions() const;
    void checkIndex(std::size_t index, std::size_t end) const;
    void checkResizable() const;
    const Type& childType() const;

    Path pathTo(const PathStep& step) const { return withStep(context.resolved.path, step); }

    /// Asks the metadata provider about one element or entry.
    Metadata providedFor(const PathStep& step) const;

    /// Throws Failure if a provider has made the element read-only, so that it has to stay put.
    void checkUnlocked(const PathStep& step) const;

    /// The same for those at the positions from `first` up to `end`.
    void checkUnlocked(std::size_t first, std::size_t end) const;
    void checkGrowable() const;
    EntryKey key(std::string_view text) const;

    /// As key(), for one to add. A set's element is clamped by the set's specifiers.
    EntryKey newKey(std::string_view text) const;
    bool contains(const EntryKey& key) const;

    /// For a map of strings: `stem` or, if that is in use, the first free one of `stem_2`,
    /// `stem_3`.
    EntryKey keyLike(std::string stem) const;
    EntryKey unusedKey() const { return keyLike(hasNamedRows(type()) ? "NewRow" : "key"); }

    std::vector<EntryKey> allKeys() const;

    PlanContext& context;
    ObjectRef value;
    std::size_t size = 0;
    Metadata metadata;
};

} // namespace inspeqt::detail
