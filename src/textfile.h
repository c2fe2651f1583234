#pragma once

// Between the bytes of a file and the UTF-8 text that the libraries read and write.

#include <inspeqt/result.h>

#include <QByteArray>
#include <QString>

#include <functional>
#include <optional>

namespace app {

/// Hears how much of a load is done, from 0 to 1. It returns false to cancel.
using Progress = std::function<bool(double)>;

/// Stands for a file's bytes, to tell later whether they are still the same.
using Fingerprint = quint64;

/// What it takes to write text back as it came.
struct Encoding
{
    QByteArray name = "UTF-8";
    bool hasByteOrderMark = false;
    /// Some national encodings spell one character in two ways, so their files' bytes are kept.
    QByteArray original;
};

struct TextFile
{
    std::string text;
    Encoding encoding;
    Fingerprint fingerprint = 0;
};

/// A BOM names the encoding; else `encoding` does, which is UTF-8 when empty.
inspeqt::Result readText(const QString& path, const QString& encoding, TextFile& file,
                         const Progress& progress = {});
/// Fails for a character that the encoding lacks.
inspeqt::Result encode(std::string_view text, const Encoding& encoding, QByteArray& bytes);

Fingerprint fingerprintOf(QByteArrayView bytes);
/// Empty unless it is a plain file that can be read.
std::optional<Fingerprint> fingerprintOfFile(const QString& path);

} // namespace app
