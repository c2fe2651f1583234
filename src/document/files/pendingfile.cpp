#include "document/files/pendingfile.h"

#ifdef Q_OS_UNIX

#include <QUuid>

#include <cerrno>
#include <cstdio>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace app {

namespace {

std::string randomName()
{
    return ".inspeqt-" + QUuid::createUuid().toByteArray(QUuid::Id128).toStdString() + ".tmp";
}

} // namespace

void Descriptor::reset(int number)
{
    if (const int old = std::exchange(m_number, number); old >= 0)
        ::close(old);
}

PendingFile::PendingFile(const Descriptor& folder, unsigned mode)
    : m_folder(folder.get())
{
#ifdef O_TMPFILE
    // Only through /proc can such a file be given a name.
    if (::access("/proc/self/fd", X_OK) == 0)
        m_file.reset(::openat(m_folder, ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, mode));
    if (isOpen())
        return;
#endif
    std::string name = randomName();
    m_file.reset(::openat(m_folder, name.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode));
    if (isOpen())
        m_temporaryName = std::move(name);
}

PendingFile::~PendingFile()
{
    if (!m_temporaryName.empty())
        ::unlinkat(m_folder, m_temporaryName.c_str(), 0);
}

bool PendingFile::write(QByteArrayView bytes)
{
    // macOS refuses more than 2 GB at once.
    constexpr qsizetype mostAtOnce = 1 << 30;
    while (!bytes.isEmpty()) {
        const auto size = static_cast<std::size_t>(qMin(bytes.size(), mostAtOnce));
        const ssize_t written = ::write(descriptor(), bytes.data(), size);
        if (written >= 0)
            bytes = bytes.sliced(written);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

bool PendingFile::sync()
{
    return ::fsync(descriptor()) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool PendingFile::link(const std::string& name) const
{
    if (!m_temporaryName.empty())
        return ::linkat(m_folder, m_temporaryName.c_str(), m_folder, name.c_str(), 0) == 0;
    const std::string self = "/proc/self/fd/" + std::to_string(descriptor());
    return ::linkat(AT_FDCWD, self.c_str(), m_folder, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

bool PendingFile::createAs(const std::string& name)
{
    if (link(name))
        return true;
    if (errno == EEXIST || m_temporaryName.empty())
        return false;
    // This file system has no hard links, so an empty file claims the name.
    const Descriptor claim(
        ::openat(m_folder, name.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600));
    if (!claim.isOpen())
        return false;
    if (replace(name))
        return true;
    const int error = errno;
    ::unlinkat(m_folder, name.c_str(), 0);
    errno = error;
    return false;
}

bool PendingFile::stage(const std::string& spareName)
{
    if (!m_temporaryName.empty())
        return true;
    // In a shared folder, the name may be another user's.
    const bool isFree = ::unlinkat(m_folder, spareName.c_str(), 0) == 0 || errno == ENOENT;
    std::string name = isFree ? spareName : randomName();
    if (!link(name))
        return false;
    m_temporaryName = std::move(name);
    return true;
}

bool PendingFile::replace(const std::string& name)
{
    if (::renameat(m_folder, m_temporaryName.c_str(), m_folder, name.c_str()) != 0)
        return false;
    m_temporaryName.clear();
    return true;
}

} // namespace app

#endif
