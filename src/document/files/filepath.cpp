#include "document/files/filepath.h"

#include "document/messages.h"

#include <QFile>
#include <QStringDecoder>

#ifdef Q_OS_UNIX
#include <fcntl.h>
#endif

namespace app {

namespace fs = std::filesystem;

namespace {

constexpr char16_t escapedBytes = 0xDC00;
/// More than any system follows, so a loop is still one when the file is opened.
constexpr int mostLinks = 64;

QString fromUtf8(QByteArrayView bytes)
{
    return QStringDecoder(QStringConverter::Utf8, QStringConverter::Flag::ConvertInitialBom)(bytes);
}

/// The length of the UTF-8 character at the start; 0 if there is none.
qsizetype characterLength(QByteArrayView bytes)
{
    for (qsizetype length = 1; length <= qMin(bytes.size(), qsizetype{4}); ++length) {
        if (bytes.first(length).isValidUtf8())
            return length;
    }
    return 0;
}

} // namespace

QString pathFromBytes(QByteArrayView bytes)
{
    if (bytes.isValidUtf8())
        return fromUtf8(bytes);
    QString path;
    while (!bytes.isEmpty()) {
        const qsizetype length = characterLength(bytes);
        if (length > 0)
            path += fromUtf8(bytes.first(length));
        else
            path += QChar(escapedBytes + static_cast<uchar>(bytes.front()));
        bytes = bytes.sliced(qMax(length, qsizetype{1}));
    }
    return path;
}

QString pathFromNative(const fs::path& path)
{
#ifdef Q_OS_UNIX
    return pathFromBytes(path.c_str());
#else
    return QString::fromStdWString(path.generic_wstring());
#endif
}

fs::path nativePath(const QString& path)
{
#ifdef Q_OS_UNIX
    QByteArray bytes;
    qsizetype start = 0;
    for (qsizetype i = 0; i < path.size(); ++i) {
        const int byte = path[i].unicode() - escapedBytes;
        if (byte >= 0x80 && byte <= 0xFF && (i == 0 || !path[i - 1].isHighSurrogate())) {
            bytes += path.sliced(start, i - start).toUtf8() + static_cast<char>(byte);
            start = i + 1;
        }
    }
    bytes += path.sliced(start).toUtf8();
    // The system would stop at a NUL, and find another file.
    return bytes.contains('\0') ? std::string() : bytes.toStdString();
#else
    return path.toStdWString();
#endif
}

QString absolutePath(const QString& path)
{
    std::error_code error;
    const fs::path whole = fs::absolute(nativePath(path), error);
    if (error)
        return path;
    fs::path walked;
    for (const fs::path& step : whole) {
        if (step != ".")
            walked /= step;
        if (step != "..")
            continue;
        if (fs::path real = fs::canonical(walked, error); !error)
            walked = std::move(real);
    }
    return pathFromNative(walked);
}

QString resolvedPath(const QString& path)
{
    std::error_code error;
    fs::path file = nativePath(path);
    for (int links = 0; links < mostLinks; ++links) {
        const fs::path target = fs::read_symlink(file, error);
        if (error)
            break;
        file = file.parent_path() / target;
    }
    const fs::path folder = fs::canonical(file.has_parent_path() ? file.parent_path() : ".", error);
    return pathFromNative(error ? file : folder / file.filename());
}

std::optional<int> descriptorFlagsOn(const QString& path)
{
    std::error_code error;
    fs::path file = nativePath(absolutePath(path));
    for (int links = 0; links < mostLinks; ++links) {
        const fs::path target = fs::read_symlink(file, error);
        if (error)
            break;
        const fs::path folder = fs::canonical(file.parent_path(), error);
        if (folder.filename() == "fd" && pathFromNative(folder).startsWith(u"/proc/")) {
            QFile info(pathFromNative(folder.parent_path() / "fdinfo" / file.filename()));
            const QByteArrayList words = info.open(QIODevice::ReadOnly)
                ? info.readAll().simplified().split(' ')
                : QByteArrayList();
            const qsizetype name = words.indexOf("flags:");
            return name < 0 ? ~0 : words.value(name + 1).toInt(nullptr, 8);
        }
        file = file.parent_path() / target;
    }
    return std::nullopt;
}

QString siblingPath(const QString& file, const QString& name)
{
    return pathFromNative(nativePath(file).parent_path() / nativePath(name));
}

bool exists(const QString& path)
{
    std::error_code error;
    return fs::exists(nativePath(path), error);
}

bool isPlainFile(const QString& path)
{
    std::error_code error;
    return fs::is_regular_file(nativePath(path), error);
}

bool isSameFile(const QString& first, const QString& second)
{
    std::error_code error;
    return fs::equivalent(nativePath(first), nativePath(second), error);
}

inspeqt::Result openForReading(QFile& file, const QString& path)
{
#ifdef Q_OS_UNIX
    const int descriptor = ::open(nativePath(path).c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0)
        return systemFailure();
    const bool isOpen = file.open(descriptor, QIODevice::ReadOnly, QFile::AutoCloseHandle);
#else
    file.setFileName(absolutePath(path));
    const bool isOpen = file.open(QIODevice::ReadOnly);
#endif
    return isOpen ? inspeqt::Result() : failure(file.errorString());
}

} // namespace app
