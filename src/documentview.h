#pragma once

#include "documentfile.h"

#include <inspeqt/inspector.h>

#include <QSplitter>

namespace app {

/// One open document: its panel, its history, and the problems that were found in its file.
class DocumentView : public QSplitter
{
    Q_OBJECT

public:
    /// `opening` is what came of making or reading the document. After a failure, only the
    /// problems are shown.
    DocumentView(DocumentFile file, const inspeqt::Result& opening);
    ~DocumentView() override;

    const DocumentFile& file() const { return m_file; }
    /// The file's name, or a name for a document that has none.
    QString title() const;
    bool hasObject() const { return m_file.target().isAlive(); }
    bool isModified() const { return !m_history.isClean(); }
    inspeqt::Inspector& inspector() const { return *m_inspector; }
    QUndoStack& history() { return m_history; }

    /// Whether a save would leave out something that the last one did not.
    bool hasNewLosses(const inspeqt::Result& serializing) const;
    /// Writes what file() has serialized, and marks the document as saved.
    inspeqt::Result write(const QString& path, const QByteArray& bytes,
                          const inspeqt::Result& serializing);

Q_SIGNALS:
    /// title() or isModified() may have another answer.
    void stateChanged();

private:
    void addProblemList(const QStringList& problems);
    void showProblem(const QString& problem);
    void showFileInPanel();
    void noteChange(const inspeqt::Change& change);

    DocumentFile m_file;
    std::vector<std::string> m_acceptedLosses;
    QUndoStack m_history;
    inspeqt::Inspector* m_inspector;
};

} // namespace app
