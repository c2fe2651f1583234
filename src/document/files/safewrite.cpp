#include "document/files/safewrite.h"

#include "document/files/filepath.h"
#include "document/messages.h"

#include <QDeadlineTimer>
#include <QFile>
#include <QThread>

#include <algorithm>
#include <cerrno>
#include <span>

#ifdef Q_OS_UNIX
#include "document/files/pendingfile.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#else
#include <QLockFile>
#include <QSaveFile>
#endif

namespace app {

using inspeqt::Result;

namespace {

using Chunks = std::span<const QByteArrayView>;

constexpr int lockMilliseconds = 10'000;

WriteResult conflict(const FileVersion& expected, bool isThere)
{
    QString cause = Tr::tr("it has changed on disk since it was read");
    if (!expected.fingerprint)
        cause = Tr::tr("it exists already");
    else if (!isThere)
        cause = Tr::tr("it has been deleted or moved since it was read");
    return failure(cause, Result::Kind::Conflict);
}

Result stillLocked()
{
    return failure(Tr::tr("another program keeps it locked"));
}

#ifdef Q_OS_UNIX

/// One save. The new file is written in full first, for its owner's eyes only. Then the old one is
/// locked, compared with what is expected, and replaced.
class Replacement
{
public:
    Replacement(const QString& path, const QString& target, const WriteOptions& options)
        : m_path(path)
        , m_target(target)
        , m_name(nativePath(target).filename())
        , m_options(options)
    {
    }

    WriteResult run(Chunks chunks)
    {
#ifdef O_PATH
        constexpr int access = O_PATH; // The user need not be allowed to list the folder.
#else
        constexpr int access = O_RDONLY;
#endif
        const std::filesystem::path folder = nativePath(m_target).parent_path() / ".";
        m_folder.reset(::open(folder.c_str(), access | O_DIRECTORY | O_CLOEXEC));
        if (!m_folder.isOpen())
            return systemFailure();
        PendingFile file(m_folder, 0600);
        if (!file.isOpen()) {
            const QString reason = qt_error_string(errno);
            return failure(Tr::tr("no file can be made in its folder: %1").arg(reason));
        }
        const auto put = [&file](QByteArrayView chunk) { return file.write(chunk); };
        if (!std::ranges::all_of(chunks, put) || !file.sync())
            return systemFailure();

        m_lockDeadline.setRemainingTime(lockMilliseconds);
        std::optional<WriteResult> outcome;
        while (!outcome && !m_lockDeadline.hasExpired())
            outcome = tryToPlace(file);
        if (!outcome)
            return failure(Tr::tr("other programs keep changing it"));
        if (*outcome)
            syncFolder();
        return *outcome;
    }

private:
    /// These three return nothing if another program has interfered, and it is worth another try.
    std::optional<WriteResult> tryToPlace(PendingFile& file)
    {
        const std::optional<FileVersion>& expected = m_options.expected;
        if (expected && !expected->fingerprint)
            return create(file);
        // A lock takes the right to write, and so a read-only file is refused here.
        const int access = expected ? O_RDWR : O_WRONLY;
        const Descriptor old(::openat(m_folder.get(), m_name.c_str(),
                                      access | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC));
        if (old.isOpen())
            return replace(old, file);
        if (errno != ENOENT)
            return systemFailure();
        return expected ? conflict(*expected, false) : create(file);
    }

    std::optional<WriteResult> create(PendingFile& file) const
    {
        // Only the system knows what the umask and the folder's default ACL make of a new file.
        const PendingFile model(m_folder, 0666);
        const std::optional<FileAccess> usual =
            model.isOpen() ? FileAccess::of(model.descriptor()) : std::nullopt;
        if (!usual)
            return systemFailure();
        const FileAccess access =
            m_options.source ? usual->forNewCopyOf(*m_options.source) : *usual;
        if (Result given = access.applyTo(file.descriptor()); !given)
            return given;
        if (file.createAs(m_name))
            return Result();
        if (errno != EEXIST)
            return systemFailure();
        if (m_options.expected)
            return conflict(*m_options.expected, true);
        return startAgain(file);
    }

    std::optional<WriteResult> replace(const Descriptor& old, PendingFile& file) const
    {
        if (!lock(old))
            return stillLocked();
        // Whoever had the lock before may have put another file there.
        const FileStamp stamp = FileStamp::of(old.get());
        if (stamp != FileStamp::of(m_target))
            return std::nullopt;
        if (m_options.expected && !isAsExpected(old))
            return conflict(*m_options.expected, true);

        Result outcome = takeOver(old, file);
        if (!outcome)
            return outcome;
        // The lock makes this name ours, and the next save clears what a kill has left under it.
        if (!file.stage(".inspeqt-" + std::to_string(stamp.inode) + ".tmp"))
            return systemFailure();
        // Other programs take no lock, so look once more at the last moment.
        if (m_options.expected && stamp != FileStamp::of(m_path))
            return startAgain(file);
        return file.replace(m_name) ? outcome : systemFailure();
    }

    /// Makes the new file private again: its access was meant for what is no longer there.
    static std::optional<WriteResult> startAgain(const PendingFile& file)
    {
        if (Result closed = FileAccess().applyTo(file.descriptor()); !closed)
            return closed;
        return std::nullopt;
    }

