#pragma once

#include "document/problems.h"

#include <QWidget>

class QLabel;
class QListView;
class QStringListModel;

namespace app {

/// A heading and a list of problems, which hides while it is empty.
class ProblemList : public QWidget
{
    Q_OBJECT

public:
    ProblemList();

    void setProblems(const QString& heading, Problems problems);

Q_SIGNALS:
    /// The user wants to see this problem's value.
    void chosen(const std::string& path);

private:
    Problems m_problems;
    QLabel* m_heading;
    QListView* m_list;
    QStringListModel* m_messages;
};

} // namespace app
