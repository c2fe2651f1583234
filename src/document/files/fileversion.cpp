#include "document/files/fileversion.h"

#include "document/files/filepath.h"

#include <inspeqt/json.h>

#include <QDateTime>
#include <QFile>
#include <QFileInfo>

#include <utility>

#ifdef Q_OS_UNIX
#include <sys/stat.h>
#endif

namespace app {

Fingerprint extended(Fingerprint fingerprint, QByteArrayView block)
{
    const std::string_view bytes(block.data(), static_cast<std::size_t>(block.size()));
    return fingerprint * 1099511628211U + std::hash<std::string_view>()(bytes);
}

Fingerprint fingerprintOf(QByteArrayView bytes)
{
    Fingerprint fingerprint = 0;
    for (qint64 start = 0; start < bytes.size(); start += fileBlockSize)
        fingerprint =
            extended(fingerprint, bytes.sliced(start, qMin(fileBlockSize, bytes.size() - start)));
    return fingerprint;
}

Fingerprint fingerprintOf(QFile& file)
{
    // No text that can be saved is longer, even in UTF-32.
    constexpr auto mostBytes = 4 * static_cast<qint64>(inspeqt::maxJsonSize + 1);
    Fingerprint fingerprint = 0;
    for (QByteArray block = file.read(fileBlockSize); !block.isEmpty();
         block = file.read(fileBlockSize)) {
        fingerprint = extended(fingerprint, block);
        if (file.pos() > mostBytes)
            break;
    }
    return fingerprint;
}

FileVersion FileVersion::of(const QString& path)
{
    FileVersion version{resolvedPath(path), {}};
    if (QFile file; exists(path))
        version.fingerprint =
            isPlainFile(path) && openForReading(file, path) ? fingerprintOf(file) : 0;
    return version;
}

#ifdef Q_OS_UNIX

namespace {

FileStamp stampOf(const struct stat& file)
{
    if (!S_ISREG(file.st_mode))
        return {};
    // It may wrap, for it is only compared.
    const auto nanoseconds = [](const timespec& time) {
        return static_cast<qint64>(static_cast<quint64>(time.tv_sec) * 1'000'000'000U
                                   + static_cast<quint64>(time.tv_nsec));
    };
    return {static_cast<quint64>(file.st_dev), file.st_ino, file.st_size,
#ifdef Q_OS_DARWIN
            nanoseconds(file.st_mtimespec), nanoseconds(file.st_ctimespec)};
#else
            nanoseconds(file.st_mtim), nanoseconds(file.st_ctim)};
#endif
}

} // namespace

FileStamp FileStamp::of(const QString& path)
{
    struct stat file = {};
    return ::stat(nativePath(path).c_str(), &file) == 0 ? stampOf(file) : FileStamp();
}

FileStamp FileStamp::of(int descriptor)
{
    struct stat file = {};
    return ::fstat(descriptor, &file) == 0 ? stampOf(file) : FileStamp();
}

#else

FileStamp FileStamp::of(const QString& path)
{
    const QFileInfo file(path);
    if (!file.isFile())
        return {};
    return {0, qHash(file.canonicalFilePath()), file.size(),
            file.lastModified().toMSecsSinceEpoch(), file.metadataChangeTime().toMSecsSinceEpoch()};
}

#endif

FileWatch::FileWatch(const QString& path)
    : m_path(path)
    , m_known(FileStamp::of(path))
    , m_last(m_known)
{
}

bool FileWatch::poll()
{
    const FileStamp before = std::exchange(m_last, FileStamp::of(m_path));
    return m_last == before && std::exchange(m_known, m_last) != m_last;
}

} // namespace app
