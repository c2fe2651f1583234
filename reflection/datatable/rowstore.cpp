#include "datatable/rowstore.h"

#include "base/failure.h"
#include "types/specifierkeys.h"
#include "types/typedata.h"
#include "values/path.h"

#include <algorithm>
#include <atomic>

namespace inspeqt::detail {
namespace {

constexpr std::size_t blockSize = 256;

template <class Items>
auto positionIn(Items& items, std::size_t index)
{
    return items.begin() + static_cast<std::ptrdiff_t>(index);
}

class OwnedRow final : public TableRow
{
public:
    explicit OwnedRow(const Type& type)
        : m_value(type)
    {
    }
    ObjectRef object() const override { return m_value.ref(); }

private:
    mutable Value m_value;
};

} // namespace

RowStore::RowStore(const Type& rowType)
    : m_type(&rowsType(rowType))
{
}

std::size_t RowStore::blockAt(std::size_t index) const
{
    const auto after = std::ranges::partition_point(
        m_blocks, [&](const auto& block) { return block->first <= index; });
    return static_cast<std::size_t>(after - m_blocks.begin()) - 1;
}

void RowStore::renumberFrom(std::size_t block)
{
    for (; block < m_blocks.size(); ++block) {
        const RowBlock* before = block == 0 ? nullptr : m_blocks[block - 1].get();
        m_blocks[block]->first = before ? before->first + before->rows.size() : 0;
    }
    ++m_revision;
}

const std::shared_ptr<TableRow>& RowStore::share(std::size_t index) const
{
    const RowBlock& block = *m_blocks[blockAt(index)];
    return block.rows[index - block.first];
}

std::size_t RowStore::indexOf(const TableRow& row) const
{
    const auto& rows = row.block->rows;
    const auto found = std::ranges::find(rows, &row, [](const auto& each) { return each.get(); });
    return row.block->first + static_cast<std::size_t>(found - rows.begin());
}

void RowStore::forEach(std::size_t first, FunctionRef<bool(const TableRow&)> visit) const
{
    if (first >= size())
        return;
    for (std::size_t at = blockAt(first); at < m_blocks.size(); ++at) {
        const RowBlock& block = *m_blocks[at];
        for (std::size_t i = first - std::min(first, block.first); i < block.rows.size(); ++i) {
            if (!visit(*block.rows[i]))
                return;
        }
    }
}

std::vector<std::string> RowStore::names() const
{
    std::vector<std::string> all;
    all.reserve(size());
    forEach(0, [&](const TableRow& row) {
        all.push_back(row.name);
        return true;
    });
    return all;
}

std::string RowStore::freeName(std::string_view stem) const
{
    std::string name(stem);
    for (std::size_t number = 2; find(name); ++number)
        name = std::string(stem) + '_' + std::to_string(number);
    return name;
}

std::shared_ptr<const std::string> RowStore::nameForHandle(std::string name) const
{
    return m_handleNames.share(std::move(name));
}

std::uint64_t RowStore::takeIds(std::size_t count)
{
    static std::atomic<std::uint64_t> next = 1;
    return next.fetch_add(count);
}

std::shared_ptr<TableRow> RowStore::makeRow(std::string name) const
{
    checkRowType(rowType());
    auto row = std::make_shared<OwnedRow>(rowType());
    row->name = std::move(name);
    row->id = takeIds(1);
    return row;
}

void RowStore::insert(std::size_t index, std::shared_ptr<TableRow> row)
{
    if (m_blocks.empty())
        m_blocks.push_back(std::make_unique<RowBlock>(RowBlock{this, 0, {}}));
    const std::size_t at = blockAt(index);
    RowBlock& block = *m_blocks[at];
    m_byName.reserve(m_size + 1);
    TableRow& added =
        **block.rows.insert(positionIn(block.rows, index - block.first), std::move(row));
    added.block = &block;
    m_byName.insert(added);
    ++m_size;
    if (block.rows.size() == 2 * blockSize) {
        auto rest = std::make_unique<RowBlock>(
            RowBlock{this, 0, {positionIn(block.rows, blockSize), block.rows.end()}});
        block.rows.resize(blockSize);
        block.rows.shrink_to_fit();
        for (const auto& moved : rest->rows)
            moved->block = rest.get();
        m_blocks.insert(positionIn(m_blocks, at + 1), std::move(rest));
    }
    renumberFrom(at + 1);
}

std::shared_ptr<TableRow> RowStore::take(std::size_t index)
{
    const std::size_t at = blockAt(index);
    RowBlock& block = *m_blocks[at];
    const auto position = positionIn(block.rows, index - block.first);
    std::shared_ptr<TableRow> row = std::move(*position);
    block.rows.erase(position);
    if (block.rows.empty())
        m_blocks.erase(positionIn(m_blocks, at));
    m_byName.erase(*row);
    --m_size;
    row->block = nullptr;
    renumberFrom(at);
    return row;
}

void RowStore::rename(std::size_t index, std::string name)
{
    TableRow& row = *share(index);
    if (name != row.name)
        m_handleNames.rename(row.name, name);
    m_byName.erase(row);
    row.name = std::move(name);
    m_byName.insert(row);
    ++m_revision;
}

void RowStore::renameDirectly(std::size_t index, std::string name)
{
    if (const std::shared_ptr<const std::string> held = nameForHandle(at(index).name);
        held.use_count() > 1)
        m_formerNames[*held] = held;
    rename(index, std::move(name));
}

void RowStore::restore(std::shared_ptr<TableRow> row)
{
    const auto former = m_formerNames.extract(row->name);
    const std::shared_ptr<const std::string> held = former ? former.mapped().lock() : nullptr;
    if (held && *held != row->name && !find(*held)) {
        m_formerNames[*held] = held;
        m_handleNames.rename(std::string(*held), row->name);
    }
    insert(size(), std::move(row));
}

void RowStore::noteCopy(std::size_t from, std::size_t copy) const
{
    share(copy)->original = at(from).original != 0 ? at(from).original : at(from).id;
}

void RowStore::clear()
{
    for (const auto& block : m_blocks) {
        for (const auto& row : block->rows)
            row->block = nullptr;
    }
    m_byName.clear();
    m_size = 0;
    m_blocks.clear();
    ++m_revision;
}

std::string rowPath(std::string_view name)
{
    return pathText(Path{{PathStep::Kind::String, std::string(name), 0}});
}

void checkRowType(const Type& type)
{
    if (type.kind() != TypeKind::Struct)
        throw Failure(type.name() + " is not a reflected struct, so it cannot be a table's row");
    if (!lifecycle(type).construct || type.metadata().flag(keys::Abstract))
        throw Failure(type.name() + " is abstract, or has no default constructor");
}

} // namespace inspeqt::detail
