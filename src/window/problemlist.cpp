#include "window/problemlist.h"

#include <QLabel>
#include <QListView>
#include <QStringListModel>
#include <QVBoxLayout>

namespace app {

ProblemList::ProblemList()
    : m_heading(new QLabel)
    , m_list(new QListView)
    , m_messages(new QStringListModel(this))
{
    m_heading->setTextFormat(Qt::PlainText);
    m_heading->setWordWrap(true);
    QFont bold = m_heading->font();
    bold.setBold(true);
    m_heading->setFont(bold);

    m_list->setObjectName(QStringLiteral("problems"));
    m_list->setAccessibleName(tr("Problems"));
    m_list->setModel(m_messages);
    m_list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setSpacing(2);
    const auto choose = [this](const QModelIndex& row) {
        // Going to the row may commit an edit, which lists the problems anew.
        const std::string path = m_problems[static_cast<std::size_t>(row.row())].path;
        Q_EMIT chosen(path);
    };
    connect(m_list, &QListView::clicked, this, choose);
    connect(m_list, &QListView::activated, this, choose);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_heading);
    layout->addWidget(m_list);
    hide();
}

void ProblemList::setProblems(const QString& heading, Problems problems)
{
    m_heading->setText(heading);
    if (problems == m_problems)
        return;
    m_problems = std::move(problems);
    QStringList messages;
    for (const Problem& problem : m_problems)
        messages += problem.text();
    // Wrapping measures every line, which a long list cannot afford.
    const bool isShort = messages.size() <= 200;
    m_list->setWordWrap(isShort);
    m_list->setUniformItemSizes(!isShort);
    m_messages->setStringList(messages);
    setVisible(!messages.isEmpty());
}

} // namespace app
