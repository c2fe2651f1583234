#pragma once

#include <inspeqt/inspector.h>

namespace inspeqt {

namespace detail {
class TableEditorPrivate;
} // namespace detail

/// A grid with a row for each struct and a column for each property, edited with the panel's own
/// editors. It shows a DataTable, an array of structs, or a selection of objects.
///     TableEditor grid;
///     grid.setTable(&items);
///     grid.setInspector(&panel);
/// Its paths start at the table: `["sword"].damage` in a DataTable, and else `[3].damage`. Row
/// numbers count in the table's own order, which sorting and searching never change, except in
/// model(). Use it from the GUI thread; only requestRefresh() may be called from another.
class IQ_WIDGETS_EXPORT TableEditor : public QWidget
{
    Q_OBJECT
    Q_PROPERTY(Bars bars READ bars WRITE setBars)
    Q_PROPERTY(bool readOnly READ isReadOnly WRITE setReadOnly)
    Q_PROPERTY(QString baseDirectory READ baseDirectory WRITE setBaseDirectory)
    Q_PROPERTY(QStringList categoryFilter READ categoryFilter WRITE setCategoryFilter)

public:
    /// What model() offers beyond Qt's roles.
    enum Role {
        PathRole = Inspector::PathRole,   ///< A QString; in column 0 it is the row's path.
        ErrorRole = Inspector::ErrorRole, ///< A QString: the cell's problems, or a refusal.
    };

    /// The strips above the grid.
    enum Bar { SearchBar = 0x1, CategoryBar = 0x2, RowButtons = 0x4 };
    Q_DECLARE_FLAGS(Bars, Bar)
    Q_FLAG(Bars)

    /// An empty grid.
    explicit TableEditor(QWidget* parent = nullptr);
    ~TableEditor() override;

    /// Shows the DataTable or the array that `owner` is, or holds at `path`. Anything else gives an
    /// empty grid that says why, and the same failure.
    Result setTable(const Target& owner, std::string_view path = {});
    /// Borrows the object, as Target::borrow() does. Null clears the grid.
    template <class T>
    Result setTable(T* owner, std::string_view path = {})
    {
        return setTable(owner ? Target::borrow(*owner) : Target(), path);
    }
    /// As clear().
    void setTable(std::nullptr_t) { clear(); }
    /// Shows objects side by side, one a row, with the properties that they have in common.
    void setTargets(std::vector<Target> targets);
    /// Shows nothing. The undo stack keeps its commands.
    void clear();

    /// Shows the selected rows in `panel`, which is not owned; null stops that. The two then share
    /// this table's undo stack or sink, and each follows the other's edits.
    void setInspector(Inspector* panel);
    /// See setInspector().
    Inspector* inspector() const;

    /// As Inspector::setUndoStack().
    void setUndoStack(QUndoStack* stack);
    /// Never null.
    QUndoStack* undoStack() const;
    /// For a host with its own undo system: `sink` gets one applied record for each commit, in
    /// place of the stack, and Ctrl+Z is left to the host. An empty function goes back to the
    /// stack.
    void setUndoSink(std::function<void(const UndoRecord&)> sink);
    /// As Inspector::setEditHandler(). The table and inspector() share one handler, whichever of
    /// them is given it.
    void setEditHandler(EditHandler handler);

    /// Refuses every edit, in inspector() too. Sorting, searching and copying still work.
    void setReadOnly(bool readOnly);
    /// See setReadOnly().
    bool isReadOnly() const;
    /// All are shown at first.
    void setBars(Bars bars);
    /// See setBars().
    Bars bars() const;
    /// As Inspector::setBaseDirectory().
    void setBaseDirectory(const QString& directory);
    /// See setBaseDirectory().
    QString baseDirectory() const;
    /// This table's own editors and layouts, which come before EditorRegistry::shared().
    EditorRegistry& editors();

    /// The categories of all columns, in order, whatever the filter.
    QStringList categories() const;
    /// Shows only the columns of these categories and their subcategories; empty shows all.
    void setCategoryFilter(const QStringList& categories);
    /// See setCategoryFilter().
    QStringList categoryFilter() const;
    /// Shows the rows whose name and shown cells hold every word between them.
    void setSearchText(const QString& text);
    /// See setSearchText().
    QString searchText() const;
    /// True until the last match is in model().
    bool isSearching() const;
    /// Sorts the view by a column of model(); with -1 it shows the table's own order.
    void sortByColumn(int column, Qt::SortOrder order = Qt::AscendingOrder);
    /// Marks cells and their rows, and a single row's values in inspector(). The paths are as for
    /// handle(). An edit of a cell takes its marks away.
    void setProblems(const std::vector<Result>& problems);

    /// The selected rows, in the order in which they are shown.
    std::vector<std::size_t> selectedRows() const;
    /// Rows that do not exist, or that the search hides, are passed over.
    void selectRows(const std::vector<std::size_t>& rows);

    /// A handle on a row or on something in it, whose edits reach the undo stack.
    PropertyHandle handle(std::string_view path) const;
    /// Scrolls to the row, or the cell that holds `path`, and selects it. False if there is none,
    /// or the search or the filter hides it.
    bool showCell(std::string_view path);
    /// As showCell(), and then opens the cell's editor. False also if it cannot be edited.
    bool editCell(std::string_view path);
    /// The current cell's path; empty if there is none.
    std::string currentCell() const;
    /// Commits text that is being typed, here or in inspector(); call it before saving. False if
    /// the text was refused, or if text at some row awaits correction.
    bool commitPendingEdit();

    // What the menu and the keys do to the selection, for a host's own menus. Each is one undo
    // step, all or nothing. A failure is shown in the grid too.

    /// Appends a default row.
    Result addRow();
    /// Inserts a copy of each selected row.
    Result duplicateRows();
    /// Removes the selected rows.
    Result removeRows();
    /// Copies the selected cells as tab-separated text, as spreadsheets give and take it.
    Result copy();
    /// Writes the clipboard's cells from the selection on.
    Result paste();
    /// Copies the top cell of each selected column into those below it.
    Result fillDown();

    /// Column widths, the sorting, the current cell and the scroll position.
    QByteArray saveState() const;
    /// Call it after setTable(). False, with nothing changed, if `state` did not come from
    /// saveState().
    bool restoreState(const QByteArray& state);

    /// The rows as they are shown. Column 0 is the name; the others are Qt::DisplayRole text.
    QAbstractItemModel* model() const;

    /// A size that suits a window.
    QSize sizeHint() const override;

public Q_SLOTS:
    /// Shows what the host has changed, and sorts and searches again.
    void refresh();
    /// Asks for one refresh() soon, however often it is called. Any thread may call it.
    void requestRefresh();

Q_SIGNALS:
    /// For each edit, preview, undo and redo that was made in the grid; inspector() tells of its
    /// own.
    void propertyChanged(const inspeqt::Change& change);
    /// selectedRows() has another answer.
    void selectionChanged();
    /// The last match is in.
    void searchFinished();

protected:
    void changeEvent(QEvent* event) override;

private:
    std::unique_ptr<detail::TableEditorPrivate> d;
};

} // namespace inspeqt

Q_DECLARE_OPERATORS_FOR_FLAGS(inspeqt::TableEditor::Bars)
