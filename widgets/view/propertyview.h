#pragma once

#include "rows/rowmodel.h"
#include "view/rowgeometry.h"

#include <QTimer>
#include <QTreeView>

namespace inspeqt::detail {

class Editing;
class EmbeddedWidgets;
class Folding;
class MouseInput;

/// One part of one row's cell.
struct Spot
{
    int partIn(const Row& other) const { return row.get() == &other ? part : -1; }

    RowRef row;
    int part = -1;
};

/// Shows the rows as painted controls. Only those in view have a cell.
class PropertyView final : public QTreeView, public EditorHost
{
    Q_OBJECT

public:
    PropertyView(RowModel& rows, Inspector& inspector);
    ~PropertyView() override;

    Inspector& inspector() const { return m_inspector; }
    RowModel& rows() const { return m_rows; }
    const Theme& theme() const { return m_theme; }
    Editing& editing() const { return *m_editing; }
    EmbeddedWidgets& widgets() const { return *m_widgets; }
    Folding& folding() const { return *m_folding; }

    /// Null where there is none.
    Row* rowUnder(const QPoint& point) const;
    Row* currentRow() const;
    Row* rowAfter(const Row& row) const;
    Row* rowBefore(const Row& row) const;
    void makeCurrent(Row& row);
    /// Unfolds what lies above the row, scrolls to it and makes it current.
    void reveal(Row& row);
    /// The row that is cut by the top edge, and by how much.
    std::pair<std::string, int> scrollPosition();
    void setScrollPosition(const std::string& id, int offset);

    /// The cell as it was last painted, and as it is now.
    std::shared_ptr<CellData> cellOf(Row& row) const;
    std::shared_ptr<CellData> freshCell(Row& row);
    RowGeometry geometryOf(const Row& row, const CellData& cell) const;
    /// Empty if the spot is gone.
    QRect rectOf(const Spot& spot) const;

    /// Brings rows and cells into line with the objects, and repaints those that differ.
    void refresh();
    /// The same for the rows in view alone.
    void poll();
    /// Whether the user is dragging, typing or choosing.
    bool isInUse() const;
    /// Gives up any drag, popup and typing, and writes nothing.
    void cancelInput();
    /// Lays the rows out again before they are next used.
    void relayout() { scheduleDelayedItemsLayout(); }

    double split() const { return m_split; }
    void setSplit(double share);
    void setHighlights(const QStringList& words);
    /// What is shown when there are no rows.
    void setEmptyText(const QString& headline, const QString& advice);

    /// Runs the host's or an editor's code for a row, and shows a failure or an exception there.
    bool attempt(const Spot& spot, FunctionRef<Result()> work);
    void setProblem(Row& row, std::optional<Problem> problem);
    /// Text that awaits correction stays, unless it is at `path`.
    void clearProblems(std::string_view path);

    const Subject& subject() const override { return m_rows.subject(); }
    void report(Row& row, const Result& result) override;
    void unfold(Row& row) override;
    void showPopup(Row& row, const PropertyHandle& handle, QWidget* popup) override;
    void onRefresh(QObject* receiver, std::function<void()> update) override;

    void keyboardSearch(const QString& text) override;
    void dataChanged(const QModelIndex& topLeft, const QModelIndex& bottomRight,
                     const QList<int>& roles) override;
    void reset() override;

Q_SIGNALS:
    void refreshed();
    /// A failure that has no row to be shown at.
    void noticed(const QString& message);

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void inputMethodEvent(QInputMethodEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                 const QModelIndex& index) const override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    int splitWidth() const;
    std::vector<Row*> visibleRows() const;
    bool syncRows();
    /// Whether the row's paint functions may now draw something else than those of `old` did.
    bool paintsAnew(const Row& row, const CellData& old) const;
    void refreshCells();
    bool measure(Row& row);
    /// Gives the rows in view their cells and heights, and takes the cells of the others.
    void measureVisibleRows();
    /// The same, and then puts the real widgets in their places.
    void settle();

    RowModel& m_rows;
    Inspector& m_inspector;
    Theme m_theme;
    double m_split = 0.4;
    QStringList m_highlights;
    QString m_emptyHeadline;
    QString m_emptyAdvice;
    mutable std::vector<RowRef> m_rowsWithCells;
    std::vector<RowRef> m_rowsWithProblems;
    QTimer m_settleTimer;
    bool m_isMeasuring = false;
    bool m_isPolling = false;

    std::unique_ptr<Folding> m_folding;
    std::unique_ptr<EmbeddedWidgets> m_widgets;
    std::unique_ptr<Editing> m_editing;
    std::unique_ptr<MouseInput> m_mouse;
};

} // namespace inspeqt::detail
