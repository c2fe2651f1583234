#include "datatable/rowindex.h"

#include "datatable/rowstore.h"

#include <bit>
#include <utility>

namespace inspeqt::detail {
namespace {

std::size_t hashOfName(std::string_view name)
{
    return std::hash<std::string_view>()(name);
}

std::uint8_t tagOf(std::size_t hash)
{
    return static_cast<std::uint8_t>(std::rotl(hash, 7) | 0x80U);
}

} // namespace

std::size_t RowIndex::slotOf(std::string_view name, std::size_t hash) const
{
    const std::size_t mask = m_slots.size() - 1;
    std::size_t slot = hash & mask;
    while (m_tags[slot] != 0 && (m_tags[slot] != tagOf(hash) || m_slots[slot]->name != name))
        slot = (slot + 1) & mask;
    return slot;
}

const TableRow* RowIndex::find(std::string_view name) const
{
    if (m_slots.empty())
        return nullptr;
    const std::size_t slot = slotOf(name, hashOfName(name));
    return m_tags[slot] != 0 ? m_slots[slot] : nullptr;
}

void RowIndex::place(const TableRow& row)
{
    const std::size_t hash = hashOfName(row.name);
    if (const std::size_t slot = slotOf(row.name, hash); m_tags[slot] == 0) {
        m_tags[slot] = tagOf(hash);
        m_slots[slot] = &row;
        ++m_count;
    }
}

void RowIndex::insert(const TableRow& row)
{
    reserve(m_count + 1);
    place(row);
}

void RowIndex::erase(const TableRow& row)
{
    if (find(row.name) != &row)
        return;
    // Each later row of the run moves into the gap, unless that lies before its own first choice.
    const std::size_t mask = m_slots.size() - 1;
    std::size_t gap = slotOf(row.name, hashOfName(row.name));
    for (std::size_t at = (gap + 1) & mask; m_tags[at] != 0; at = (at + 1) & mask) {
        if (((at - hashOfName(m_slots[at]->name)) & mask) >= ((at - gap) & mask)) {
            m_tags[gap] = m_tags[at];
            m_slots[gap] = m_slots[at];
            gap = at;
        }
    }
    m_tags[gap] = 0;
    m_slots[gap] = nullptr;
    --m_count;
}

void RowIndex::reserve(std::size_t rows)
{
    const std::size_t wanted = rows + rows / 2 + 1;
    if (wanted <= m_slots.size())
        return;
    RowIndex larger;
    larger.m_slots.resize(std::bit_ceil(wanted));
    larger.m_tags.resize(larger.m_slots.size());
    for (const TableRow* row : m_slots) {
        if (row)
            larger.place(*row);
    }
    *this = std::move(larger);
}

} // namespace inspeqt::detail
