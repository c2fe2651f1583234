#include "tables/rowindex.h"

#include "tables/rowstore.h"

#include <bit>
#include <utility>

namespace inspeqt::detail {

std::size_t RowIndex::homeOf(std::string_view name) const
{
    return std::hash<std::string_view>()(name) & (m_slots.size() - 1);
}

std::size_t RowIndex::slotOf(std::string_view name) const
{
    std::size_t slot = homeOf(name);
    while (m_slots[slot] && m_slots[slot]->name != name)
        slot = (slot + 1) & (m_slots.size() - 1);
    return slot;
}

const TableRow* RowIndex::find(std::string_view name) const
{
    return m_slots.empty() ? nullptr : m_slots[slotOf(name)];
}

void RowIndex::insert(const TableRow& row)
{
    reserve(m_count + 1);
    if (const TableRow*& slot = m_slots[slotOf(row.name)]; !slot) {
        slot = &row;
        ++m_count;
    }
}

void RowIndex::erase(const TableRow& row)
{
    if (find(row.name) != &row)
        return;
    // Each later row of the run moves into the gap, unless that lies before its home.
    const std::size_t mask = m_slots.size() - 1;
    std::size_t gap = slotOf(row.name);
    for (std::size_t at = (gap + 1) & mask; m_slots[at]; at = (at + 1) & mask) {
        if (((at - homeOf(m_slots[at]->name)) & mask) >= ((at - gap) & mask))
            m_slots[std::exchange(gap, at)] = m_slots[at];
    }
    m_slots[gap] = nullptr;
    --m_count;
}

void RowIndex::reserve(std::size_t rows)
{
    const std::size_t wanted = rows + rows / 2 + 1;
    if (wanted <= m_slots.size())
        return;
    for (const TableRow* row :
         std::exchange(m_slots, std::vector<const TableRow*>(std::bit_ceil(wanted)))) {
        if (row)
            m_slots[slotOf(row->name)] = row;
    }
}

} // namespace inspeqt::detail
