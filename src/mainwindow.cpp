#include "mainwindow.h"

#include "catalog.h"
#include "documentview.h"
#include "messages.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QFileDialog>
#include <QInputDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QTabBar>
#include <QTabWidget>

namespace app {

using namespace inspeqt;
using namespace Qt::StringLiterals;

namespace {

constexpr QLatin1StringView recentFilesKey("recentFiles");
constexpr QLatin1StringView themeKey("theme");
constexpr QLatin1StringView geometryKey("geometry");
constexpr qsizetype recentFileCount = 10;
constexpr int statusMilliseconds = 5000;

/// In a menu or on a tab, a single ampersand would mark a shortcut.
QString asLabel(QString text)
{
    return text.replace(u'&', u"&&"_s);
}

QString fileFilter()
{
    return MainWindow::tr("JSON files (*.json);;All files (*)");
}

int ask(QWidget* parent, const QString& question, QStringList details,
        QMessageBox::StandardButtons buttons)
{
    constexpr qsizetype limit = 12;
    if (details.size() > limit)
        details = details.first(limit) << MainWindow::tr("and %1 more").arg(details.size() - limit);
    // The informative text would guess whether it is markup; the main text can be told.
    QMessageBox box(QMessageBox::Warning, u"Inspeqt"_s,
                    (question + u"\n\n"_s + details.join(u'\n')).trimmed(), buttons, parent);
    box.setTextFormat(Qt::PlainText);
    return box.exec();
}

} // namespace

MainWindow::MainWindow(ReadOptions options, QSettings* settings)
    : m_options(std::move(options))
    , m_settings(settings)
    , m_tabs(new QTabWidget)
{
    m_tabs->setDocumentMode(true);
    m_tabs->setTabsClosable(true);
    m_tabs->setMovable(true);
    m_tabs->setTabBarAutoHide(true);
    setCentralWidget(m_tabs);
    setAcceptDrops(true);
    connect(m_tabs, &QTabWidget::currentChanged, this, &MainWindow::showState);
    connect(m_tabs, &QTabWidget::currentChanged, this, &MainWindow::fillCategoryMenu);
    connect(m_tabs, &QTabWidget::tabCloseRequested, this,
            [this](int index) { closeView(*views()[static_cast<std::size_t>(index)]); });

    addFileMenu();
    addEditMenu();
    addViewMenu();
    statusBar()->setSizeGripEnabled(false);
    statusBar()->hide();
    connect(statusBar(), &QStatusBar::messageChanged, this,
            [this](const QString& message) { statusBar()->setVisible(!message.isEmpty()); });

    resize(QSize(42, 66) * fontMetrics().height());
    QString theme;
    if (m_settings) {
        resize(size().boundedTo(screen()->availableSize() * 0.9));
        restoreGeometry(m_settings->value(geometryKey).toByteArray());
        theme = m_settings->value(themeKey).toString();
    }
    setTheme(themeNamed(theme).value_or(currentTheme()));
    showState();
}

MainWindow::~MainWindow()
{
    // The tabs signal as they go, and child widgets would outlive the members.
    m_tabs->disconnect(this);
    qDeleteAll(views());
}

void MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(tr("&New..."), QKeySequence::New, this, &MainWindow::chooseType);
    menu->addAction(tr("&Open..."), QKeySequence::Open, this, &MainWindow::chooseFiles);
    m_recentMenu = menu->addMenu(tr("Open &Recent"));
    connect(menu, &QMenu::aboutToShow, this, &MainWindow::fillRecentMenu);
    menu->addAction(tr("Open Sa&mple"), this, &MainWindow::openSample);
    menu->addSeparator();
    m_documentActions +=
        menu->addAction(tr("&Save"), QKeySequence::Save, this, [this] { save(*currentView()); });
    m_documentActions += menu->addAction(tr("Save &As..."), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this,
                                         [this] { saveAs(*currentView()); });
    menu->addSeparator();
    m_closeAction = menu->addAction(tr("&Close"), Qt::CTRL | Qt::Key_W, this,
                                    [this] { closeView(*currentView()); });
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addEditMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = m_histories.createUndoAction(this, tr("&Undo"));
    undo->setShortcuts(QKeySequence::Undo);
    QAction* redo = m_histories.createRedoAction(this, tr("&Redo"));
    redo->setShortcuts(QKeySequence::Redo);
    menu->addActions({undo, redo});
}

void MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    m_categoryMenu = menu->addMenu(tr("Ca&tegory"));
    m_documentActions += m_categoryMenu->menuAction();
    m_documentActions += menu->addAction(tr("&Expand All"), this,
                                         [this] { currentView()->inspector().expandAll(); });
    m_documentActions += menu->addAction(tr("&Collapse All"), this,
                                         [this] { currentView()->inspector().collapseAll(); });
    menu->addSeparator();

    m_themeActions = new QActionGroup(this);
    for (const Theme theme : {Theme::Light, Theme::Dark}) {
        QAction* action = menu->addAction(theme == Theme::Dark ? tr("&Dark") : tr("&Light"));
        action->setCheckable(true);
        action->setData(nameOf(theme));
        m_themeActions->addAction(action);
        connect(action, &QAction::triggered, this, [this, theme] {
            setTheme(theme);
            if (m_settings)
                m_settings->setValue(themeKey, nameOf(theme));
        });
    }
}

void MainWindow::fillRecentMenu()
{
    m_recentMenu->clear();
    const QStringList paths =
        m_settings ? m_settings->value(recentFilesKey).toStringList() : QStringList();
    for (const QString& path : paths) {
        m_recentMenu->addAction(asLabel(QDir::toNativeSeparators(path)), this,
                                [this, path] { open(path); });
    }
    m_recentMenu->setEnabled(!paths.isEmpty());
}

/// Ctrl+0 shows all, and Ctrl+1 to Ctrl+9 one of the first nine.
void MainWindow::fillCategoryMenu()
{
    m_categoryMenu->clear();
    if (!currentView())
        return;
    Inspector* panel = &currentView()->inspector();
    const auto add = [this, panel](const QString& label, const QStringList& filter) {
        const qsizetype number = m_categoryMenu->actions().size();
        QAction* action = m_categoryMenu->addAction(
            label, panel, [panel, filter] { panel->setCategoryFilter(filter); });
        if (number <= 9)
            action->setShortcut(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_0 + number));
    };
    add(tr("All"), {});
    QStringList sections;
    for (const QString& category : panel->categories())
        sections += category.section(u'|', 0, 0);
    sections.removeDuplicates();
    for (const QString& section : sections)
        add(asLabel(section), {section});
}

void MainWindow::showState()
{
    for (DocumentView* view : views()) {
        m_tabs->setTabText(m_tabs->indexOf(view),
                           asLabel(view->title()) + (view->isModified() ? u"*"_s : QString()));
    }
    DocumentView* view = currentView();
    m_histories.setActiveStack(view ? &view->history() : nullptr);
    m_closeAction->setEnabled(view != nullptr);
    for (QAction* action : std::as_const(m_documentActions))
        action->setEnabled(view && view->hasObject());
    setWindowTitle(view ? view->title().replace(u"[*]"_s, u"[*][*]"_s) + u"[*] - Inspeqt"_s
                        : u"Inspeqt"_s);
    setWindowModified(view && view->isModified());
}

void MainWindow::setTheme(Theme theme)
{
    applyTheme(theme);
    for (QAction* action : m_themeActions->actions())
        action->setChecked(action->data() == nameOf(theme));
}

std::vector<DocumentView*> MainWindow::views() const
{
    std::vector<DocumentView*> all;
    all.reserve(static_cast<std::size_t>(m_tabs->count()));
    for (int index = 0; index < m_tabs->count(); ++index)
        all.push_back(static_cast<DocumentView*>(m_tabs->widget(index)));
    return all;
}

DocumentView* MainWindow::currentView() const
{
    return static_cast<DocumentView*>(m_tabs->currentWidget());
}

DocumentView* MainWindow::viewOf(const QString& path) const
{
    const QFileInfo file(path);
    for (DocumentView* view : views()) {
        // Qt counts any two files that do not exist as equal.
        if (path == view->file().path()
            || (file.exists() && file == QFileInfo(view->file().path())))
            return view;
    }
    return nullptr;
}

DocumentView& MainWindow::addView(DocumentFile file, const Result& opening)
{
    auto* view = new DocumentView(std::move(file), opening);
    m_histories.addStack(&view->history());
    connect(view, &DocumentView::stateChanged, this, &MainWindow::showState);
    m_tabs->setCurrentIndex(m_tabs->addTab(view, {}));
    showState();
    view->setFocus();
    return *view;
}

Result MainWindow::open(const QString& path)
{
    if (DocumentView* view = viewOf(path)) {
        m_tabs->setCurrentWidget(view);
        if (view->hasObject())
            return {};
        closeView(*view); // The file may have been mended since.
    }
    DocumentFile file;
    Result opened = file.open(QFileInfo(path).absoluteFilePath(), m_options);
    if (opened)
        remember(file.path());
    addView(std::move(file), opened);
    return opened;
}

