#pragma once

#include "controls/partpainter.h"

#include <QAbstractItemView>
#include <QTimer>

namespace inspeqt::detail {

class CellMouse;
class Editing;
class ViewOwner;
class EmbeddedWidgets;
class FieldEdit;

/// One part of one row's cell.
struct PartRef
{
    int partIn(const Row& other) const { return row.get() == &other ? part : -1; }

    RowRef row;
    int part = -1;
};

/// What the panel's tree and the table's grid share: painted cells, and the typing, popups and real
/// widgets that work them. In the grid, each cell is a Row.
class CellView : public EditorHost
{
public:
    QAbstractItemView& widget() const { return m_widget; }
    ViewOwner& owner() const { return m_owner; }
    const Theme& theme() const { return m_theme; }
    Editing& editing() const { return *m_editing; }
    EmbeddedWidgets& widgets() const { return *m_widgets; }

    /// cellOf() returns the cell as it was last built; freshCell() builds it again.
    std::shared_ptr<CellData> cellOf(Row& row) const;
    std::shared_ptr<CellData> freshCell(Row& row);
    /// Empty if the part is gone.
    QRect rectOf(const PartRef& spot) const;

    /// Whether the user is dragging, typing or choosing.
    bool isInUse() const;
    /// The row that the user has last worked, for as long as it is current and the view has the
    /// focus. Their next keys are meant for it.
    Row* rowInUse() const;
    void setRowInUse(Row* row);
    /// That row, and those with an open editor or with text that awaits correction. No filter may
    /// take them.
    std::vector<Row*> rowsInUse() const;
    /// Writes what is being scrubbed, chosen or typed. False if that was refused, now or as the
    /// focus left the view, or if any text awaits correction, whose row is then revealed.
    bool commitInput();
    /// Opens the field of some text that awaits correction, unless one is open.
    void reopenInvalidText();
    /// Gives up any drag, popup and typing, and writes nothing.
    void cancelInput();

    void setHighlights(const QStringList& words);
    /// What is shown when there are no rows.
    void setEmptyText(const QString& headline, const QString& advice);
    /// Shown in place of that while a table holds its selection back; empty when it does not.
    void setWithheldText(const QString& headline, const QString& advice);

    /// Runs the host's or an editor's code for a row, and shows a failure or an exception there.
    bool attempt(const PartRef& spot, FunctionRef<Result()> work);
    void setProblem(Row& row, std::optional<Problem> problem);
    /// Text that awaits correction stays, unless it is at `path`.
    void clearProblems(std::string_view path);

    const InspectorContext& inspectorContext() const override;
    ContextData contextOf(Row& row) override;
    void report(Row& row, const Result& result) override;
    void showPopup(Row& row, const PropertyHandle& handle, QWidget* popup) override;

    /// Null where there is none.
    virtual Row* currentRow() const = 0;
    /// Brings the row into view, and makes it current.
    virtual void reveal(Row& row) = 0;
    virtual PartGeometry partsOf(const Row& row, const CellData& cell) const = 0;
    /// Where a popup opens that no part has asked for.
    virtual QRect valueRect(const Row& row) const = 0;
    /// Puts a real widget of the row in its place.
    virtual void position(QWidget& child, const Row& row, const QRect& rect) const;
    /// A field is about to open; `typed` is the key that opened it, if one did.
    virtual void prepareField(FieldEdit& /*field*/, const QString& /*typed*/) {}
    /// Tab has left the row's last part. False if there is nowhere to go.
    virtual bool moveOnFrom(Row& from, bool forwards) = 0;
    /// Whether other cells are selected with the row's, which take what is entered there.
    virtual bool isOneOfSeveral(const Row& /*row*/) const { return false; }
    /// Runs `edit` on the part and on the matching part of each selected cell, as one undo step.
    virtual Result editSelection(const PartRef& spot, FunctionRef<Result(const PartData&)> edit);

    /// While the view is busy, rows must stay: user code that is called then may ask for a refresh.
    virtual bool isBusy() const = 0;
    virtual void whileBusy(FunctionRef<void()> work) const = 0;

protected:
    /// `widget` is the derived class itself, which must set `m_mouse`.
    CellView(QAbstractItemView& widget, ViewOwner& owner);
    ~CellView();

    /// Builds the cells in view, drops the others, and places the real widgets.
    virtual void settle() = 0;
    virtual std::shared_ptr<CellData> buildCell(Row& row);
    /// The row's cell has been built again.
    virtual void showNewCell(Row& row, const CellData& old) = 0;
    /// The row's problem has come, gone or changed.
    virtual void showProblem(Row& row) = 0;
    /// Shows a failure that belongs to no row.
    virtual void notice(const QString& message) = 0;
    /// The row that was in use is so no longer.
    virtual void noteRowLeft() {}

    /// As rowInUse(), even if another row has just become current.
    const Row* lastRowInUse() const { return m_rowInUse.get(); }
    /// Fills in everything but `isCurrent` and `isBare`.
    RowState stateOf(const Row& row) const;
    void paintEmptyText(QPainter& painter) const;
    /// As freshCell(), with all the rows read in one hold of their objects' guard.
    void freshenCells(const std::vector<Row*>& rows);
    void dropCellsExcept(const std::vector<Row*>& kept);
    void placeWidgets(const std::vector<Row*>& visible);
    /// Call it when every row has gone.
    void forgetRows();
    /// True during a drag, which takes every key; Escape cancels it.
    bool dragTakesKey(const QKeyEvent& event);
    /// Whether a drag or the current cell wants a key that may be a shortcut of the host's.
    bool claimsKey(const QKeyEvent& event) const;
    /// Opens the current cell's field for an input method's text.
    void compose(QInputMethodEvent& event);

    Theme m_theme;
    std::unique_ptr<EmbeddedWidgets> m_widgets;
    std::unique_ptr<Editing> m_editing;
    std::unique_ptr<CellMouse> m_mouse;
    /// Calls settle() once the events at hand are done.
    QTimer m_settleTimer;

private:
    bool hasFocusInside() const;
    std::vector<Row*> rowsWithInvalidText() const;
    Row* firstInvalidValue() const;

    QAbstractItemView& m_widget;
    ViewOwner& m_owner;
    QStringList m_highlights;
    std::pair<QString, QString> m_emptyText;
    std::pair<QString, QString> m_withheldText;
    mutable std::vector<RowRef> m_rowsWithCells;
    std::vector<RowRef> m_rowsWithProblems;
    RowRef m_rowInUse;
    RowRef m_refusedOnLeaving;
};

} // namespace inspeqt::detail
