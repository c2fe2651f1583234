#pragma once

#include <inspeqt/json.h>

#include <QCoreApplication>
#include <QString>

namespace app {

/// How to read a file that does not itself say.
struct ReadOptions
{
    const inspeqt::Type* type = nullptr;
    /// Empty for UTF-8.
    QString encoding;
};

/// A document with its file: where that is, and how its text is encoded.
class DocumentFile
{
    Q_DECLARE_TR_FUNCTIONS(app::DocumentFile)

public:
    inspeqt::Result create(const inspeqt::Type& type, const QString& encoding = {});
    /// The path is kept even after a failure.
    inspeqt::Result open(const QString& path, const ReadOptions& options);
    /// The built-in level, which has no path.
    inspeqt::Result openSample();

    /// Makes the file's bytes, in the encoding that it came in. Warnings tell what they leave out.
    inspeqt::Result serialize(QByteArray& bytes) const;
    /// Replaces the file whole or not at all, and makes it this document's.
    inspeqt::Result write(const QString& path, const QByteArray& bytes);

    /// Empty until the document has a file.
    const QString& path() const { return m_path; }
    inspeqt::Target target() const { return m_document.target(); }
    void follow(const inspeqt::Change& change) { m_document.follow(change); }

private:
    inspeqt::Result readText(const QString& path, const QString& encoding, std::string& text);

    inspeqt::JsonDocument m_document;
    QString m_path;
    QByteArray m_encoding = "UTF-8";
    bool m_hasByteOrderMark = false;
};

} // namespace app
