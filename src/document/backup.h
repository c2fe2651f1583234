#pragma once

#include "document/document.h"

#include <QLockFile>

namespace app {

/// A copy of one document's unsaved work, which outlives a crash. A lock shows that its program is
/// still running. Destroying the object keeps the copy; only discard() removes it.
class Backup
{
public:
    /// Nothing is written before store(). With no folder, nothing ever is.
    explicit Backup(const QString& folder = {});

    /// Takes over the copies that programs which have ended left in the folder, oldest first.
    static std::vector<Backup> abandonedIn(const QString& folder);

    inspeqt::Result store(const Snapshot& snapshot);
    inspeqt::Result read(Snapshot& snapshot) const;
    void discard();

    bool isEnabled() const { return !m_path.isEmpty(); }
    const QString& path() const { return m_path; }

private:
    bool lock();

    QString m_path;
    std::unique_ptr<QLockFile> m_lock;
};

} // namespace app
