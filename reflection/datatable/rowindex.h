#pragma once

// The index from a table's row names to its rows.

#include <inspeqt/detail/export.h>

#include <cstdint>
#include <string_view>
#include <vector>

namespace inspeqt::detail {

struct TableRow;

/// An open hash table of pointers, which takes a quarter of the memory of an unordered_map.
class IQ_REFLECTION_EXPORT RowIndex
{
public:
    /// Null if there is none.
    const TableRow* find(std::string_view name) const;
    /// Does nothing where another row has the name.
    void insert(const TableRow& row);
    /// Does nothing unless the name leads to this very row.
    void erase(const TableRow& row);
    /// Until there are more rows than this, insert() allocates nothing.
    void reserve(std::size_t rows);
    void clear() { *this = {}; }

private:
    void place(const TableRow& row);
    /// Returns the slot that has the name, or else the free one that it would take.
    std::size_t slotOf(std::string_view name, std::size_t hash) const;

    /// Its size is a power of two.
    std::vector<const TableRow*> m_slots;
    /// For each slot, 0 or a few bits of its name's hash. They spare a look at most other rows.
    std::vector<std::uint8_t> m_tags;
    std::size_t m_count = 0;
};

} // namespace inspeqt::detail
