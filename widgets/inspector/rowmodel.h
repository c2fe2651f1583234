#pragma once

#include "base/scopedvalue.h"
#include "model/search/treesearch.h"

#include <QAbstractItemModel>

#include <inspeqt/inspector.h>

namespace inspeqt::detail {

struct ElementPosition;

/// The item model of the tree. A row's children are listed when they are first asked for, and its
/// value is read each time.
class RowModel : public QAbstractItemModel
{
    Q_OBJECT

public:
    explicit RowModel(const InspectorContext& context);

    /// While the result lives, rows must stay: user code that is called then may ask for a refresh.
    [[nodiscard]] ScopedValue<int> markBusy() const { return {m_busyCount, m_busyCount + 1}; }
    bool isBusy() const { return m_busyCount > 0; }
    /// Lists the rows anew from the context's session.
    void reset();
    /// Brings the listed rows into line with the objects, going down only through rows that are
    /// wanted. True if any came or went.
    bool sync(FunctionRef<bool(const Row&)> isWanted);
    /// Makes the next sync() list every row again.
    void invalidate() { ++m_ownRevision; }
    /// Keeps only these rows from the next sync() on, and `kept`; null keeps all.
    void setMatches(std::shared_ptr<const Matches> matches, const std::vector<Row*>& kept = {});
    /// Keeps the row that these keys lead to as well, until the next setMatches().
    void addMatch(std::span<const std::string> keys);
    /// Lets the categories that these rows are in pass the category filter.
    void keepCategoriesOf(const std::vector<Row*>& rows);
    bool keepsCategories() const { return !m_keptCategories.isEmpty(); }
    /// Whether a search has found something under the row.
    bool leadsToMatch(const Row& row) const;
    /// Every top-level category and those within, in order, with its translated name.
    const Categories& categories() const { return m_categories; }

    Row& root() const { return *m_root; }
    /// The root for an invalid index.
    Row& rowAt(const QModelIndex& index) const;
    Row* rowOrNull(const QModelIndex& at) const { return at.isValid() ? &rowAt(at) : nullptr; }
    QModelIndex indexOf(const Row& row, int column = 0) const;
    const Rows& childrenOf(Row& row) const;
    /// Lists what lies on the way. Null if there is no such row.
    Row* findRow(std::string_view path) const;
    /// The same for a value under a button, or in the selection if that is null.
    Row* findRow(const PropertyHandle& value, Row* button) const;
    void announce(const Row& row);

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 2; }
    bool hasChildren(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::size_t revision() const;
    Rows list(Row& row, const Contents& contents) const;
    Row& listed(Row& row) const;
    /// Sets `showsAll` if the row or one above it shows all that is under it.
    const Matches* matchesUnder(const Row& row, bool& showsAll) const;
    void syncRow(Row& row, FunctionRef<bool(const Row&)> isWanted);
    void merge(Row& parent, Rows fresh);
    void removeMissing(Row& parent, const Rows& fresh);
    Row* findUnder(Row& row, std::span<const PathStep> steps,
                   const ElementPosition* place = nullptr) const;

    const InspectorContext& m_context;
    std::unique_ptr<Row> m_root;
    std::shared_ptr<const Matches> m_matches;
    QStringList m_keptCategories;
    std::size_t m_ownRevision = 1;
    bool m_hasChanged = false;
    mutable Categories m_categories;
    mutable int m_busyCount = 0;
};

} // namespace inspeqt::detail
