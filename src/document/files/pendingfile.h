#pragma once

#include <QByteArrayView>

#include <string>

namespace app {

/// Owns a POSIX file descriptor, which is negative after a failure to open.
class Descriptor
{
public:
    explicit Descriptor(int number = -1)
        : m_number(number)
    {
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { reset(-1); }

    void reset(int number);
    int get() const { return m_number; }
    bool isOpen() const { return m_number >= 0; }

private:
    int m_number;
};

/// A new file that is not yet in its place, and vanishes unless it is put there. Where the system
/// allows it has no name until then, so that not even a kill leaves it behind. POSIX only.
///
/// After each failure errno has the reason.
class PendingFile
{
public:
    /// `folder` must outlive the object. The umask or the folder's default ACL applies to `mode`.
    PendingFile(const Descriptor& folder, unsigned mode);
    ~PendingFile();

    bool isOpen() const { return m_file.isOpen(); }
    int descriptor() const { return m_file.get(); }

    bool write(QByteArrayView bytes);
    /// Waits until the disk has it.
    bool sync();

    /// Fails with EEXIST if the name is taken.
    bool createAs(const std::string& name);
    /// Gets ready for replace(), which takes a file that has a name. `spareName` must be the
    /// caller's alone, for what a kill has left there is removed.
    bool stage(const std::string& spareName);
    bool replace(const std::string& name);

private:
    bool link(const std::string& name) const;

    int m_folder;
    Descriptor m_file;
    /// Empty while it has none, and once it is in its place.
    std::string m_temporaryName;
};

} // namespace app
