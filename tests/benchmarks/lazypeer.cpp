#include "lazypeer.h"

#include "frames.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace bench {
namespace {

constexpr int rowsInCategory = 20;

/// An index's id is 0 for a category, and else one more than the number of its category.
class LazyModel : public QAbstractItemModel
{
public:
    explicit LazyModel(int count)
        : m_count(count)
    {
    }

    QModelIndex index(int row, int column, const QModelIndex& parent) const override
    {
        return createIndex(row, column, static_cast<quintptr>(parent.row()) + 1);
    }
    QModelIndex parent(const QModelIndex& child) const override
    {
        const auto id = static_cast<int>(child.internalId());
        return id == 0 ? QModelIndex() : createIndex(id - 1, 0);
    }
    int rowCount(const QModelIndex& parent) const override
    {
        if (!parent.isValid())
            return m_count / rowsInCategory;
        return parent.internalId() == 0 ? rowsInCategory : 0;
    }
    int columnCount(const QModelIndex&) const override { return 2; }
    QVariant data(const QModelIndex& index, int role) const override
    {
        if (role != Qt::DisplayRole)
            return {};
        if (index.internalId() == 0)
            return index.column() == 0 ? QStringLiteral("Group %1").arg(index.row()) : QString();
        const int number = index.parent().row() * rowsInCategory + index.row();
        return index.column() == 0 ? QStringLiteral("Property %1").arg(number)
                                   : QString::number(number * 0.25);
    }

private:
    int m_count;
};

/// Paints a field's box round each value.
class FieldDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override
    {
        painter->save();
        if (index.column() == 1 && index.internalId() != 0) {
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(option.palette.color(QPalette::Mid));
            painter->setBrush(option.palette.base());
            painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 2.5, -4.5, -2.5), 4, 4);
        }
        painter->setPen(option.palette.color(QPalette::Text));
        painter->drawText(option.rect.adjusted(6, 0, -6, 0), Qt::AlignVCenter,
                          index.data().toString());
        painter->restore();
    }
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override
    {
        return {0, option.fontMetrics.height() * 7 / 4};
    }
};

} // namespace

Seconds openLazyTree(int count)
{
    LazyModel model(count);
    std::optional<QTreeView> tree;
    return timeOpening([&]() -> QWidget& {
        tree.emplace().setUniformRowHeights(true);
        tree->setHeaderHidden(true);
        tree->setItemDelegate(new FieldDelegate(&*tree));
        tree->setModel(&model);
        tree->setColumnWidth(0, panelSize.width() * 2 / 5);
        tree->expandToDepth(0);
        return *tree;
    });
}

} // namespace bench
