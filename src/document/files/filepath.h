#pragma once

// Paths as the system understands them. Qt's file classes take a leading colon for a resource, drop
// "folder/.." without looking whether the folder is a link, and lose bytes that are not UTF-8. So
// a user's path reaches the system only through these functions.

#include <inspeqt/result.h>

#include <QString>

#include <filesystem>
#include <optional>

class QFile;

namespace app {

/// Each byte that is not UTF-8 becomes an unpaired surrogate, which nativePath() turns back.
QString pathFromBytes(QByteArrayView bytes);
QString pathFromNative(const std::filesystem::path& path);
std::filesystem::path nativePath(const QString& path);

/// Returns an absolute path with no "..". It keeps the links that follow the last one.
QString absolutePath(const QString& path);
/// Returns where the path leads through all its links, whether or not a file is there.
QString resolvedPath(const QString& path);
/// If the path leads through Linux's link for a process's descriptor, as /dev/stdout does: the
/// flags that this was opened with, or all flags if they cannot be read.
std::optional<int> descriptorFlagsOn(const QString& path);
/// Returns the path of `name` in the folder in which `file` is named.
QString siblingPath(const QString& file, const QString& name);

/// These follow links.
bool exists(const QString& path);
bool isPlainFile(const QString& path);
bool isSameFile(const QString& first, const QString& second);

/// A failure is the system's reason.
inspeqt::Result openForReading(QFile& file, const QString& path);

} // namespace app
