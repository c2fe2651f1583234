#pragma once

#include <inspeqt/script.h>

#include <QSet>
#include <QWidget>

class QCompleter;
class QLineEdit;
class QPlainTextEdit;
class QStandardItemModel;

namespace app {

/// A line for scripts, with history and completion, under a log of what they gave.
class Console : public QWidget
{
    Q_OBJECT

public:
    /// `subject` gives what a script runs on, or an invalid handle if there is nothing.
    explicit Console(std::function<inspeqt::PropertyHandle()> subject);

    /// The scripts that were entered and may be stored, oldest first.
    QStringList history() const;
    void setHistory(const QStringList& history);

    QSize sizeHint() const override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    enum class Voice { Script, Value, Problem };

    bool handleKey(const QKeyEvent& key);
    bool handleKeyInList(const QKeyEvent& key);
    void run();
    void say(Voice voice, const QString& text);
    QColor colorOf(Voice voice) const;
    void recall(qsizetype step);
    void complete();
    void listCompletions();
    void insert(std::size_t start, const std::string& text);
    void accept(const QModelIndex& row);

    std::function<inspeqt::PropertyHandle()> m_subject;
    QStringList m_history;
    /// Those that failed and have a string, which may have been meant for a password.
    QSet<QString> m_unstored;
    /// In the history; its size stands for the line that was being typed.
    qsizetype m_recalled = 0;
    QString m_draft;
    std::vector<inspeqt::Completion> m_completions;

    QPlainTextEdit* m_log;
    QLineEdit* m_input;
    QStandardItemModel* m_completionRows;
    QCompleter* m_completer;
};

} // namespace app
