#pragma once

#include <inspeqt/detail/export.h>

#include <string_view>
#include <vector>

namespace inspeqt::detail {

struct TableRow;

/// Finds rows by their names. It is an open hash table of pointers, which takes a quarter of the
/// memory of an unordered_map.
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
    std::size_t homeOf(std::string_view name) const;
    /// That of the name, or else the free one that it would take.
    std::size_t slotOf(std::string_view name) const;

    /// Its size is a power of two.
    std::vector<const TableRow*> m_slots;
    std::size_t m_count = 0;
};

} // namespace inspeqt::detail
