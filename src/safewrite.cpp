#include "safewrite.h"

#include "messages.h"

#include <QFileInfo>
#include <QSaveFile>

#include <algorithm>
#include <tuple>

#ifdef Q_OS_UNIX
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace app {

namespace {

struct SafeWrite
{
    Q_DECLARE_TR_FUNCTIONS(app::SafeWrite)
};

/// As far as this user may: a save by root must not take a file from its owner.
void keepOwner([[maybe_unused]] const QSaveFile& file)
{
#ifdef Q_OS_UNIX
    struct stat old = {};
    if (::stat(QFile::encodeName(file.fileName()).constData(), &old) == 0
        && ::fchown(file.handle(), old.st_uid, old.st_gid) != 0)
        std::ignore = ::fchown(file.handle(), static_cast<uid_t>(-1), old.st_gid);
#endif
}

} // namespace

inspeqt::Result writeBytes(const QString& path, std::initializer_list<QByteArrayView> parts)
{
    // QSaveFile would put a plain file in the place of a device or a pipe.
    if (const QFileInfo old(path); old.exists() && !old.isFile())
        return failure(SafeWrite::tr("it cannot be saved: this is not a plain file"));
    QSaveFile file(path);
    const auto put = [&file](QByteArrayView part) {
        return file.write(part.data(), part.size()) == part.size();
    };
    const bool isOpen = file.open(QIODevice::WriteOnly);
    if (isOpen)
        keepOwner(file);
    // commit() flushes too, but goes on to replace the file if that fails.
    if (!isOpen || !std::all_of(parts.begin(), parts.end(), put) || !file.flush() || !file.commit())
        return failure(SafeWrite::tr("it cannot be saved: %1").arg(file.errorString()));
    return {};
}

} // namespace app
