#pragma once

#include "table/tablemodel.h"

#include <inspeqt/inspector.h>

#include <QPointer>

namespace inspeqt::detail {

class CellView;

/// Shows a table's selected rows in a panel.
class PanelLink
{
public:
    /// The panel reads every row for each of its values, so it is given no more than these.
    static constexpr std::size_t mostRows = 2000;

    PanelLink() = default;
    PanelLink(const PanelLink&) = delete;
    PanelLink& operator=(const PanelLink&) = delete;
    ~PanelLink() { setPanel(nullptr); }

    Inspector* panel() const { return m_panel; }
    /// The old panel is left empty.
    void setPanel(Inspector* panel);
    /// It leaves the panel alone if that has these rows already.
    void show(const RowSource& source, const std::vector<std::size_t>& rows, const QLocale& locale);
    /// Gives up what is being typed in the panel, if the rows that it was meant for have moved.
    void follow(const RowSource& source, const RowMoves& moves);
    /// Gives the panel the problems of its row, if it shows just one.
    void showMarks(const TableModel& cells);
    void cancelInput() const;
    /// Whether the user is working a row of the panel.
    bool isInUse() const;
    void leaveRowInUse() const;
    /// False if the panel's text was refused.
    bool commit() const { return !m_panel || m_panel->commitPendingEdit(); }
    /// The panel's; there must be one.
    CellView& view() const;

private:
    QPointer<Inspector> m_panel;
    std::vector<std::size_t> m_rows;
    std::vector<Target> m_targets;
    bool m_hasMarks = false;
};

} // namespace inspeqt::detail
