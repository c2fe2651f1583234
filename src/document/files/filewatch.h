#pragma once

#include "document/files/fileversion.h"

#include <QString>

namespace app {

/// Notices that a file may have changed, by being asked now and then. Unlike QFileSystemWatcher it
/// follows a path through replacement, a deleted folder, a link that is bent and a network drive.
class FileWatch
{
public:
    FileWatch() = default;
    /// Takes the file as it is now for known. So make the watch first, and read the file then.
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
