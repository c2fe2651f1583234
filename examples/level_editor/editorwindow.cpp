#include "editorwindow.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolBar>

#include <algorithm>

namespace level {

using inspeqt::Inspector;
using inspeqt::Result;
using inspeqt::SectionAction;

EditorWindow::EditorWindow(Document& document)
    : m_document(document)
    , m_canvas(new Canvas(document))
    , m_outliner(new Outliner(document))
    , m_panel(new Inspector)
{
    resize(QSize(84, 52) * fontMetrics().height());
    setCentralWidget(m_canvas);
    addDock(tr("Outliner"), m_outliner, Qt::LeftDockWidgetArea, 13);
    addDock(tr("Details"), m_panel, Qt::RightDockWidgetArea, 28);
    addMenus();
    connectPanel();
    connect(&document, &Document::changed, this, &EditorWindow::showHistory);
    showHistory();
    m_canvas->setFocus();
}

EditorWindow::~EditorWindow()
{
    // Text that is being typed is committed now, while this is still an EditorWindow.
    m_panel->clear();
}

void EditorWindow::connectPanel()
{
    // From the panel to the document.
    m_panel->setUndoSink([this](const inspeqt::UndoRecord& edit) { m_document.record(edit); });
    m_panel->setSectionActions([this](const auto& section) { return actionsFor(section); });
    connect(m_panel, &Inspector::propertyChanged, &m_document, &Document::changed);

    // From the document to the panel.
    connect(&m_document, &Document::aboutToChange, m_panel, &Inspector::commitPendingEdit);
    connect(&m_document, &Document::changed, m_panel, &Inspector::requestRefresh);
    connect(&m_document, &Document::selectionChanged, this, &EditorWindow::showSelection);
    showSelection();
}

void EditorWindow::showSelection()
{
    const Entities& selection = m_document.selection();
    m_panel->setTargets(m_document.targets());
    m_panel->setTitle(selection.size() == 1 ? tr("Entity %1").arg(selection.begin()->number())
                                            : QString());
}

std::vector<SectionAction> EditorWindow::actionsFor(const inspeqt::PropertyHandle& section)
{
    std::vector<SectionAction> offered;
    for (const World::Kind& kind : m_document.world().kinds()) {
        const auto lacksIt = [&kind](EntityId id) { return !kind.pool->find(id); };
        const auto run = [this, &kind](void (Document::*command)(const World::Kind&)) {
            return [this, &kind, command] {
                std::invoke(command, m_document, kind);
                return Result();
            };
        };
        if (section.path() == kind.name && kind.isOptional) {
            offered.push_back({tr("Remove %1").arg(Document::labelOf(kind)),
                               run(&Document::removeComponent), inspeqt::CellGlyph::Remove});
        } else if (section.path().empty() && std::ranges::any_of(m_document.selection(), lacksIt)) {
            offered.push_back(
                {tr("Add %1").arg(Document::labelOf(kind)), run(&Document::addComponent)});
        }
    }
    return offered;
}

void EditorWindow::addDock(const QString& title, QWidget* content, Qt::DockWidgetArea area,
                           int width)
{
    auto* dock = new QDockWidget(title, this);
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetFloatable);
    dock->setWidget(content);
    addDockWidget(area, dock);
    resizeDocks({dock}, {width * fontMetrics().height()}, Qt::Horizontal);
}

void EditorWindow::addMenus()
{
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addAction(tr("&Open..."), QKeySequence::Open, this, [this] {
        if (!offerToSave())
            return;
        const QString path = QFileDialog::getOpenFileName(this, {}, {}, tr("Levels (*.json)"));
        if (!path.isEmpty())
            open(path);
    });
    file->addAction(tr("&Save"), QKeySequence::Save, this, [this] { save(m_document.path()); });
    file->addAction(tr("Save &As..."), QKeySequence::SaveAs, this, [this] { save({}); });
    file->addAction(tr("&Quit"), QKeySequence::Quit, this, &QWidget::close);

    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    m_undo = edit->addAction({}, this, [this] { report(tr("Undo"), m_document.undo()); });
    m_redo = edit->addAction({}, this, [this] { report(tr("Redo"), m_document.redo()); });
    m_undo->setShortcuts(QKeySequence::Undo);
    m_redo->setShortcuts(QKeySequence::Redo);
    m_undo->setIconText(tr("Undo"));
    m_redo->setIconText(tr("Redo"));
    edit->addSeparator();
    edit->addAction(tr("D&uplicate"), Qt::CTRL | Qt::Key_D, &m_document,
                    &Document::duplicateSelection);
    QAction* remove = edit->addAction(tr("&Delete"), QKeySequence::Delete, &m_document,
                                      &Document::removeSelection);
    // In the panel, that key is about a row.
    remove->setShortcutContext(Qt::WidgetShortcut);
    m_canvas->addAction(remove);
    m_outliner->addAction(remove);

    QMenu* add = menuBar()->addMenu(tr("&Add"));
    for (const QString& prefab : m_document.prefabNames())
        add->addAction(prefab, this,
                       [this, prefab] { m_document.addEntity(prefab, m_canvas->center()); });

    QToolBar* tools = addToolBar(tr("Tools"));
    tools->addActions({m_undo, m_redo});
    tools->addSeparator();
    for (QAction* action : add->actions()) {
        action->setIconText(tr("+ %1").arg(action->text()));
        tools->addAction(action);
    }
}

void EditorWindow::showHistory()
{
    const History& history = m_document.history();
    m_undo->setText(tr("&Undo %1").arg(history.undoLabel()));
    m_redo->setText(tr("&Redo %1").arg(history.redoLabel()));
    m_undo->setEnabled(!history.undoLabel().isEmpty());
    m_redo->setEnabled(!history.redoLabel().isEmpty());
    setWindowFilePath(m_document.path().isEmpty() ? tr("Untitled") : m_document.path());
    setWindowModified(!history.isSaved());
}

void EditorWindow::open(const QString& path)
{
    report(path, m_document.open(path));
}

bool EditorWindow::save(QString path)
{
    if (!m_panel->commitPendingEdit())
        return false;
    if (path.isEmpty())
        path = QFileDialog::getSaveFileName(this, {}, tr("level.json"), tr("Levels (*.json)"));
    if (path.isEmpty())
        return false;
    const Result saved = m_document.save(path);
    report(path, saved);
    return static_cast<bool>(saved);
}

bool EditorWindow::offerToSave()
{
    m_panel->commitPendingEdit();
    if (m_document.history().isSaved())
        return true;
    const auto answer =
        QMessageBox::question(this, {}, tr("Save the changes to this level?"),
                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Save ? save(m_document.path()) : answer == QMessageBox::Discard;
}

void EditorWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(offerToSave());
}

void EditorWindow::report(const QString& subject, const Result& result)
{
    if (result && result.warnings().empty())
        return;
    auto* box = new QMessageBox(QMessageBox::Warning, {},
                                subject + u'\n' + QString::fromStdString(result.message()),
                                QMessageBox::Ok, this);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace level
