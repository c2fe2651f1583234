#pragma once

#include "documentfile.h"
#include "theme.h"

#include <QMainWindow>
#include <QUndoGroup>

class QActionGroup;
class QSettings;
class QTabWidget;

namespace app {

class DocumentView;

/// The application's window: a tab for each document, and the menus that act on them.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    /// `settings` keeps the recent files, the theme and the window's size. It is not owned, and
    /// may be null.
    MainWindow(ReadOptions options, QSettings* settings);
    ~MainWindow() override;

    /// Each adds a tab, which after a failure lists the problems. A file that is open already is
    /// brought to the front.
    inspeqt::Result open(const QString& path);
    inspeqt::Result openSample();
    inspeqt::Result newDocument(const inspeqt::Type& type);

    /// For this run only.
    void setTheme(Theme theme);

    std::vector<DocumentView*> views() const;
    /// Null when no document is open.
    DocumentView* currentView() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void fillRecentMenu();
    void fillCategoryMenu();
    void showState();

    DocumentView& addView(DocumentFile file, const inspeqt::Result& opening);
    DocumentView* viewOf(const QString& path) const;
    void chooseType();
    void chooseFiles();
    void remember(const QString& path);

    /// Each returns false if the user or a failure stopped it.
    bool commitEdit(DocumentView& view);
    bool save(DocumentView& view);
    bool saveAs(DocumentView& view);
    bool saveTo(DocumentView& view, const QString& path);
    bool mayDiscard(DocumentView& view);
    void closeView(DocumentView& view);

    ReadOptions m_options;
    QSettings* m_settings;
    QUndoGroup m_histories;
    QTabWidget* m_tabs;
    QMenu* m_recentMenu = nullptr;
    QMenu* m_categoryMenu = nullptr;
    QActionGroup* m_themeActions = nullptr;
    QAction* m_closeAction = nullptr;
    /// Those that need a document with an object.
    QList<QAction*> m_documentActions;
};

} // namespace app
