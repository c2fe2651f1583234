#pragma once

#include <inspeqt/script.h>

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

    /// The scripts that were entered, oldest first.
    const QStringList& history() const { return m_history; }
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
