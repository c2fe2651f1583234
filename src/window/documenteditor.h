#pragma once

#include "document/content.h"

#include <inspeqt/inspector.h>

#include <QSplitter>

namespace inspeqt {
class TableEditor;
} // namespace inspeqt

namespace app {

/// The widgets that edit a document's content: a panel, with a grid beside it for a table.
class DocumentEditor : public QSplitter
{
    Q_OBJECT

public:
    /// `history` must outlive the editor.
    explicit DocumentEditor(QUndoStack& history);
    ~DocumentEditor() override;

    /// Folding, filters, the scroll position and the current row stay as far as they still apply.
    void setContent(const Content& content);
    void setFile(const QString& path);
    void markProblems(const Problems& problems);

    inspeqt::Inspector& panel() const { return *m_panel; }
    /// Null unless the content is a table.
    inspeqt::TableEditor* grid() const { return m_grid; }

    /// The whole content, with edits that reach the history.
    inspeqt::PropertyHandle root() const;
    /// False if text that is being typed was refused.
    bool commitPendingEdit();
    /// Goes to the value, or else to the nearest one above it that has a row.
    void reveal(const std::string& path);

    QStringList categories() const;
    void setCategoryFilter(const QStringList& categories);
    void setSearchText(const QString& text);
    /// Runs the event loop until the last match is in.
    void finishSearch();

Q_SIGNALS:
    /// For each edit, preview, undo and redo. In a table the path may start at a row.
    void changed(const inspeqt::Change& change);

private:
    void addGrid();

    QUndoStack& m_history;
    inspeqt::Inspector* m_panel;
    inspeqt::TableEditor* m_grid = nullptr;
};

} // namespace app
