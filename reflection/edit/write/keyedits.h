#pragma once

// Keys cannot be changed in place: an entry is taken out, given a new key and put back.

#include "edit/write/session.h"

namespace inspeqt::detail {

/// Turns a plan for something inside a key into the renaming of its entry. Throws Failure.
std::optional<Plan> planKeyEdit(const PlanContext& context, Plan plan);

/// The step for a key as PropertyHandle::keys() gives it.
PathStep stepForKeyText(const Type& container, std::string_view text);

/// The `attempt`th guess at a new key of this type, as value text; none when there are no more.
std::optional<std::string> candidateKey(const Type& type, std::size_t attempt);

std::string collisionCause(const Type& container, const PathStep& key);

/// Whether the map is a table's.
bool hasNamedRows(const Type& container);
/// Throws Failure if no entry of the container may have this key.
void checkNewKey(const Type& container, const PathStep& key);

} // namespace inspeqt::detail
