#include "document/backup.h"

#include "document/files/filepath.h"
#include "document/files/safewrite.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

// A copy is one line of JSON that says where it belongs, and then the document's text in UTF-8, so
// that it can be salvaged in any editor.

namespace app {

using inspeqt::Result;
using namespace Qt::StringLiterals;

namespace {
constexpr QLatin1StringView versionKey("inspeqtRecovery");
constexpr int version = 1;
} // namespace

Backup::Backup(const QString& folder)
{
    if (!folder.isEmpty())
        m_path = QDir(folder).filePath(QUuid::createUuid().toString(QUuid::Id128) + u".unsaved"_s);
}

std::vector<Backup> Backup::abandonedIn(const QString& folder)
{
    std::vector<Backup> abandoned;
    if (folder.isEmpty())
        return abandoned;
    const QFileInfoList files =
        QDir(folder).entryInfoList({u"*.unsaved"_s}, QDir::Files, QDir::Time | QDir::Reversed);
    for (const QFileInfo& file : files) {
        Backup backup;
        backup.m_path = file.filePath();
        // Its program may have saved and let go since the folder was listed.
        if (backup.lock() && QFile::exists(backup.m_path))
            abandoned.push_back(std::move(backup));
    }
    return abandoned;
}

bool Backup::lock()
{
    auto lock = std::make_unique<QLockFile>(m_path + u".lock"_s);
    lock->setStaleLockTime(0); // Stale only once its process is gone, however old it is.
    if (lock->tryLock(0))
        m_lock = std::move(lock);
    return m_lock != nullptr;
}

Result Backup::store(const Snapshot& snapshot)
{
    const QString folder = QFileInfo(m_path).path();
    // Documents may hold passwords.
    if (QDir().mkpath(folder))
        QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    if (!m_lock && !lock())
        return failure(Document::tr("%1 cannot be written").arg(QDir::toNativeSeparators(folder)));

    const QJsonObject head{
        {versionKey, version},
        {u"path"_s, snapshot.path},
        {u"type"_s, snapshot.options.type},
        {u"schema"_s, snapshot.options.schema},
        {u"table"_s, snapshot.options.isTable},
        {u"encoding"_s, QString::fromUtf8(snapshot.file.encoding.name)},
        {u"bom"_s, snapshot.file.encoding.hasByteOrderMark},
        {u"fingerprint"_s, QString::number(snapshot.file.version.fingerprint.value_or(0))},
        {u"target"_s, snapshot.file.version.target},
    };
    return writeBytes(
        m_path, {QJsonDocument(head).toJson(QJsonDocument::Compact) + '\n', snapshot.file.text},
        {.source = FileAccess()});
}

Result Backup::read(Snapshot& snapshot) const
{
    QFile file(m_path);
    if (!file.open(QIODevice::ReadOnly))
        return failure(file.errorString());
    const QJsonObject head = QJsonDocument::fromJson(file.readLine()).object();
    if (head[versionKey].toDouble() > version)
        return failure(Document::tr("a later version of Inspeqt wrote it"));
    const QString encoding = head[u"encoding"].toString();
    if (encoding.isEmpty())
        return failure(Document::tr("its first line does not say where it belongs"));

    const bool isMarked = head[u"bom"].toBool();
    snapshot.path = head[u"path"].toString();
    snapshot.options = {.type = head[u"type"].toString(),
                        .schema = head[u"schema"].toString(),
                        .isTable = head[u"table"].toBool(),
                        .encoding = isMarked ? QString() : encoding,
                        .misfits = inspeqt::JsonMisfits::Keep};
    // The work matters more than a schema that has gone since.
    if (snapshot.options.schema != noSchema && !exists(snapshot.options.schema))
        snapshot.options.schema.clear();
    snapshot.file = {file.readAll().toStdString(),
                     {encoding.toUtf8(), isMarked, {}},
                     {head[u"target"].toString(resolvedPath(snapshot.path)),
                      head[u"fingerprint"].toString().toULongLong()},
                     {}};
    // If its file has gone, nobody knows who might read that.
    if (!snapshot.path.isEmpty())
        snapshot.file.access = FileAccess();
    return {};
}

void Backup::discard()
{
    if (m_lock)
        QFile::remove(m_path);
    m_lock.reset();
}

} // namespace app
