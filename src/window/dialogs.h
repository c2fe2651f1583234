#pragma once

#include <QElapsedTimer>
#include <QMessageBox>
#include <QProgressDialog>

#include <memory>

namespace app {

/// Joins at most `most` shortened lines, one of which counts those that are left out.
QString abridged(QStringList lines, qsizetype most);

/// Shows a question and its details as plain text, and returns the button that was chosen.
int ask(QWidget* parent, const QString& question, const QStringList& details,
        QMessageBox::StandardButtons buttons,
        QMessageBox::StandardButton preferred = QMessageBox::NoButton);

/// Follows one load. Once that has taken a while, a dialog shows how far it is and offers to
/// cancel.
///
/// The load stays on the GUI thread, where users' constructors and setters expect to run.
class LoadMonitor
{
public:
    LoadMonitor(QWidget* parent, QString path);

    /// Serves as the load's Progress.
    bool advance(double fraction);
    bool isCancelled() const { return m_dialog && m_dialog->wasCanceled(); }

private:
    QWidget* m_parent;
    QString m_path;
    QElapsedTimer m_quiet;
    std::unique_ptr<QProgressDialog> m_dialog;
};

} // namespace app
