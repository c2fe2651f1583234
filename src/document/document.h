#pragma once

#include "document/content.h"
#include "document/files/safewrite.h"
#include "document/schemasource.h"

#include <QCoreApplication>

namespace app {

/// As ReadOptions::schema, it stands for no schema, whatever the document names.
inline constexpr QLatin1StringView noSchema("none");

/// How to read a file that does not itself say. It holds names, which outlive a module's reload.
struct ReadOptions
{
    QString type = {};
    /// An absolute path, or noSchema. It comes before the document's own "$schema".
    QString schema = {};
    /// A file with the suffix of CSV or TSV is a table in any case.
    bool isTable = false;
    /// Empty for UTF-8.
    QString encoding = {};
    inspeqt::JsonMisfits misfits = inspeqt::JsonMisfits::Fail;
};

/// All that a document can be made from: as its file has it, or with unsaved edits.
struct Snapshot
{
    /// Empty if the document has no file.
    QString path;
    ReadOptions options;
    /// The version is that of the file on disk, whatever the text.
    TextFile file;
};

/// Content with its file: where that is, how it is read, and what it held when last seen.
class Document
{
    Q_DECLARE_TR_FUNCTIONS(app::Document)

public:
    /// Call one of these four, on a new Document. The path and the options are kept even after a
    /// failure. The warnings of a success are the content's format problems.
    inspeqt::Result open(const QString& path, const ReadOptions& options,
                         const Progress& progress = {});
    inspeqt::Result restore(Snapshot snapshot, const Progress& progress = {});
    /// The built-in level, which has no path.
    inspeqt::Result openSample();
    /// Default values of the options' type, with no path.
    inspeqt::Result create(const ReadOptions& options);

    /// False until one of the above has succeeded.
    bool isOpen() const { return m_content != nullptr; }
    Content& content() const { return *m_content; }
    /// Empty until the document has a file.
    const QString& path() const { return m_path; }
    const ReadOptions& options() const { return m_options; }
    /// The schema's file, if one is named, even where it cannot be read.
    QString schemaPath() const { return m_schemaSource.files.value(0); }
    /// Its file as that was last read or written.
    const FileVersion& version() const { return m_version; }
    /// Returns the version expected at `path`, if that is the document's file under any name.
    std::optional<FileVersion> versionAt(const QString& path) const;
    /// Who may read its file, or might when that was last seen. Empty if it never had one.
    std::optional<FileAccess> access() const;

    /// What deserves notice and is no fault of the file's, such as a schema's broken reference.
    QStringList notes() const;
    /// Whether the file asks for a C++ type that is not loaded, and nothing else describes it.
    bool lacksType() const;
    /// Whether it asks for such a type, even if a schema stands in for that.
    bool namesUnloadedType() const;
    /// Whether the file has a "$schema" that should be in use and is not, or may be another.
    bool lacksSchema() const { return (m_namesSchema && !m_hasSchema) || m_isSchemaAmbiguous; }
    /// Explains a "$schema" that names no local file. notes() tells of one that cannot be read.
    QStringList schemaReferenceNotes() const;

    /// Reads the schema again, or with a path another. The values stay where they are. After a
    /// failure the old schema stays in use.
    inspeqt::Result useSchema(const QString& path = {});

    inspeqt::Result takeSnapshot(Snapshot& snapshot) const;
    /// Makes the bytes of a file at `path`. Warnings tell what they leave out.
    inspeqt::Result serialize(const QString& path, Conversion conversion, Serialized& made) const;
    /// Replaces the file whole or not at all, and makes it this document's. A file other than its
    /// own becomes no more readable than its own is.
    WriteResult write(const QString& path, QByteArrayView bytes,
                      const std::optional<FileVersion>& expected);

private:
    inspeqt::Result load(Snapshot snapshot, const Progress& progress);
    ContentOptions contentOptions();
    inspeqt::Result adopt(std::unique_ptr<Content> content, inspeqt::Result outcome);
    inspeqt::Result makeContent(std::unique_ptr<Content>& content);
    inspeqt::Result attachSchema(Content& content, const SchemaSource& source);
    Encoding encodingFor(const QString& path) const;

    std::unique_ptr<Content> m_content;
    QString m_path;
    ReadOptions m_options;
    Encoding m_encoding;
    FileVersion m_version;
    std::optional<FileAccess> m_access;
    SchemaSource m_schemaSource;
    bool m_namesSchema = false;
    bool m_hasSchema = false;
    bool m_isSchemaAmbiguous = false;
    QStringList m_typeNotes;
    QStringList m_schemaNotes;
};

} // namespace app
