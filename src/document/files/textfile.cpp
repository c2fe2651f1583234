#include "document/files/textfile.h"

#include "document/files/filepath.h"
#include "document/messages.h"

#include <inspeqt/json.h>

#include <QFile>
#include <QStringConverter>

#include <algorithm>

namespace app {

using inspeqt::Result;
using Flag = QStringConverter::Flag;

namespace {

constexpr auto sizeLimit = static_cast<qint64>(inspeqt::maxJsonSize);

/// A file is decoded block by block, because all of it as a QString would take twice its size.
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
                           fault->isNull() ? Tr::tr(", as it holds a NUL character") : QString());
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
        const QString cause = Tr::tr("the file is not %1 text%2; name its encoding with "
                                     "--encoding, such as ISO-8859-1 or UTF-16LE")
                                  .arg(QString::fromUtf8(m_encoding), why);
        if (line == 0)
            return failure(cause, Result::Kind::InvalidText);
        line += std::count(m_text.begin(), m_text.end(), '\n');
        return failure(Tr::tr("line %1: %2").arg(line).arg(cause), Result::Kind::InvalidText);
    }

    QByteArray m_encoding;
    QStringDecoder m_decoder;
    QStringEncoder m_encoder{QStringConverter::Utf8};
    std::string& m_text;
};

Result tooLarge()
{
    return failure(Tr::tr("the file is larger than %1 MB").arg(sizeLimit >> 20),
                   Result::Kind::TooLarge);
}

/// Whether the bytes that the file came with still spell the text.
bool spells(const Encoding& encoding, std::string_view text)
{
    std::string decoded;
    Decoder decoder(encoding.name, decoded);
    for (QByteArrayView rest = encoding.original; !rest.isEmpty();) {
        const qsizetype size = qMin(fileBlockSize, rest.size());
        if (!decoder.append(rest.first(size)) || !text.starts_with(decoded))
            return false;
        text.remove_prefix(decoded.size());
        decoded.clear();
        rest = rest.sliced(size);
    }
    return text.empty();
}

Result transcode(std::string& text, const Encoding& encoding)
{
    QStringEncoder encoder(encoding.name.constData());
    std::string bytes;
    const auto append = [&](const QString& characters) {
        const QByteArray block = encoder(characters);
        bytes.append(block.constData(), static_cast<std::size_t>(block.size()));
    };
    if (encoding.hasByteOrderMark)
        append(QChar(QChar::ByteOrderMark));
    QStringDecoder decoder(QStringConverter::Utf8, Flag::ConvertInitialBom);
    for (QByteArrayView rest = text; !rest.isEmpty();) {
        qsizetype size = qMin(fileBlockSize, rest.size());
        while (size < rest.size() && (rest[size] & 0xC0) == 0x80)
            ++size;
        append(decoder(rest.first(size)));
        rest = rest.sliced(size);
    }
    if (encoder.hasError()) {
        return failure(Tr::tr("the document holds a character that its encoding, %1, lacks")
                           .arg(QString::fromUtf8(encoding.name)));
    }
    text = std::move(bytes);
    return {};
}

} // namespace

Result readText(const QString& path, const QString& encoding, TextFile& file,
                const Progress& progress)
{
    if (std::error_code error; std::filesystem::is_directory(nativePath(path), error))
        return failure(Tr::tr("this is a folder, not a file"));
    file.version = {resolvedPath(path), 0};
    QFile device;
    if (Result opened = openForReading(device, path); !opened)
        return opened;
    file.access = FileAccess::of(device.handle());
    const qint64 size = device.size();
    if (size > sizeLimit)
        return tooLarge();

    QByteArray block = device.read(fileBlockSize);
    if (const auto marked = QStringConverter::encodingForData(block))
        file.encoding = {QStringConverter::nameForEncoding(*marked), true, {}};
    else if (!encoding.isEmpty())
        file.encoding.name = encoding.toUtf8();
    const bool keepsBytes = !QStringConverter::encodingForName(file.encoding.name.constData());

    file.text.reserve(static_cast<std::size_t>(size) + 1);
    Decoder decoder(file.encoding.name, file.text);
    for (qint64 done = 0; !block.isEmpty(); block = device.read(fileBlockSize)) {
        done += block.size();
        if (done > sizeLimit) // A pipe has no size, and may have no end.
            return tooLarge();
        if (Result decoded = decoder.append(block); !decoded)
            return decoded;
        file.version.fingerprint = extended(*file.version.fingerprint, block);
        if (keepsBytes)
            file.encoding.original += block;
        if (progress
            && !progress(static_cast<double>(done) / static_cast<double>(qMax(size, done))))
            return failure(Tr::tr("the load was cancelled"), Result::Kind::Cancelled);
    }
    return device.error() == QFile::NoError ? decoder.finish() : failure(device.errorString());
}

Result encode(std::string& text, const Encoding& encoding)
{
    if (const std::size_t nul = text.find('\0'); nul != std::string::npos) {
        return failure(Tr::tr("line %1 would hold a NUL character, which is no text")
                           .arg(1 + std::ranges::count(text.substr(0, nul), '\n')));
    }
    if (!QByteArrayView(text).isValidUtf8())
        return failure(Tr::tr("the document holds bytes that are no text"));
    if (!encoding.original.isEmpty() && spells(encoding, text))
        text = encoding.original.toStdString();
    else if (QStringConverter::encodingForName(encoding.name.constData()) != QStringConverter::Utf8)
        return transcode(text, encoding);
    else if (encoding.hasByteOrderMark)
        text.insert(0, "\xEF\xBB\xBF");
    return {};
}

} // namespace app
