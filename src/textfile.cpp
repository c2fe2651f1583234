#include "textfile.h"

#include "messages.h"

#include <inspeqt/json.h>

#include <QCoreApplication>
#include <QFile>
#include <QFileInfo>
#include <QStringConverter>

#include <algorithm>

namespace app {

using inspeqt::Result;
using Flag = QStringConverter::Flag;

namespace {

struct Files
{
    Q_DECLARE_TR_FUNCTIONS(app::Files)
};

/// A file is decoded block by block, because all of it as a QString would take twice its size.
constexpr qint64 blockSize = 1 << 18;
constexpr auto sizeLimit = static_cast<qint64>(inspeqt::maxJsonSize);

Fingerprint extended(Fingerprint fingerprint, QByteArrayView block)
{
    const std::string_view bytes(block.data(), static_cast<std::size_t>(block.size()));
    return fingerprint * 1099511628211U + std::hash<std::string_view>()(bytes);
}

class Decoder
{
public:
    Decoder(const QByteArray& encoding, std::string& text)
        : m_encoding(encoding)
        , m_decoder(encoding.constData())
        , m_text(text)
    {
    }

    Result append(QByteArrayView bytes)
    {
        const QString decoded = m_decoder(bytes);
        const QByteArray utf8 = m_encoder(decoded);
        if (m_decoder.hasError() || m_encoder.hasError() || utf8.contains('\0')) {
            const auto fault = std::find_if(decoded.begin(), decoded.end(), [](QChar c) {
                return c.isNull() || c == QChar::ReplacementCharacter;
            });
            if (fault == decoded.end())
                return notText(0);
            return notText(1 + std::count(decoded.begin(), fault, u'\n'),
                           fault->isNull() ? Files::tr(", as it holds a NUL character")
                                           : QString());
        }
        m_text.append(utf8.constData(), static_cast<std::size_t>(utf8.size()));
        return {};
    }

    /// The decoder holds half a character back in silence, until something else follows it.
    Result finish()
    {
        const std::size_t size = m_text.size();
        const QByteArray lineEnd = QStringEncoder(m_encoding.constData())(u"\n");
        if (!append(lineEnd) || std::string_view(m_text).substr(size) != "\n")
            return notText(1);
        m_text.pop_back();
        return {};
    }

private:
    /// `line` counts from the end of the text so far; 0 if it is not known.
    Result notText(qsizetype line, const QString& why = {}) const
    {
        const QString cause = Files::tr("the file is not %1 text%2; name its encoding with "
                                        "--encoding, such as ISO-8859-1 or UTF-16LE")
                                  .arg(QString::fromUtf8(m_encoding), why);
        if (line == 0)
            return failure(cause);
        line += std::count(m_text.begin(), m_text.end(), '\n');
        return failure(Files::tr("line %1: %2").arg(line).arg(cause));
    }

    QByteArray m_encoding;
    QStringDecoder m_decoder;
    QStringEncoder m_encoder{QStringConverter::Utf8};
    std::string& m_text;
};

Result tooLarge()
{
    return failure(Files::tr("the file is larger than %1 MB").arg(sizeLimit >> 20));
}

} // namespace

Result readText(const QString& path, const QString& encoding, TextFile& file,
                const Progress& progress)
{
    if (QFileInfo(path).isDir())
        return failure(Files::tr("this is a folder, not a file"));
    QFile device(path);
    if (!device.open(QIODevice::ReadOnly))
        return failure(device.errorString());
    const qint64 size = device.size();
    if (size > sizeLimit)
        return tooLarge();

    QByteArray block = device.read(blockSize);
    if (const auto marked = QStringConverter::encodingForData(block))
        file.encoding = {QStringConverter::nameForEncoding(*marked), true, {}};
    else if (!encoding.isEmpty())
        file.encoding.name = encoding.toUtf8();
    const bool keepsBytes = !QStringConverter::encodingForName(file.encoding.name.constData());

    file.text.reserve(static_cast<std::size_t>(size) + 1);
    Decoder decoder(file.encoding.name, file.text);
    for (qint64 done = 0; !block.isEmpty(); block = device.read(blockSize)) {
        done += block.size();
        if (done > sizeLimit) // A pipe has no size, and may have no end.
            return tooLarge();
        if (Result decoded = decoder.append(block); !decoded)
            return decoded;
        file.fingerprint = extended(file.fingerprint, block);
        if (keepsBytes)
            file.encoding.original += block;
        if (progress
            && !progress(static_cast<double>(done) / static_cast<double>(qMax(size, done))))
            return failure(Files::tr("the load was cancelled"));
    }
    return device.error() == QFile::NoError ? decoder.finish() : failure(device.errorString());
}

Result encode(std::string_view text, const Encoding& encoding, QByteArray& bytes)
{
    const char* name = encoding.name.constData();
    const QString decoded = QStringDecoder(QStringConverter::Utf8, Flag::ConvertInitialBom)(
        QByteArrayView(text.data(), static_cast<qsizetype>(text.size())));
    if (!encoding.original.isEmpty()
        && decoded == QString(QStringDecoder(name)(encoding.original))) {
        bytes = encoding.original;
        return {};
    }
    QStringEncoder encoder(name);
    bytes = encoder(encoding.hasByteOrderMark ? QChar(QChar::ByteOrderMark) + decoded : decoded);
    if (encoder.hasError()) {
        return failure(Files::tr("the document holds a character that its encoding, %1, lacks")
                           .arg(QString::fromUtf8(encoding.name)));
    }
    return {};
}

Fingerprint fingerprintOf(QByteArrayView bytes)
{
    Fingerprint fingerprint = 0;
    for (qint64 start = 0; start < bytes.size(); start += blockSize)
        fingerprint =
            extended(fingerprint, bytes.sliced(start, qMin(blockSize, bytes.size() - start)));
    return fingerprint;
}

std::optional<Fingerprint> fingerprintOfFile(const QString& path)
{
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return std::nullopt;
    Fingerprint fingerprint = 0;
    // Past the limit it is no file that could have been read, whatever else it holds.
    for (QByteArray block = file.read(blockSize); !block.isEmpty(); block = file.read(blockSize)) {
        fingerprint = extended(fingerprint, block);
        if (file.pos() > sizeLimit)
            break;
    }
    return fingerprint;
}

} // namespace app
