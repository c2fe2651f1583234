#pragma once

// Between the bytes of a file and the UTF-8 text that the libraries read and write.

#include "document/files/fileaccess.h"
#include "document/files/fileversion.h"

#include <inspeqt/result.h>

#include <QByteArray>
#include <QString>

#include <functional>
#include <optional>

namespace app {

/// Is told how much of a load is done, from 0 to 1. It returns false to cancel.
using Progress = std::function<bool(double)>;

/// A file's encoding, with all that is needed to write its text back as it came.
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
    FileVersion version;
    /// Empty if it came from no plain file.
    std::optional<FileAccess> access;
};

/// A BOM names the encoding; else `encoding` does, which is UTF-8 when empty.
inspeqt::Result readText(const QString& path, const QString& encoding, TextFile& file,
                         const Progress& progress = {});
/// Turns UTF-8 text into a file's bytes, in place. It fails for a character that the encoding
/// lacks, and for what readText() would refuse.
inspeqt::Result encode(std::string& text, const Encoding& encoding);

} // namespace app
