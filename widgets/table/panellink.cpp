#include "table/panellink.h"

#include "controls/cellview.h"

#include <inspeqt/tableeditor.h>

namespace inspeqt::detail {

CellView& PanelLink::view() const
{
    return dynamic_cast<CellView&>(
        *m_panel->findChild<QAbstractItemView*>(QString(), Qt::FindDirectChildrenOnly));
}

void PanelLink::setPanel(Inspector* panel)
{
    if (m_panel) {
        cancelInput();
        view().setWithheldText({}, {});
        m_panel->setTitle({});
        m_panel->clear();
    }
    m_panel = panel;
    m_rows.clear();
    m_targets.clear();
    if (m_panel)
        m_panel->clear();
}

void PanelLink::show(const RowSource& source, const std::vector<std::size_t>& rows,
                     const QLocale& locale)
{
    if (!m_panel)
        return;
    const bool isWithheld = rows.size() > mostRows;
    const QString count = TableEditor::tr("%Ln rows", nullptr, static_cast<int>(rows.size()));
    view().setWithheldText(
        isWithheld ? TableEditor::tr("%1 are selected").arg(count) : QString(),
        TableEditor::tr(
            "The panel edits up to %L1 at once. Paste and Fill Down work on any number.")
            .arg(mostRows));
    m_rows = isWithheld ? std::vector<std::size_t>() : rows;
    std::vector<Target> targets;
    targets.reserve(m_rows.size());
    for (const std::size_t row : m_rows)
        targets.push_back(source.targetOf(row));
    if (source.kind() == RowSource::Kind::Objects || m_rows.empty())
        m_panel->setTitle({});
    else if (m_rows.size() > 1)
        m_panel->setTitle(count);
    else
        m_panel->setTitle(
            source.kind() == RowSource::Kind::Named
                ? source.labelOf(rows.front(), locale)
                : TableEditor::tr("Row %1").arg(source.labelOf(rows.front(), locale)));
    if (targets != m_targets) {
        m_targets = targets;
        m_panel->setTargets(std::move(targets));
    }
}

void PanelLink::follow(const RowSource& source, const RowMoves& moves)
{
    for (std::size_t i = 0; i < m_rows.size() && !moves.empty(); ++i) {
        const std::size_t row = m_rows[i] < moves.size() ? moves[m_rows[i]] : noRow;
        if (row == noRow || source.targetOf(row) != m_targets[i]) {
            cancelInput();
            return;
        }
    }
}

void PanelLink::showMarks(const TableModel& cells)
{
    const std::vector<Result> marks = cells.marksOf(m_rows.size() == 1 ? m_rows.front() : noRow);
    const bool hadMarks = std::exchange(m_hasMarks, !marks.empty());
    if (m_panel && (hadMarks || m_hasMarks))
        m_panel->setProblems(marks);
}

bool PanelLink::isInUse() const
{
    return m_panel && !view().rowsInUse().empty();
}

void PanelLink::leaveRowInUse() const
{
    if (m_panel)
        view().setRowInUse(nullptr);
}

void PanelLink::cancelInput() const
{
    if (m_panel)
        view().cancelInput();
}

} // namespace inspeqt::detail
