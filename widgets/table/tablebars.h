#pragma once

#include <inspeqt/tableeditor.h>

class QAbstractButton;
class QLabel;

namespace inspeqt::detail {

class ChipBar;
class TableEditorPrivate;

/// The bars around the grid: the search field, the buttons, the categories and the status.
class TableBars
{
public:
    explicit TableBars(TableEditorPrivate& table);

    void layOut(QWidget& grid);
    void fitToStyle();
    void update();
    /// The counts of rows, or in their place a notice or the current cell's problem.
    void updateStatus();

    TableEditor::Bars shown =
        TableEditor::SearchBar | TableEditor::CategoryBar | TableEditor::RowButtons;
    QString notice;

private:
    void updateEmptyText();

    TableEditorPrivate& m_table;
    QAbstractButton* m_add;
    QAbstractButton* m_duplicate;
    QAbstractButton* m_remove;
    ChipBar* m_chips;
    QLabel* m_status;
};

} // namespace inspeqt::detail
