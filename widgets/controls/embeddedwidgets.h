#pragma once

#include "controls/cellview.h"

namespace inspeqt::detail {

/// The real widgets of editors. One with no paint function lives while its row is in view; one with
/// a paint function, from a click until it loses the focus.
class EmbeddedWidgets : public QObject
{
public:
    explicit EmbeddedWidgets(CellView& view)
        : m_view(view)
    {
    }

    /// Makes the widget if need be, and gives it the focus. Null if the editor made none.
    QWidget* open(const PartRef& spot);
    /// The painted part of the row that a widget covers; -1 if there is none.
    int openedPart(const Row& row) const;
    /// The part whose widget has the focus, if Tab would now take it out of that widget.
    PartRef spotLeftByTab(bool forwards) const;
    /// The row of the widget that the user is in; else null.
    Row* rowInUse() const;
    /// Call it while the view is busy.
    void place(const std::vector<Row*>& visibleRows);
    /// Takes the focus from the widget that has it, so that it writes what it holds back.
    /// False if its row then has a problem.
    bool commit();
    void clear();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Entry
    {
        PartRef spot;
        QPointer<QWidget> widget;
        Retained<Type> type;
        bool isOnDemand = false;
    };

    QWidget* widgetFor(const PartRef& spot, const PartData& part);
    QWidget* create(const PartRef& spot, const PartData& part);
    bool isStillNeeded(const Entry& entry, const std::vector<Row*>& visibleRows) const;
    void discard(const Entry& entry);

    CellView& m_view;
    std::vector<Entry> m_entries;
    std::size_t m_revision = 0;
};

} // namespace inspeqt::detail