    /// The system drops the lock with the descriptor, so none is ever stale. Where there are no
    /// locks, the comparisons have to do.
    bool lock(const Descriptor& file) const
    {
        struct flock whole = {};
        whole.l_type = F_WRLCK;
        while (::fcntl(file.get(), F_SETLK, &whole) != 0 && (errno == EAGAIN || errno == EACCES)) {
            if (m_lockDeadline.hasExpired())
                return false;
            QThread::msleep(5);
        }
        return true;
    }

    /// It reads through `old`, since closing another descriptor of the file would drop the lock.
    bool isAsExpected(const Descriptor& old) const
    {
        QFile bytes;
        return bytes.open(old.get(), QIODevice::ReadOnly)
            && FileVersion{resolvedPath(m_path), fingerprintOf(bytes)} == m_options.expected;
    }

    /// Gives the new file all that the old one has besides its bytes.
    Result takeOver(const Descriptor& old, const PendingFile& file) const
    {
        const std::optional<FileAccess> before = FileAccess::of(old.get());
        if (!before)
            return failure(Tr::tr("this is not a plain file"));
        Result outcome = copyAttributes(old.get(), file.descriptor());
        if (!outcome)
            return outcome;
        const FileAccess access = m_options.source ? before->forCopyOf(*m_options.source) : *before;
        Result given = access.applyTo(file.descriptor());
        if (!given)
            return given;

        QStringList notes = messagesOf(given);
        if (access != *before)
            notes += Tr::tr("it is now closed to users who may not read the original");
        if (struct stat status = {}; ::fstat(old.get(), &status) == 0 && status.st_nlink > 1)
            notes += Tr::tr("its other hard links keep the old contents");
        for (const QString& note : std::as_const(notes))
            outcome.addWarning(note.toStdString());
        return outcome;
    }

    /// So that the new name outlasts a power cut. The save is done, whatever comes of this.
    void syncFolder() const
    {
        const Descriptor folder(::openat(m_folder.get(), ".", O_RDONLY | O_CLOEXEC));
        if (folder.isOpen())
            ::fsync(folder.get());
    }

    const QString& m_path;
    const QString& m_target;
    const std::string m_name;
    const WriteOptions& m_options;
    Descriptor m_folder;
    QDeadlineTimer m_lockDeadline;
};

/// Whether the path names a stream such as /dev/stdout, whose other output a new file would undo.
bool holdsOtherOutput(const QString& path)
{
    const std::optional<int> flags = descriptorFlagsOn(path);
    std::error_code error;
    return flags && (*flags & O_ACCMODE) != O_RDONLY
        && ((*flags & O_APPEND) != 0 || std::filesystem::file_size(nativePath(path), error) > 0);
}

WriteResult replaceFile(const QString& path, const QString& target, Chunks chunks,
                        const WriteOptions& options)
{
    if (holdsOtherOutput(path)) {
        return failure(Tr::tr("it is a stream that appends or has been written to, and a "
                              "save would replace its whole file"));
    }
    return Replacement(path, target, options).run(chunks);
}

#else

WriteResult replaceFile(const QString& path, const QString& target, Chunks chunks,
                        const WriteOptions& options)
{
    QSaveFile file(target);
    const auto put = [&file](QByteArrayView chunk) {
        return file.write(chunk.data(), chunk.size()) == chunk.size();
    };
    // commit() flushes too, but goes on to replace the file if that fails.
    if (!file.open(QIODevice::WriteOnly) || !std::ranges::all_of(chunks, put) || !file.flush())
        return failure(file.errorString());
    QLockFile lock(target + QStringLiteral(".inspeqt-lock"));
    if (!lock.tryLock(lockMilliseconds))
        return stillLocked();
    if (options.expected && FileVersion::of(path) != options.expected)
        return conflict(*options.expected, exists(path));
    return file.commit() ? Result() : failure(file.errorString());
}

#endif

WriteResult writeTo(const QString& path, const QString& target, Chunks chunks,
                    const WriteOptions& options)
{
    // The system has the say on whether the links may be followed.
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(nativePath(path), error);
    if (error && error != std::errc::no_such_file_or_directory)
        return failure(QString::fromLocal8Bit(error.message().c_str()));
    const bool isThere = !error;
    if (isThere && !std::filesystem::is_regular_file(status))
        return failure(Tr::tr("this is not a plain file"));
    // As /dev/stdout does when its file has been deleted.
    if (isThere && !exists(target))
        return failure(Tr::tr("it leads to a file that has no name"));
    if (const std::optional<FileVersion>& expected = options.expected; expected
        && (expected->fingerprint.has_value() != isThere
            || (isThere && expected->target != target)))
        return conflict(*expected, isThere);
    return replaceFile(path, target, chunks, options);
}

} // namespace

WriteResult writeBytes(const QString& path, std::initializer_list<QByteArrayView> chunks,
                       const WriteOptions& options)
{
    const QString target = resolvedPath(path);
    WriteResult outcome = writeTo(path, target, {chunks.begin(), chunks.size()}, options);
    if (outcome) {
        outcome.target = target;
        return outcome;
    }
    return failure(Tr::tr("it cannot be saved: %1").arg(QString::fromStdString(outcome.cause())),
                   outcome.kind());
}

} // namespace app
