#pragma once

#include "canvas.h"
#include "outliner.h"

#include <inspeqt/inspector.h>

#include <QMainWindow>

namespace level {

/// Joins a document to a canvas, an outliner and a details panel.
class EditorWindow : public QMainWindow
{
public:
    /// The document must outlive the window.
    explicit EditorWindow(Document& document);
    ~EditorWindow() override;

    /// Tells the user what is wrong with the file, if anything is.
    void open(const QString& path);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void connectPanel();
    void showSelection();
    std::vector<inspeqt::SectionAction> actionsFor(const inspeqt::PropertyHandle& section);

    void addDock(const QString& title, QWidget* content, Qt::DockWidgetArea area, int width);
    void addMenus();
    void showHistory();

    /// Each returns false if the user's work is not safe.
    bool save(QString path);
    bool offerToSave();
    void report(const QString& subject, const inspeqt::Result& result);

    Document& m_document;
    Canvas* m_canvas;
    Outliner* m_outliner;
    inspeqt::Inspector* m_panel;
    QAction* m_undo = nullptr;
    QAction* m_redo = nullptr;
};

} // namespace level
