#include "table/tablebars.h"

#include "controls/bars.h"
#include "controls/chipbar.h"
#include "controls/searchfield.h"
#include "table/gridview.h"
#include "table/tablecommands.h"
#include "table/tableeditorprivate.h"

#include <QAbstractButton>
#include <QPainter>

namespace inspeqt::detail {

namespace {

/// A button that looks like those in cells.
class BarButton final : public QAbstractButton
{
public:
    explicit BarButton(QWidget& parent)
        : QAbstractButton(&parent)
    {
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
    }

    QSize sizeHint() const override
    {
        const Theme theme(*this);
        return {fontMetrics().horizontalAdvance(text()) + theme.unit + theme.gap, theme.lineHeight};
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        const Theme theme(*parentWidget());
        QPainter painter(this);
        const bool isLit = isEnabled() && (underMouse() || isDown());
        theme.drawBox(painter, rect(),
                      !isEnabled() ? QColor()
                          : isLit  ? theme.border
                                   : theme.band,
                      hasFocus() ? theme.accent : theme.border);
        painter.setPen(isEnabled() ? theme.text : theme.disabledText);
        painter.drawText(rect(), Qt::AlignCenter, text());
    }
};

} // namespace

TableBars::TableBars(TableEditorPrivate& table)
    : m_table(table)
    , m_add(new BarButton(table.q))
    , m_duplicate(new BarButton(table.q))
    , m_remove(new BarButton(table.q))
    , m_chips(new ChipBar(table.q))
    , m_status(plainLabel(table.q))
{
    m_status->setWordWrap(true);
    QObject::connect(m_add, &QAbstractButton::clicked, &table, [&table] { addRowAndName(table); });
    QObject::connect(m_duplicate, &QAbstractButton::clicked, &table.q, &TableEditor::duplicateRows);
    QObject::connect(m_remove, &QAbstractButton::clicked, &table.q, &TableEditor::removeRows);
}

void TableBars::layOut(QWidget& grid)
{
    auto* line = new QHBoxLayout;
    line->addWidget(m_table.searchField, 1);
    line->addStretch();
    for (QAbstractButton* button : {m_add, m_duplicate, m_remove})
        line->addWidget(button);
    layOutBars(m_table.q, line, {m_chips}, grid);
    m_table.q.layout()->addWidget(m_status);
}

void TableBars::fitToStyle()
{
    const Theme theme(m_table.q);
    fitBars(m_table.q, shown != 0);
    m_status->setContentsMargins(2 * theme.gap, theme.gap, 2 * theme.gap, theme.gap);
    m_table.searchField->setPlaceholderText(TableEditor::tr("Search rows"));
    m_table.searchField->setAccessibleName(Inspector::tr("Search"));
    m_add->setText(TableEditor::tr("Add Row"));
    m_duplicate->setText(TableEditor::tr("Duplicate"));
    m_remove->setText(TableEditor::tr("Delete"));
    m_chips->setAccessibleName(Inspector::tr("Filters"));
    m_table.grid->setAccessibleName(TableEditor::tr("Table"));
    update();
}

void TableBars::update()
{
    const RowSource::Kind kind = m_table.source.kind();
    const bool hasButtons = shown.testFlag(TableEditor::RowButtons)
        && (kind == RowSource::Kind::Named || kind == RowSource::Kind::Array);
    const ContainerRights rights(m_table.source.container());
    const bool hasSelection = m_table.grid->selectionModel()->hasSelection();
    m_add->setEnabled(rights.canAdd);
    m_duplicate->setEnabled(rights.canAdd && hasSelection);
    m_remove->setEnabled(rights.canRemove && hasSelection);
    for (QAbstractButton* button : {m_add, m_duplicate, m_remove})
        button->setVisible(hasButtons);
    m_table.searchField->setVisible(shown.testFlag(TableEditor::SearchBar));
    const bool hasChoice =
        m_table.categories().size() > 1 || !m_table.context.categoryFilter.isEmpty();
    m_chips->setVisible(shown.testFlag(TableEditor::CategoryBar) && hasChoice);
    m_chips->setCategories(m_table.categories());
    m_chips->showFilters();
    updateStatus();
    updateEmptyText();
}

void TableBars::updateStatus()
{
    QString problem = notice;
    if (problem.isEmpty())
        problem = m_table.grid->currentIndex()
                      .data(TableEditor::ErrorRole)
                      .toString()
                      .section(u'\n', 0, 2);
    const auto all = static_cast<int>(m_table.source.count());
    const int lines = m_table.cells.rowCount();
    QString counts =
        all == 1 ? TableEditor::tr("1 row") : TableEditor::tr("%Ln rows", nullptr, all);
    if (m_table.isSearching())
        counts = TableEditor::tr("Searching %1…").arg(counts);
    else if (lines != all)
        counts = TableEditor::tr("%L1 of %2").arg(lines).arg(counts);
    if (const std::size_t selected = m_table.selectedRows().size(); selected > 1)
        counts = TableEditor::tr("%L1 selected, %2").arg(selected).arg(counts);

    const Theme theme(m_table.q);
    setTextColor(*m_status, problem.isEmpty() ? theme.dimText : theme.error);
    const bool hasTable = m_table.source.kind() != RowSource::Kind::None;
    m_status->setText(!problem.isEmpty() ? problem.left(1000) : hasTable ? counts : QString());
}

void TableBars::updateEmptyText()
{
    GridView& grid = *m_table.grid;
    const RowSource& source = m_table.source;
    if (source.kind() == RowSource::Kind::None) {
        grid.setEmptyText(TableEditor::tr("There is no table"),
                          QString::fromStdString(source.status().message()));
    } else if (source.count() == 0) {
        grid.setEmptyText(TableEditor::tr("There are no rows"),
                          m_add->isEnabled()
                              ? TableEditor::tr("Add one, or paste some from a spreadsheet.")
                              : QString());
    } else if (m_table.isSearching()) {
        grid.setEmptyText(Inspector::tr("Searching…"), {});
    } else {
        grid.setEmptyText(
            Inspector::tr("Nothing matches “%1”").arg(m_table.searchField->text().simplified()),
            m_table.context.categoryFilter.isEmpty()
                ? Inspector::tr("Try fewer or shorter words.")
                : TableEditor::tr("Choose All to search every column."));
    }
}

} // namespace inspeqt::detail
