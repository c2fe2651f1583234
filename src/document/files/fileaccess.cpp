#include "document/files/fileaccess.h"

#include "document/files/filepath.h"
#include "document/messages.h"

#include <QFile>
#include <QtEndian>

#include <cerrno>
#include <tuple>

#ifdef Q_OS_UNIX
#include <sys/stat.h>
#include <unistd.h>
#endif
#ifdef Q_OS_LINUX
#include <linux/limits.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/xattr.h>
#endif
#ifdef Q_OS_DARWIN
#include <copyfile.h>
#endif

namespace app {

using inspeqt::Result;

namespace {

constexpr unsigned mayRead = 4;
constexpr unsigned allRights = 7;

} // namespace

FileAccess::Rights FileAccess::commonRights() const
{
    Rights common = m_groupRights & m_otherRights & m_mask.value_or(allRights);
    for (const Entry& entry : m_entries)
        common &= entry.rights;
    return common;
}

FileAccess FileAccess::limitedBy(const FileAccess& source, Rights (*limit)(Rights, Rights)) const
{
    // Who is in which group is not known, so only like classes of users can be compared.
    const Rights common = source.commonRights();
    const bool isAlike = m_group == source.m_group && !source.m_mask;
    FileAccess limited = *this;
    limited.m_groupRights = limit(m_groupRights, isAlike ? source.m_groupRights : common);
    limited.m_otherRights = limit(m_otherRights, isAlike ? source.m_otherRights : common);
    Rights granted = limited.m_groupRights;
    for (Entry& entry : limited.m_entries) {
        entry.rights = limit(entry.rights, common);
        granted |= entry.rights;
    }
    // Linux passes over an ACL whose mask is empty, so that "other" then holds for its entries.
    if (m_mask && limited != *this && (granted != 0 || limited.m_otherRights == 0))
        limited.m_mask = *m_mask & granted;
    return limited;
}

FileAccess FileAccess::forNewCopyOf(const FileAccess& source) const
{
    FileAccess copy = *this;
    if (!source.m_mask && (source.m_groupRights & ~source.m_otherRights & mayRead))
        copy.m_group = source.m_group;
    return copy.limitedBy(source, [](Rights own, Rights allowed) { return own & allowed; });
}

FileAccess FileAccess::forCopyOf(const FileAccess& source) const
{
    FileAccess copy =
        limitedBy(source, [](Rights own, Rights allowed) { return allowed & mayRead ? own : 0; });
#ifdef Q_OS_UNIX
    if (!(source.commonRights() & mayRead) && m_owner != source.m_owner && m_owner != ::geteuid())
        copy.m_owner.reset();
#endif
    return copy;
}

unsigned FileAccess::mode() const
{
    return m_specialBits | m_ownerRights << 6 | m_mask.value_or(m_groupRights) << 3 | m_otherRights;
}

std::optional<FileAccess> FileAccess::of(const QString& path)
{
    QFile file;
    return isPlainFile(path) && openForReading(file, path) ? of(file.handle()) : std::nullopt;
}

#ifdef Q_OS_UNIX

std::optional<FileAccess> FileAccess::of(int descriptor)
{
    struct stat file = {};
    if (::fstat(descriptor, &file) != 0 || !S_ISREG(file.st_mode))
        return std::nullopt;
    FileAccess access;
    access.m_owner = file.st_uid;
    access.m_group = file.st_gid;
    access.m_specialBits = file.st_mode & 07000U;
    access.m_ownerRights = file.st_mode >> 6 & allRights;
    access.m_groupRights = file.st_mode >> 3 & allRights;
    access.m_otherRights = file.st_mode & allRights;
    // An ACL that cannot be read might deny anybody.
    if (!access.readAcl(descriptor))
        access.m_groupRights = access.m_otherRights = 0;
    return access;
}

Result FileAccess::applyTo(int descriptor) const
{
    constexpr auto same = static_cast<quint32>(-1);
    std::ignore = ::fchown(descriptor, same, m_group.value_or(same));
    const std::optional<FileAccess> present = of(descriptor);
    if (!present)
        return systemFailure();

    Result outcome;
    FileAccess given = *this;
    if (m_group && present->m_group != m_group) {
        given.m_groupRights = given.m_otherRights = commonRights();
        if (given != *this) {
            outcome.addWarning(Tr::tr("you are not in the group %1, so the file has yours, "
                                      "and is open to fewer users")
                                   .arg(*m_group)
                                   .toStdString());
        }
        given.m_specialBits = 0;
    }
    // Only root may give a file away. That clears the special bits, so they come last.
    const quint32 owner = m_owner.value_or(::geteuid());
    if (present->m_owner != owner && ::fchown(descriptor, owner, same) != 0 && m_owner)
        outcome.addWarning(Tr::tr("the file now belongs to you, and no longer to the user %1")
                               .arg(owner)
                               .toStdString());
    if (given.m_specialBits != 0 && of(descriptor).value_or(FileAccess()).m_owner != m_owner)
        given.m_specialBits = 0;
    // What the folder's default ACL has put there would come into force with the mode.
    if ((given.m_mask || present->m_mask) && !given.writeAcl(descriptor))
        return systemFailure();
    // A file system that has no modes refuses any other than the one that it shows.
    if (given.mode() != present->mode()
        && ::fchmod(descriptor, static_cast<mode_t>(given.mode())) != 0)
        return systemFailure();
    return outcome;
}

#else

std::optional<FileAccess> FileAccess::of(int)
{
    return std::nullopt;
}

#endif

#ifdef Q_OS_LINUX

namespace {

constexpr const char* aclName = "system.posix_acl_access";

/// Empty after a failure, whose reason is in errno.
std::optional<QByteArray> attributeOf(int descriptor, const char* name)
{
    QByteArray value(XATTR_SIZE_MAX, Qt::Uninitialized);
    const ssize_t size = ::fgetxattr(descriptor, name, value.data(), XATTR_SIZE_MAX);
    return size < 0 ? std::nullopt : std::optional(value.first(size));
}

bool setAttribute(int descriptor, const char* name, const QByteArray& value)
{
    return ::fsetxattr(descriptor, name, value.data(), static_cast<std::size_t>(value.size()), 0)
        == 0;
}

} // namespace

bool FileAccess::readAcl(int descriptor)
{
    const std::optional<QByteArray> acl = attributeOf(descriptor, aclName);
    if (!acl)
        return errno == ENODATA || errno == ENOTSUP;
    constexpr qsizetype entrySize = sizeof(posix_acl_xattr_entry);
    for (qsizetype at = sizeof(posix_acl_xattr_header); at + entrySize <= acl->size();
         at += entrySize) {
        const auto entry = qFromUnaligned<posix_acl_xattr_entry>(acl->data() + at);
        const quint16 tag = qFromLittleEndian(entry.e_tag);
        const Rights rights = qFromLittleEndian(entry.e_perm);
        if (tag == ACL_GROUP_OBJ)
            m_groupRights = rights;
        else if (tag == ACL_MASK)
            m_mask = rights;
        else if (tag == ACL_USER || tag == ACL_GROUP)
            m_entries.push_back({tag == ACL_GROUP, qFromLittleEndian(entry.e_id), rights});
    }
    return true;
}

bool FileAccess::writeAcl(int descriptor) const
{
    if (!m_mask)
        return ::fremovexattr(descriptor, aclName) == 0;
    const posix_acl_xattr_header header = {qToLittleEndian<quint32>(POSIX_ACL_XATTR_VERSION)};
    QByteArray acl(reinterpret_cast<const char*>(&header), sizeof header);
    const auto add = [&acl](quint16 tag, Rights rights, quint32 id = 0) {
        const posix_acl_xattr_entry entry = {qToLittleEndian(tag),
                                             qToLittleEndian(static_cast<quint16>(rights)),
                                             qToLittleEndian(id)};
        acl.append(reinterpret_cast<const char*>(&entry), sizeof entry);
    };
    const auto addNamed = [&](quint16 tag) {
        for (const Entry& entry : m_entries) {
            if (entry.isGroup == (tag == ACL_GROUP))
                add(tag, entry.rights, entry.id);
        }
    };
    // The kernel takes them in this order only.
    add(ACL_USER_OBJ, m_ownerRights);
    addNamed(ACL_USER);
    add(ACL_GROUP_OBJ, m_groupRights);
    addNamed(ACL_GROUP);
    add(ACL_MASK, *m_mask);
    add(ACL_OTHER, m_otherRights);
    return setAttribute(descriptor, aclName, acl);
}

Result copyAttributes(int from, int to)
{
    QByteArray names(XATTR_LIST_MAX, Qt::Uninitialized);
    const ssize_t size = ::flistxattr(from, names.data(), XATTR_LIST_MAX);
    if (size < 0)
        return errno == ENOTSUP ? Result() : systemFailure();
    // The others vouch for the old bytes, and any write takes them away or renews them.
    const QByteArrayList passedOver = {"", aclName, "security.capability", "security.evm",
                                       "security.ima"};
    Result outcome;
    for (const QByteArray& name : names.first(size).split('\0')) {
        if (passedOver.contains(name))
            continue;
        const std::optional<QByteArray> value = attributeOf(from, name.data());
        if (value
            && (value == attributeOf(to, name.data()) || setAttribute(to, name.data(), *value)))
            continue;
        const int error = errno;
        const QString cause = Tr::tr("its attribute %1 cannot be kept: %2")
                                  .arg(QString::fromUtf8(name), qt_error_string(error));
        const bool restricts = name.startsWith("system.") || name == "security.selinux"
            || name.startsWith("security.SMACK");
        if (restricts || (error != EPERM && error != EACCES && error != ENOTSUP))
            return failure(cause);
        outcome.addWarning(cause.toStdString());
    }
    return outcome;
}

#elif defined(Q_OS_UNIX)

bool FileAccess::readAcl(int)
{
    return true;
}

bool FileAccess::writeAcl(int) const
{
    return true;
}

Result copyAttributes([[maybe_unused]] int from, [[maybe_unused]] int to)
{
#ifdef Q_OS_DARWIN
    if (::fcopyfile(from, to, nullptr, COPYFILE_ACL | COPYFILE_XATTR) != 0 && errno != ENOTSUP)
        return systemFailure();
#endif
    return {};
}

#endif

} // namespace app
