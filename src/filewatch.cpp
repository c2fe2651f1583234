#include "filewatch.h"

#include <QFileInfo>

#include <utility>

namespace app {

FileWatch::FileWatch(const QString& path)
    : m_path(path)
    , m_known(look())
    , m_last(m_known)
{
}

bool FileWatch::poll()
{
    const Stamp before = std::exchange(m_last, look());
    return m_last == before && std::exchange(m_known, m_last) != m_last;
}

FileWatch::Stamp FileWatch::look() const
{
    const QFileInfo file(m_path);
    if (m_path.isEmpty() || !file.isFile())
        return {};
    return {file.canonicalFilePath(), file.size(), file.lastModified(), file.metadataChangeTime()};
}

} // namespace app
