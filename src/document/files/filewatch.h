#pragma once

#include "document/files/fileversion.h"

#include <QString>

namespace app {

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
