#include "documentview.h"

#include "messages.h"

#include <QFileInfo>
#include <QLabel>
#include <QListView>
#include <QStringListModel>
#include <QVBoxLayout>

namespace app {

using namespace inspeqt;

DocumentView::DocumentView(DocumentFile file, const Result& opening)
    : QSplitter(Qt::Vertical)
    , m_file(std::move(file))
    , m_inspector(new Inspector)
{
    setChildrenCollapsible(false);
    addWidget(m_inspector);
    setStretchFactor(0, 1);
    m_inspector->setUndoStack(&m_history);
    if (hasObject()) {
        m_inspector->setTargets({m_file.target()});
        showFileInPanel();
        setFocusProxy(m_inspector);
    } else {
        m_inspector->hide();
    }
    if (const QStringList problems = problemsOf(opening); !problems.isEmpty())
        addProblemList(problems);

    connect(m_inspector, &Inspector::propertyChanged, this, &DocumentView::noteChange);
    connect(&m_history, &QUndoStack::cleanChanged, this, &DocumentView::stateChanged);
}

DocumentView::~DocumentView()
{
    // A child widget would outlive the members, and both of these signal as they go.
    m_history.disconnect(this);
    m_inspector->disconnect(this);
    delete m_inspector;
}

QString DocumentView::title() const
{
    return m_file.path().isEmpty() ? tr("Untitled") : QFileInfo(m_file.path()).fileName();
}

bool DocumentView::hasNewLosses(const Result& serializing) const
{
    return !serializing.warnings().empty() && serializing.warnings() != m_acceptedLosses;
}

Result DocumentView::write(const QString& path, const QByteArray& bytes, const Result& serializing)
{
    Result written = m_file.write(path, bytes);
    if (written) {
        m_acceptedLosses = serializing.warnings();
        m_history.setClean();
        showFileInPanel();
        Q_EMIT stateChanged();
    }
    return written;
}

void DocumentView::showFileInPanel()
{
    if (m_file.path().isEmpty())
        return;
    m_inspector->setTitle(title());
    m_inspector->setBaseDirectory(QFileInfo(m_file.path()).absolutePath());
}

void DocumentView::noteChange(const Change& change)
{
    m_file.follow(change);
    if (change.isPreview())
        return;
    // Such an edit leaves no entry in the history, and still needs saving.
    for (PropertyHandle value = m_inspector->handle(change.path()); !value.path().empty();
         value = value.parent()) {
        if (value.metadata().flag("NonTransactional"))
            m_history.resetClean();
    }
}

void DocumentView::addProblemList(const QStringList& problems)
{
    auto* heading = new QLabel(hasObject() ? tr("Found when the file was opened")
                                           : tr("%1 cannot be opened").arg(title()));
    heading->setTextFormat(Qt::PlainText);
    heading->setWordWrap(true);
    QFont bold = heading->font();
    bold.setBold(true);
    heading->setFont(bold);

    auto* list = new QListView;
    list->setObjectName(QStringLiteral("problems"));
    list->setAccessibleName(tr("Problems"));
    list->setModel(new QStringListModel(problems, list));
    list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    // Wrapping measures every line, which a long list cannot afford.
    const bool isShort = problems.size() <= 200;
    list->setWordWrap(isShort);
    list->setUniformItemSizes(!isShort);
    list->setSpacing(2);
    const auto showRow = [this](const QModelIndex& row) { showProblem(row.data().toString()); };
    connect(list, &QListView::clicked, this, showRow);
    connect(list, &QListView::activated, this, showRow);

    auto* pane = new QWidget;
    auto* layout = new QVBoxLayout(pane);
    layout->addWidget(heading);
    layout->addWidget(list);
    addWidget(pane);
    setSizes({height(), fontMetrics().height() * 9});
}

/// An unknown key has no row, so this goes to the nearest value above it that has.
void DocumentView::showProblem(const QString& problem)
{
    const qsizetype end = endOfPath(problem, u':');
    if (end < 0 || !hasObject())
        return;
    m_inspector->setCategoryFilter({});
    m_inspector->setSearchText({});
    PropertyHandle value = m_inspector->handle(problem.first(end).toStdString());
    while (!value.path().empty() && !m_inspector->showProperty(value.path()))
        value = value.parent();
}

} // namespace app
