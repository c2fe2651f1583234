#pragma once

// The rows of a DataTable. To reflection they are a map from names, in an order of its own.

#include "datatable/rowindex.h"
#include "datatable/rownames.h"

#include <inspeqt/result.h>
#include <inspeqt/value.h>

#include <unordered_map>

namespace inspeqt {
class DataTable;
} // namespace inspeqt

namespace inspeqt::detail {

class RowStore;
struct RowBlock;

struct TableRow
{
    TableRow() = default;
    TableRow(const TableRow&) = delete;
    TableRow& operator=(const TableRow&) = delete;
    virtual ~TableRow() = default;

    /// The row's struct, which may be changed.
    virtual ObjectRef object() const = 0;

    std::string name;
    /// Unique in the process, and higher for a later row. Renaming, moving and undo keep it.
    std::uint64_t id = 0;
    /// The id of the row that it duplicates or, if that is a duplicate, of the first; else 0.
    std::uint64_t original = 0;
    /// Null while it is in no store.
    RowBlock* block = nullptr;
};

/// A run of rows. Moving a row shifts one run and renumbers the runs, not all the rows.
struct RowBlock
{
    const RowStore* store = nullptr;
    std::size_t first = 0;
    std::vector<std::shared_ptr<TableRow>> rows;
};

class IQ_REFLECTION_EXPORT RowStore
{
public:
    explicit RowStore(const Type& rowType);
    ~RowStore() { clear(); }

    /// Returns the store that the object is or, as a DataTable, holds; else null.
    static const RowStore* of(ObjectRef object);
    /// Null while the table has no row type.
    static const std::shared_ptr<RowStore>& of(const DataTable& table);

    const Type& rowType() const { return *m_type->valueType(); }
    /// The map that reflection sees.
    const Type& type() const { return *m_type; }
    std::size_t size() const { return m_size; }
    /// Goes up whenever a row is added, removed, renamed or moved.
    std::uint64_t revision() const { return m_revision; }

    const TableRow& at(std::size_t index) const { return *share(index); }
    const std::shared_ptr<TableRow>& share(std::size_t index) const;
    /// Null if there is none.
    const TableRow* find(std::string_view name) const { return m_byName.find(name); }
    std::size_t indexOf(const TableRow& row) const;
    /// Visits the rows from `first` on, until `visit` returns false.
    void forEach(std::size_t first, FunctionRef<bool(const TableRow&)> visit) const;
    std::vector<std::string> names() const;
    /// `stem`, or else the first of `stem_2`, `stem_3` and so on that no row has.
    std::string freeName(std::string_view stem) const;

    /// The name for a row handle to keep. It changes when the row of that name is renamed.
    std::shared_ptr<const std::string> nameForHandle(std::string name) const;

    /// The first of `count` ids in a row that no other row has.
    static std::uint64_t takeIds(std::size_t count);
    /// A default row that is in no store. Throws Failure if the type cannot make one.
    std::shared_ptr<TableRow> makeRow(std::string name) const;
    void reserve(std::size_t rows) { m_byName.reserve(rows); }
    // Indexes must be good, and names free. Only a file's row may come with a name that is in use,
    // if it is renamed before anything else uses the store.
    void insert(std::size_t index, std::shared_ptr<TableRow> row);
    std::shared_ptr<TableRow> take(std::size_t index);
    void rename(std::size_t index, std::string name);
    /// As rename(), for the program's own call. Where a button or a setter makes it, undo removes
    /// the row and adds one of the old name.
    void renameDirectly(std::size_t index, std::string name);
    /// Appends a row for reflection. If it takes back such a rename, the handles come back to it.
    void restore(std::shared_ptr<TableRow> row);
    void clear();
    /// Notes that one row duplicates another, so that a save gives it what the file keeps for that
    /// one, such as unknown columns.
    void noteCopy(std::size_t from, std::size_t copy) const;

private:
    std::size_t blockAt(std::size_t index) const;
    void renumberFrom(std::size_t block);

    const Type* m_type;
    std::vector<std::unique_ptr<RowBlock>> m_blocks;
    RowIndex m_byName;
    std::size_t m_size = 0;
    std::uint64_t m_revision = 0;
    mutable RowNames m_handleNames;
    /// For a name that renameDirectly() has taken from some handles, the one that they have now.
    std::unordered_map<std::string, std::weak_ptr<const std::string>> m_formerNames;
};

/// The map type of a table of these rows, such as "DataTable<Item>".
const Type& rowsType(const Type& rowType);

/// The path of a row in its table: `["sword"]`.
IQ_REFLECTION_EXPORT std::string rowPath(std::string_view name);
/// Throws Failure unless rows can be made of this type.
IQ_REFLECTION_EXPORT void checkRowType(const Type& type);

} // namespace inspeqt::detail
