#include "window/documenteditor.h"

#include <inspeqt/tableeditor.h>

#include <QEventLoop>
#include <QFileInfo>

namespace app {

using namespace inspeqt;

namespace {

template <class Widget>
void finishSearchIn(const Widget* widget)
{
    if (!widget || !widget->isSearching())
        return;
    QEventLoop loop;
    QObject::connect(widget, &Widget::searchFinished, &loop, &QEventLoop::quit);
    loop.exec();
}

} // namespace

DocumentEditor::DocumentEditor(QUndoStack& history)
    : QSplitter(Qt::Horizontal)
    , m_history(history)
    , m_panel(new Inspector)
{
    setChildrenCollapsible(false);
    addWidget(m_panel);
    setFocusProxy(m_panel);
    m_panel->setUndoStack(&history);
    connect(m_panel, &Inspector::propertyChanged, this, &DocumentEditor::changed);
}

DocumentEditor::~DocumentEditor()
{
    // Either may signal as it goes.
    delete m_grid;
    delete m_panel;
}

void DocumentEditor::addGrid()
{
    m_grid = new TableEditor;
    m_grid->setUndoStack(&m_history);
    m_grid->setInspector(m_panel);
    connect(m_grid, &TableEditor::propertyChanged, this, &DocumentEditor::changed);
    insertWidget(0, m_grid);
    setStretchFactor(0, 1);
    setStretchFactor(1, 0);
    const int line = fontMetrics().height();
    setSizes({line * 52, line * 26});
    setFocusProxy(m_grid);
}

void DocumentEditor::setContent(const Content& content)
{
    const bool isFirst = !root().isValid();
    if (content.isTable() && !m_grid)
        addGrid();
    const std::string current = m_grid ? m_grid->currentCell() : m_panel->currentProperty();
    const QByteArray panelState = m_panel->saveState();
    const QByteArray gridState = m_grid ? m_grid->saveState() : QByteArray();
    if (!m_grid) {
        m_panel->setTargets({content.target()});
        if (!current.empty())
            m_panel->showProperty(current);
    } else {
        m_grid->setTable(content.target());
        if (current.empty() || !m_grid->showCell(current))
            m_grid->selectRows({0});
    }
    if (isFirst)
        return;
    if (m_grid)
        m_grid->restoreState(gridState);
    m_panel->restoreState(panelState);
}

void DocumentEditor::setFile(const QString& path)
{
    if (path.isEmpty())
        return;
    const QFileInfo file(path);
    m_panel->setBaseDirectory(file.absolutePath());
    if (m_grid)
        m_grid->setBaseDirectory(file.absolutePath());
    else
        m_panel->setTitle(file.fileName());
}

void DocumentEditor::markProblems(const Problems& problems)
{
    std::vector<Result> marks;
    marks.reserve(problems.size());
    for (const Problem& problem : problems)
        marks.push_back(Result::failure(problem.kind, problem.path, problem.cause));
    if (m_grid)
        m_grid->setProblems(marks);
    else
        m_panel->setProblems(marks);
}

PropertyHandle DocumentEditor::root() const
{
    return m_grid ? m_grid->handle({}) : m_panel->handle({});
}

bool DocumentEditor::commitPendingEdit()
{
    return m_grid ? m_grid->commitPendingEdit() : m_panel->commitPendingEdit();
}

void DocumentEditor::reveal(const std::string& path)
{
    if (path.empty())
        return;
    setCategoryFilter({});
    setSearchText({});
    for (PropertyHandle value = m_panel->handle(path); !value.path().empty();
         value = value.parent()) {
        if (m_grid ? m_grid->showCell(value.path()) : m_panel->showProperty(value.path()))
            return;
    }
}

QStringList DocumentEditor::categories() const
{
    return m_grid ? m_grid->categories() : m_panel->categories();
}

void DocumentEditor::setCategoryFilter(const QStringList& categories)
{
    if (m_grid)
        m_grid->setCategoryFilter(categories);
    else
        m_panel->setCategoryFilter(categories);
}

void DocumentEditor::setSearchText(const QString& text)
{
    if (m_grid)
        m_grid->setSearchText(text);
    else
        m_panel->setSearchText(text);
}

void DocumentEditor::finishSearch()
{
    finishSearchIn(m_grid);
    finishSearchIn(m_panel);
}

} // namespace app
