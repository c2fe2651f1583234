#pragma once

#include "controls/cellview.h"
#include "inspector/rowgeometry.h"
#include "inspector/rowmodel.h"

#include <QTreeView>

class QScrollArea;

namespace inspeqt::detail {

class Folding;

/// Shows the rows as painted controls. Only those in view have a cell.
class PropertyView final : public QTreeView, public CellView
{
    Q_OBJECT

public:
    PropertyView(ViewOwner& owner, RowModel& rows, Inspector& inspector);
    ~PropertyView() override;

    Inspector& inspector() const { return m_inspector; }
    RowModel& rows() const { return m_rows; }
    Folding& folding() const { return *m_folding; }

    /// Null where there is none.
    Row* rowUnder(const QPoint& point) const;
    Row* currentRow() const override { return m_rows.rowOrNull(currentIndex()); }
    Row* rowAfter(const Row& row) const
    {
        return m_rows.rowOrNull(indexBelow(m_rows.indexOf(row)));
    }
    void makeCurrent(Row& row);
    /// Unfolds what lies above the row, scrolls to it and makes it current.
    void reveal(Row& row) override;
    /// Opens the key or the value of a row that has just been added.
    void openAdded(Row& row, Focus focus);
    /// The row that is cut by the top edge, and by how much.
    std::pair<std::string, int> scrollPosition();
    void setScrollPosition(const std::string& id, int offset);

    RowGeometry geometryOf(const Row& row, const CellData& cell) const;
    PartGeometry partsOf(const Row& row, const CellData& cell) const override;
    QRect valueRect(const Row& row) const override;

    /// Brings rows and cells into line with the objects, and repaints those that differ.
    void refresh();
    /// The same for the rows in view alone.
    void poll();
    /// Lays the rows out again before they are next used.
    void relayout() { scheduleDelayedItemsLayout(); }

    double split() const { return m_split; }
    void setSplit(double share);

    /// As tall as its rows, and scrolled by the areas round it: see outerscrolling.cpp.
    bool isSizedToRows() const { return m_isSizedToRows; }
    void setSizedToRows(bool sized);
    /// The part of the viewport that the widgets round it do not cut off.
    QRect exposedRect() const;
    /// Scrolls down, in whichever area scrolls the rows. Returns how far the viewport has moved up.
    int scrollBy(int distance);
    void scrollTo(const QModelIndex& index, ScrollHint hint = EnsureVisible) override;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

    bool isBusy() const override { return m_rows.isBusy(); }
    void whileBusy(FunctionRef<void()> work) const override;
    bool moveOnFrom(Row& from, bool forwards) override;
    Result append(Row& row) override;
    void showAdded(const PropertyHandle& added, Focus focus) override;
    void onRefresh(QObject* receiver, std::function<void()> update) override;

    void keyboardSearch(const QString& text) override;
    void dataChanged(const QModelIndex& topLeft, const QModelIndex& bottomRight,
                     const QList<int>& roles) override;
    void reset() override;

Q_SIGNALS:
    void refreshed();
    /// A failure that has no row to be shown at.
    void noticed(const QString& message);
    /// The row that was in use is so no longer.
    void rowLeft();
    /// It may come in the middle of a change to the rows.
    void currentRowChanged();
    /// A click or a key has been dealt with, and the host's code may run.
    void inputHandled();

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void inputMethodEvent(QInputMethodEvent* event) override { compose(*event); }
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                 const QModelIndex& index) const override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void scrollContentsBy(int dx, int dy) override;
    void wheelEvent(QWheelEvent* event) override;
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    void updateGeometries() override;

private:
    std::shared_ptr<CellData> buildCell(Row& row) override;
    void handleKey(QKeyEvent& event);
    int heightOfRows() const;
    /// The scroll area that scrolls the rows in the view's place; else null.
    QScrollArea* outerArea() const;
    void showNewCell(Row& row, const CellData& old) override;
    void showProblem(Row& row) override;
    void notice(const QString& message) override { Q_EMIT noticed(message); }
    void noteRowLeft() override { Q_EMIT rowLeft(); }

    int splitWidth() const;
    std::vector<Row*> visibleRows() const;
    bool syncRows();
    /// Whether the row's paint functions may now draw something else than those of `old` did.
    bool paintsAnew(const Row& row, const CellData& old) const;
    bool measure(Row& row);
    /// Gives the rows in view their cells and heights, and takes the cells of the others.
    void measureVisibleRows();
    /// The same, and then puts the real widgets in their places.
    void settle() override;

    RowModel& m_rows;
    Inspector& m_inspector;
    double m_split = 0.4;
    bool m_isMeasuring = false;
    bool m_isPolling = false;
    bool m_isSizedToRows = false;
    /// As the layouts round the view have last been told.
    int m_heightOfRows = 0;
    DecorationColumns m_decorations;

    std::unique_ptr<Folding> m_folding;
};

} // namespace inspeqt::detail
