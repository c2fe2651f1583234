#include "outliner.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace level {

namespace {
enum Column { NameColumn, IdColumn };
} // namespace

Outliner::Outliner(Document& document, QWidget* parent)
    : QTreeWidget(parent)
    , m_document(document)
{
    setHeaderLabels({tr("Name"), tr("Id")});
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);
    header()->resizeSection(IdColumn, 3 * fontMetrics().height());
    setFrameShape(NoFrame);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSelectionMode(ExtendedSelection);

    connect(&document, &Document::changed, this, &Outliner::showDocument);
    connect(&document, &Document::selectionChanged, this, &Outliner::showDocument);
    connect(this, &QTreeWidget::itemSelectionChanged, this, &Outliner::selectInDocument);
    showDocument();
}

void Outliner::showDocument()
{
    const QScopedValueRollback showing(m_isShowing, true);
    const World& world = m_document.world();
    int row = 0;
    for (const EntityId id : world.entities()) {
        QTreeWidgetItem* item =
            row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        item->setText(NameColumn, QString::fromStdString(world.find<Identity>(id)->name));
        item->setData(IdColumn, Qt::DisplayRole, id.number());
        if (item->isSelected() != m_document.selection().contains(id))
            item->setSelected(!item->isSelected());
        ++row;
    }
    while (topLevelItemCount() > row)
        delete topLevelItem(topLevelItemCount() - 1);
}

void Outliner::selectInDocument()
{
    if (m_isShowing)
        return;
    Entities selected;
    for (const QTreeWidgetItem* item : selectedItems())
        selected.emplace(item->data(IdColumn, Qt::DisplayRole).toUInt());
    m_document.select(std::move(selected));
}

} // namespace level
