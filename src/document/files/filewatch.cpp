#include "document/files/filewatch.h"

#include <utility>

namespace app {

FileWatch::FileWatch(const QString& path)
    : m_path(path)
    , m_known(FileStamp::of(path))
    , m_last(m_known)
{
}

bool FileWatch::poll()
{
    const FileStamp before = std::exchange(m_last, FileStamp::of(m_path));
    return m_last == before && std::exchange(m_known, m_last) != m_last;
}

} // namespace app
