#pragma once

// What a panel may know of the Draft whose copy it shows.

#include <inspeqt/propertyhandle.h>

namespace inspeqt::detail {

enum class DraftEvent {
    Applying,  ///< Text that is being typed should be committed.
    Reverting, ///< It should be dropped.
    Updated,   ///< The copy, or what counts as changed, is no longer what it was.
};
/// Returns false to stop an apply.
using DraftWatcher = std::function<bool(DraftEvent)>;

/// If the target is a Draft's copy, `watcher` hears of that Draft for as long as it lives.
IQ_REFLECTION_EXPORT void watchDraft(const Target& target,
                                     const std::shared_ptr<const DraftWatcher>& watcher);

/// Whether any of the handle's objects is a Draft's copy.
IQ_REFLECTION_EXPORT bool showsDraft(const PropertyHandle& handle);
/// Whether the value is changed in any Draft among the handle's objects.
IQ_REFLECTION_EXPORT bool isChangedInDraft(const PropertyHandle& handle);

} // namespace inspeqt::detail
