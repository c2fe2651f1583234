#pragma once

#include <inspeqt/result.h>

#include <QString>

#include <optional>
#include <vector>

namespace app {

/// Who may do what with a file: its owner, its group, its mode and, on Linux, its ACL. A default
/// one is that of a file which only this user may read. On Windows it holds nothing.
class FileAccess
{
public:
    /// Empty unless it is a plain file.
    static std::optional<FileAccess> of(int descriptor);
    static std::optional<FileAccess> of(const QString& path);

    /// Returns this access, narrowed for a new file that is a copy of `source`.
    FileAccess forNewCopyOf(const FileAccess& source) const;
    /// The same for a file that exists. It loses only the users that may not read `source`.
    FileAccess forCopyOf(const FileAccess& source) const;

    /// Gives this access to a file that only its owner may use so far; it is never wider on the
    /// way. If the group cannot be given, the file is less open, and a warning says so. One also
    /// tells of an owner that cannot be given.
    inspeqt::Result applyTo(int descriptor) const;

    bool operator==(const FileAccess&) const = default;

private:
    /// Read, write and execute, as in one digit of a mode.
    using Rights = unsigned;

    /// A user or a group that the ACL names.
    struct Entry
    {
        bool isGroup = false;
        quint32 id = 0;
        Rights rights = 0;
        bool operator==(const Entry&) const = default;
    };

    /// Returns the rights that every user has, whatever their groups.
    Rights commonRights() const;
    /// Replaces each right but the owner's by `limit(own, that in the source)`.
    FileAccess limitedBy(const FileAccess& source, Rights (*limit)(Rights, Rights)) const;
    unsigned mode() const;
    bool readAcl(int descriptor);
    bool writeAcl(int descriptor) const;

    /// Empty for whoever makes the file.
    std::optional<quint32> m_owner;
    std::optional<quint32> m_group;
    /// Set-user-ID, set-group-ID and sticky.
    unsigned m_specialBits = 0;
    Rights m_ownerRights = 6;
    Rights m_groupRights = 0;
    Rights m_otherRights = 0;
    /// The most that the group and the entries get. Empty without an ACL.
    std::optional<Rights> m_mask;
    std::vector<Entry> m_entries;
};

/// Copies the extended attributes that FileAccess does not hold. One that this user may not set is
/// a warning, unless it restricts access.
inspeqt::Result copyAttributes(int from, int to);

} // namespace app
