#pragma once

#include <inspeqt/change.h>
#include <inspeqt/result.h>

namespace inspeqt {

namespace detail {
struct RecordData;
} // namespace detail

/// One committed edit, already applied, for any undo system to keep. It refers to no widget and
/// outlives its session. Copies share their state.
///
/// If the host has since resized a container, or moved or replaced an element or a pointee that the
/// edit changed, undo and redo write nothing, say why, and the record becomes obsolete. Objects
/// that are gone are passed over. So are those that are absent for now, with a warning, and the
/// same call serves them once they are back; if all are absent it fails, and the record stays good.
class IQ_REFLECTION_EXPORT UndoRecord
{
public:
    /// An obsolete record.
    UndoRecord() = default;

    /// Such as "Set Power". It never holds a value.
    std::string label() const;
    /// What the last step did: the edit itself, its undo or its redo.
    std::vector<Change> changes() const;
    /// True once it can do nothing any more, and should be dropped.
    bool isObsolete() const;

    /// Takes the edit back. It calls setters and hooks, and the session's listener if that exists.
    /// Values that read back differently afterwards are listed as warnings.
    Result undo();
    /// Makes the edit again, in the same way.
    Result redo();

private:
    friend struct detail::RecordData;
    std::shared_ptr<detail::RecordData> d;
};

} // namespace inspeqt
