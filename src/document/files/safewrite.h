#pragma once

// The one way in which the program writes a file.

#include "document/files/fileaccess.h"
#include "document/files/fileversion.h"

#include <inspeqt/result.h>

#include <QByteArrayView>
#include <QString>

namespace app {

struct WriteOptions
{
    /// What must be at the path until the moment of the write. If empty, anything is replaced.
    std::optional<FileVersion> expected = {};
    /// The access of the file that the bytes came from, if that is another. Nobody may read this
    /// file who may not read that one.
    std::optional<FileAccess> source = {};
};

/// Kind::Conflict means that the file at the path is not the expected one.
/// The warnings of a success tell what else has changed, such as the file's group.
struct WriteResult : inspeqt::Result
{
    WriteResult(Result outcome = {})
        : Result(std::move(outcome))
    {
    }

    /// After a success, where the bytes are: the path with its links resolved.
    QString target;
};

/// Replaces the file that the path leads to, whole or not at all. Links to it stay links. It keeps
/// its access and its extended attributes, or becomes less open where it cannot.
WriteResult writeBytes(const QString& path, std::initializer_list<QByteArrayView> chunks,
                       const WriteOptions& options = {});

} // namespace app
