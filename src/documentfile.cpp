#include "documentfile.h"

#include "messages.h"

#include <QFileInfo>
#include <QSaveFile>
#include <QStringConverter>

/// Resources in a static library are linked only if something names them, outside any namespace.
static void linkSampleResources()
{
    Q_INIT_RESOURCE(sample);
}

namespace app {

using namespace inspeqt;

Result DocumentFile::create(const Type& type, const QString& encoding)
{
    if (!encoding.isEmpty())
        m_encoding = encoding.toUtf8();
    return m_document.create(type);
}

Result DocumentFile::open(const QString& path, const ReadOptions& options)
{
    m_path = path;
    std::string text;
    if (Result read = readText(path, options.encoding, text); !read)
        return read;

    Result loaded = m_document.load(std::move(text), options.type);
    if (const QString cause = QString::fromStdString(loaded.cause());
        cause.contains(u"\"$type\"") || cause.contains(u"is not loaded"))
        loaded.addWarning(tr("--module loads more types, and --type names one").toStdString());
    return loaded;
}

Result DocumentFile::openSample()
{
    linkSampleResources();
    Result opened = open(QStringLiteral(":/harbour.json"), {});
    m_path.clear();
    return opened;
}

Result DocumentFile::readText(const QString& path, const QString& encoding, std::string& text)
{
    if (QFileInfo(path).isDir())
        return failure(tr("this is a folder, not a file"));
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return failure(file.errorString());

    // A pipe has no size, and may have no end.
    constexpr auto limit = static_cast<qint64>(maxJsonSize);
    QByteArray bytes;
    for (QByteArray block = file.read(1 << 20); !block.isEmpty(); block = file.read(1 << 20)) {
        bytes += block;
        if (std::max<qint64>(file.size(), bytes.size()) > limit)
            return failure(tr("the file is larger than %1 MB").arg(limit >> 20));
    }
    if (file.error() != QFile::NoError)
        return failure(file.errorString());

    const auto marked = QStringConverter::encodingForData(bytes);
    m_hasByteOrderMark = marked.has_value();
    if (marked)
        m_encoding = QStringConverter::nameForEncoding(*marked);
    else if (!encoding.isEmpty())
        m_encoding = encoding.toUtf8();

    QStringDecoder decoder(m_encoding.constData(), QStringConverter::Flag::Stateless);
    const QString decoded = decoder(bytes);
    if (decoder.hasError() || decoded.contains(QChar::Null)) {
        return failure(tr("the file is not %1 text; name its encoding with --encoding, such as "
                          "ISO-8859-1 or UTF-16LE")
                           .arg(QString::fromUtf8(m_encoding)));
    }
    text = decoded.toStdString();
    return {};
}

Result DocumentFile::serialize(QByteArray& bytes) const
{
    Result outcome;
    const QString text = QString::fromStdString(m_document.toJson(&outcome));
    if (!outcome)
        return outcome;

    QStringEncoder encoder(m_encoding.constData(),
                           m_hasByteOrderMark ? QStringConverter::Flag::WriteBom
                                              : QStringConverter::Flag::Default);
    bytes = encoder(text);
    if (encoder.hasError()) {
        return failure(tr("the document holds a character that its encoding, %1, lacks")
                           .arg(QString::fromUtf8(m_encoding)));
    }
    return outcome;
}

Result DocumentFile::write(const QString& path, const QByteArray& bytes)
{
    // QSaveFile would put a plain file in the place of a device or a pipe.
    if (const QFileInfo old(path); old.exists() && !old.isFile())
        return failure(tr("it cannot be saved: this is not a plain file"));
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.commit())
        return failure(tr("it cannot be saved: %1").arg(file.errorString()));
    m_path = path;
    return {};
}

} // namespace app
