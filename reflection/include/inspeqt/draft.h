#pragma once

#include <inspeqt/undorecord.h>

namespace inspeqt {

namespace detail {
struct DraftData;
} // namespace detail

/// An editable copy of an object or a group, for a dialog with Apply and Revert. A panel that shows
/// target() marks the changed rows, and follows every call here. Copies of a Draft share its state.
///     Draft draft(Target::borrow(settings));
///     panel.setTargets({draft.target()});
///     connect(applyButton, &QPushButton::clicked, [&] { draft.apply(); });
class IQ_REFLECTION_EXPORT Draft
{
public:
    /// Copies the reflected properties, and what shared pointers own. The copy has the source's
    /// guard, defaults and metadata provider.
    explicit Draft(const Target& source);

    /// Why there is no copy: the source was absent, or cannot be copied. pull() tries again.
    Result status() const;
    /// The copy. It lives as long as the Draft.
    Target target() const;

    /// Whether the copy has been changed at or below the path since it was made, applied or pulled.
    bool isChanged(std::string_view path = {}) const;
    /// The innermost paths that are changed, in order. A container whose elements have come, gone
    /// or moved is one path.
    std::vector<std::string> changedPaths() const;

    /// Commits text that is being typed, writes the changed paths to the source through its setters
    /// and validators, and pulls. Each edit goes to its own element, wherever that now is, and it
    /// fails rather than undo what the source has done to its elements meanwhile. It is all or
    /// nothing: a failure leaves source and copy as they were. `record` gets the one undo record,
    /// or an obsolete one if nothing was written.
    Result apply(UndoRecord* record = nullptr);
    /// Takes in what has changed in the source, except at the paths that are changed here. It
    /// fails, and changes nothing, if an element that was changed here cannot be recognised there.
    Result pull();
    /// Cancels the open editor, and makes the copy like the source again. The undo records of edits
    /// to the copy become obsolete.
    Result revert();

private:
    std::shared_ptr<detail::DraftData> d;
};

} // namespace inspeqt
