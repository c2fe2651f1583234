#include "document/document.h"

#include "document/catalog.h"
#include "document/files/filepath.h"
#include "document/outofmemory.h"

#include <QFile>
#include <QRegularExpression>
#include <QUrl>

#include <inspeqt/json.h>
#include <inspeqt/secrets.h>

namespace app {

using namespace inspeqt;
using namespace Qt::StringLiterals;

namespace {

/// Empty if the text is no JSON, or the user has cancelled.
QString schemaReferenceIn(const std::string& text, const Progress& progress)
{
    const auto goesOn = [&progress](const LoadProgress&) { return !progress || progress(1); };
    JsonDocument plain;
    plain.load(text, {.typing = JsonTyping::Untyped, .progress = goesOn});
    return QString::fromStdString(plain.schemaReference());
}

} // namespace

Result Document::open(const QString& path, const ReadOptions& options, const Progress& progress)
{
    constexpr double readingShare = 0.2;
    const auto phase = [&progress](double start, double share) -> Progress {
        if (!progress)
            return {};
        return [&progress, start, share](double done) { return progress(start + share * done); };
    };
    Snapshot snapshot{path, options, {}};
    snapshot.options.isTable = options.isTable || namesSpreadsheet(path);
    m_path = path;
    m_options = snapshot.options;
    Result read = withinMemory(
        [&] { return readText(path, options.encoding, snapshot.file, phase(0, readingShare)); });
    if (!read)
        return read;
    return restore(std::move(snapshot), phase(readingShare, 1 - readingShare));
}

Result Document::restore(Snapshot snapshot, const Progress& progress)
{
    Result loaded = withinMemory([&] { return load(std::move(snapshot), progress); });
    if (!loaded)
        m_content.reset();
    return loaded;
}

Result Document::load(Snapshot snapshot, const Progress& progress)
{
    m_path = snapshot.path;
    m_options = snapshot.options;
    m_encoding = snapshot.file.encoding;
    m_version = snapshot.file.version;
    m_access = snapshot.file.access;
    ContentOptions options = contentOptions();
    options.progress = progress;
    std::unique_ptr<Content> content;
    if (Result attached = makeContent(content); !attached)
        return attached;
    std::string& text = snapshot.file.text;
    const bool mayNameSecrets = m_options.schema.isEmpty() && !m_options.isTable
        && mayHoldKey(text, "$schema") && (options.type || mayHoldKey(text, "$type"));
    Result loaded = content->load(mayNameSecrets ? text : std::exchange(text, {}), options);
    if (!loaded && mayNameSecrets) {
        // The file's own schema says what the failure may quote, so it is told again under that.
        const SchemaSource source = schemaNamedBy(schemaReferenceIn(text, progress), m_path);
        const QStringList notes = m_schemaNotes;
        if (!source.isEmpty() && attachSchema(*content, source)) {
            if (Result again = content->load(std::move(text), options); !again)
                loaded = std::move(again);
        }
        m_schemaNotes = notes;
    }
    return adopt(std::move(content), std::move(loaded));
}

Result Document::openSample()
{
    QFile sample(u":/harbour.json"_s);
    if (!sample.open(QIODevice::ReadOnly))
        return failure(sample.errorString());
    Snapshot snapshot;
    snapshot.options.misfits = JsonMisfits::Keep;
    snapshot.file.text = sample.readAll().toStdString();
    return restore(std::move(snapshot));
}

Result Document::create(const ReadOptions& options)
{
    m_options = options;
    if (!options.encoding.isEmpty())
        m_encoding.name = options.encoding.toUtf8();
    const ContentOptions chosen = contentOptions();
    if (!chosen.type)
        return failure(m_typeNotes.value(0), Result::Kind::NotFound);
    std::unique_ptr<Content> content;
    if (Result attached = makeContent(content); !attached)
        return attached;
    Result created = content->create(chosen);
    return adopt(std::move(content), std::move(created));
}

ContentOptions Document::contentOptions()
{
    ContentOptions options{.path = m_path, .misfits = m_options.misfits};
    // The type may have gone with a module's reload, and may return with the next.
    if (!m_options.type.isEmpty())
        m_typeNotes = messagesOf(findDocumentType(m_options.type, options.type));
    return options;
}

/// The schema is attached before the text is loaded, so that no message quotes one of its secrets.
Result Document::makeContent(std::unique_ptr<Content>& content)
{
    content = m_options.isTable ? Content::makeTable() : Content::makeJson();
    if (m_options.schema.isEmpty() || m_options.schema == noSchema)
        return {};
    return attachSchema(*content, {{m_options.schema}});
}

Result Document::adopt(std::unique_ptr<Content> content, Result outcome)
{
    if (!outcome) {
        if (outcome.kind() == Result::Kind::NotFound)
            outcome.addWarning(tr("--module loads more types").toStdString());
        return outcome;
    }
    const bool isOwn = m_options.schema.isEmpty();
    const QString reference = content->schemaReference();
    m_namesSchema = isOwn && (!reference.isEmpty() || content->namesSchema());
    if (m_options.schema != noSchema)
        m_schemaSource =
            isOwn ? schemaNamedBy(reference, m_path) : SchemaSource{{m_options.schema}};
    if (isOwn && !m_schemaSource.isEmpty()) {
        if (const Result attached = attachSchema(*content, m_schemaSource); !attached)
            m_schemaNotes = messagesOf(attached);
    }
    m_content = std::move(content);
    return withoutSecrets(outcome, m_content->target());
}

Result Document::useSchema(const QString& path)
{
    const SchemaSource source = path.isEmpty() ? m_schemaSource : SchemaSource{{path}};
    Result attached = withinMemory([&] { return attachSchema(*m_content, source); });
    if (attached && !path.isEmpty()) {
        m_schemaSource = source;
        m_options.schema = path;
    } else if (!attached && path.isEmpty()) {
        m_schemaNotes = messagesOf(attached);
    }
    return attached;
}

Result Document::attachSchema(Content& content, const SchemaSource& source)
{
    const LoadedSchema loaded = loadSchema(source);
    if (!loaded.outcome)
        return loaded.outcome;
    m_schemaNotes = messagesOf(loaded.outcome);
    content.setSchema(loaded.schema);
    m_hasSchema = true;
    m_isSchemaAmbiguous = loaded.isAmbiguous;
    return {};
}

QStringList Document::notes() const
{
    QStringList all = m_typeNotes + m_schemaNotes;
    if (isOpen() && lacksType()) {
        all += tr("the type %1 is not loaded, so this is read as plain JSON; --module loads more "
                  "types")
                   .arg(m_content->unknownType());
    }
    return all;
}

QStringList Document::schemaReferenceNotes() const
{
    if (!lacksSchema() || !m_schemaSource.isEmpty())
        return {};
    const QString reference = m_content->schemaReference();
    if (reference.isEmpty())
        return {tr("its \"$schema\" is not a path or a URL")};
    if (reference.startsWith(u'#'))
        return {tr("its \"$schema\" has a fragment, but names no file")};
    // The other parts of a URL may hold a password.
    const QString shown = QUrl(reference).toDisplayString(QUrl::RemoveUserInfo | QUrl::RemoveQuery);
    return {tr("its \"$schema\" is no local file, and the network is not used: %1")
                .arg(shown.left(200))};
}

bool Document::lacksType() const
{
    return m_schemaSource.isEmpty() && namesUnloadedType();
}

bool Document::namesUnloadedType() const
{
    // Other programs use the key too, for such as "Game.Door, Assembly-CSharp".
    static const QRegularExpression cppName(
        uR"(\A\s*((struct|class)\s+)?\w+\s*(<.*>\s*)?\z|\A[^./]*::)"_s,
        QRegularExpression::UseUnicodePropertiesOption);
    return cppName.match(m_content->unknownType()).hasMatch();
}

Encoding Document::encodingFor(const QString& path) const
{
    return !m_path.isEmpty() && m_content->isConvertedFor(path) ? Encoding() : m_encoding;
}

std::optional<FileVersion> Document::versionAt(const QString& path) const
{
    if (m_path.isEmpty())
        return std::nullopt;
    const QString target = resolvedPath(path);
    if (target == m_version.target || target == resolvedPath(m_path))
        return m_version;
    // A hard link, or other capitals where those do not count.
    if (isSameFile(target, m_version.target))
        return FileVersion{target, m_version.fingerprint};
    return std::nullopt;
}

std::optional<FileAccess> Document::access() const
{
    const std::optional<FileAccess> present = FileAccess::of(m_version.target);
    return present ? present : m_access;
}

Result Document::takeSnapshot(Snapshot& snapshot) const
{
    Serialized made;
    Result outcome =
        withinMemory([&] { return m_content->serialize(m_path, Conversion::Force, made); });
    snapshot = {m_path, m_options, {std::move(made.text), m_encoding, m_version, m_access}};
    return outcome;
}

Result Document::serialize(const QString& path, Conversion conversion, Serialized& made) const
{
    made = {};
    return withinMemory([&] {
        Result outcome = m_content->serialize(path, conversion, made);
        if (!outcome)
            return outcome;
        const Result encoded = encode(made.text, encodingFor(path));
        return encoded ? outcome : encoded;
    });
}

WriteResult Document::write(const QString& path, QByteArrayView bytes,
                            const std::optional<FileVersion>& expected)
{
    const bool isOwn =
        expected && expected->fingerprint && isSameFile(expected->target, m_version.target);
    WriteResult written = writeBytes(path, {bytes}, {expected, isOwn ? std::nullopt : access()});
    if (!written)
        return written;
    m_encoding = encodingFor(path);
    m_options.encoding = QString::fromUtf8(m_encoding.hasByteOrderMark ? "" : m_encoding.name);
    m_version = {written.target, fingerprintOf(bytes)};
    m_access = access();
    m_path = path;
    return written;
}

} // namespace app
