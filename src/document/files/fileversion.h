#pragma once

// Tells whether a file is still the one that was read.

#include <QString>

#include <optional>

class QFile;

namespace app {

/// A hash of a file's bytes.
using Fingerprint = quint64;

/// A fingerprint is made of blocks of this size.
inline constexpr qint64 fileBlockSize = 1 << 18;

Fingerprint extended(Fingerprint fingerprint, QByteArrayView block);
Fingerprint fingerprintOf(QByteArrayView bytes);
/// Reads the rest of an open file.
Fingerprint fingerprintOf(QFile& file);

/// Which file a path led to at one moment, and what that held.
struct FileVersion
{
    /// As resolvedPath() gives it.
    QString target;
    /// Empty if there was no file.
    std::optional<Fingerprint> fingerprint;

    /// The present version. What cannot be read counts as a file with no bytes.
    static FileVersion of(const QString& path);
    bool operator==(const FileVersion&) const = default;
};

/// A file's identity, size and times, which are known without reading it. Each write changes them.
struct FileStamp
{
    quint64 device = 0;
    quint64 inode = 0;
    qint64 size = 0;
    qint64 written = 0;
    qint64 touched = 0;

    /// All zero unless the path leads to a plain file.
    static FileStamp of(const QString& path);
#ifdef Q_OS_UNIX
    static FileStamp of(int descriptor);
#endif
    bool operator==(const FileStamp&) const = default;
};

/// Notices by polling that a file may have changed. Unlike QFileSystemWatcher it follows a path
/// through replacement, a deleted folder, a link that is redirected and a network drive.
class FileWatch
{
public:
    FileWatch() = default;
    /// Changes count from now on. So make the watch first, and read the file then.
    explicit FileWatch(const QString& path);

    /// True once for each change, when the file has stayed the same since the call before.
    bool poll();
    /// Whether the file is still as it was when the watch began, or when poll() was last true.
    bool isUnchanged() const { return FileStamp::of(m_path) == m_known; }

private:
    QString m_path;
    FileStamp m_known;
    FileStamp m_last;
};

} // namespace app