Result MainWindow::openSample()
{
    DocumentFile file;
    Result opened = file.openSample();
    Inspector& panel = addView(std::move(file), opened).inspector();
    panel.setTitle(tr("Sample level"));
    for (const char* path : {"terrain", "waves", "waves[0]", "loot"})
        panel.setExpanded(path, true);
    return opened;
}

Result MainWindow::newDocument(const Type& type)
{
    DocumentFile file;
    Result created = file.create(type, m_options.encoding);
    addView(std::move(file), created);
    return created;
}

void MainWindow::chooseType()
{
    const std::vector<const Type*> types = documentTypes();
    QStringList names;
    for (const Type* type : types)
        names += QString::fromStdString(type->name());

    QInputDialog dialog(this);
    dialog.setWindowTitle(tr("New Document"));
    dialog.setLabelText(tr("&Type:"));
    dialog.setOption(QInputDialog::UseListViewForComboBoxItems);
    QStringList sorted = names;
    sorted.sort(Qt::CaseInsensitive);
    dialog.setComboBoxItems(sorted);
    if (const DocumentView* view = currentView(); view && view->hasObject())
        dialog.setTextValue(QString::fromStdString(view->file().target().object().type()->name()));
    if (dialog.exec() == QDialog::Accepted && names.contains(dialog.textValue()))
        newDocument(*types[static_cast<std::size_t>(names.indexOf(dialog.textValue()))]);
}

void MainWindow::chooseFiles()
{
    const QString beside = currentView() ? currentView()->file().path() : QString();
    const QStringList paths =
        QFileDialog::getOpenFileNames(this, tr("Open"), QFileInfo(beside).path(), fileFilter());
    for (const QString& path : paths)
        open(path);
}

void MainWindow::remember(const QString& path)
{
    if (!m_settings)
        return;
    QStringList paths = m_settings->value(recentFilesKey).toStringList();
    paths.removeAll(path);
    paths.prepend(path);
    m_settings->setValue(recentFilesKey, paths.mid(0, recentFileCount));
}

bool MainWindow::commitEdit(DocumentView& view)
{
    if (view.inspector().commitPendingEdit())
        return true;
    statusBar()->showMessage(tr("Not saved. Correct the value, or press Escape to drop it."),
                             statusMilliseconds);
    return false;
}

bool MainWindow::save(DocumentView& view)
{
    if (view.file().path().isEmpty())
        return saveAs(view);
    return commitEdit(view) && saveTo(view, view.file().path());
}

bool MainWindow::saveAs(DocumentView& view)
{
    if (!commitEdit(view))
        return false;
    QFileDialog dialog(this, tr("Save As"), view.file().path(), fileFilter());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(u"json"_s);
    if (dialog.exec() != QDialog::Accepted)
        return false;

    const QString path = dialog.selectedFiles().constFirst();
    if (const DocumentView* other = viewOf(path); other && other != &view) {
        ask(this, tr("%1 is open in another tab. Close that first.").arg(other->title()), {},
            QMessageBox::Ok);
        return false;
    }
    return saveTo(view, path);
}

bool MainWindow::saveTo(DocumentView& view, const QString& path)
{
    const QString name = QFileInfo(path).fileName();
    QByteArray bytes;
    Result outcome = view.file().serialize(bytes);
    if (outcome && view.hasNewLosses(outcome)
        && ask(this, tr("%1 cannot hold everything. Save it all the same?").arg(name),
               problemsOf(outcome), QMessageBox::Save | QMessageBox::Cancel)
            != QMessageBox::Save)
        return false;
    if (outcome)
        outcome = view.write(path, bytes, outcome);
    if (!outcome) {
        ask(this, tr("%1 was not saved. Your edits are still here.").arg(name), problemsOf(outcome),
            QMessageBox::Ok);
        return false;
    }
    remember(path);
    statusBar()->clearMessage();
    return true;
}

bool MainWindow::mayDiscard(DocumentView& view)
{
    // Text that was refused is the user's work too.
    if (view.inspector().commitPendingEdit() && !view.isModified())
        return true;
    m_tabs->setCurrentWidget(&view);
    const int answer = ask(this, tr("Save the changes to %1?").arg(view.title()), {},
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(view));
}

void MainWindow::closeView(DocumentView& view)
{
    if (!mayDiscard(view))
        return;
    m_tabs->removeTab(m_tabs->indexOf(&view));
    delete &view;
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    const std::vector<DocumentView*> all = views();
    event->setAccepted(std::all_of(all.begin(), all.end(),
                                   [this](DocumentView* view) { return mayDiscard(*view); }));
    if (m_settings)
        m_settings->setValue(geometryKey, saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (event->mimeData()->urls().value(0).isLocalFile())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile())
            open(url.toLocalFile());
    }
}

} // namespace app
