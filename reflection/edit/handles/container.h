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
    const Type& partType() const;

    Path pathTo(const PathStep& step) const;

    /// What a provider says of one element or entry.
    Metadata providedFor(const PathStep& step) const;

    /// A part that a provider has locked can be neither removed nor moved.
    void checkUnlocked(const PathStep& step) const;

    /// The same for those at the positions from `first` up to `end`.
    void checkUnlocked(std::size_t first, std::size_t end) const;
    void checkGrowable() const;
    EntryKey key(std::string_view text) const;

    /// A set's elements obey its number, text and enum specifiers.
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
