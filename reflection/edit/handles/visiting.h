#pragma once

// Visits a handle's value in each selected object, skipping those that would give the same answer.

#include "edit/handles/handledata.h"

namespace inspeqt::detail {

/// What an object must share with the one before it to be skipped. It is skipped only where that is
/// cheap to see, so a visitor must give the same answer either way.
enum class Skip {
    Nothing,
    SameField, ///< The type, the specifiers and whether it may be edited.
    SameShape, ///< That, and the size and the type of what it holds.
    SameValue, ///< That, and the value.
};

struct Visit
{
    const Target& target;
    const Root& root;
    ResolvedPath& resolved;
};

/// As visitResolved(). `skipped` is called for each living object that is left out.
IQ_REFLECTION_EXPORT Result visitDistinct(const PropertyHandle& handle, Skip skip,
                                          FunctionRef<bool(const Visit&)> visit,
                                          FunctionRef<void()> skipped);

inline Result visitDistinct(const PropertyHandle& handle, Skip skip,
                            FunctionRef<bool(const Visit&)> visit)
{
    return visitDistinct(handle, skip, visit, [] {});
}

/// Whether `test` holds for the value in any living object.
bool holdsInAny(const PropertyHandle& handle, Skip skip, FunctionRef<bool(const Visit&)> test);

/// What `get` says of the first object, or a default value if the handle does not lead anywhere.
template <class Get>
auto ofFirst(const PropertyHandle& handle, Get get)
{
    decltype(get(std::declval<const Root&>(), std::declval<ResolvedPath&>())) found{};
    visitResolved(handle, [&](const Root& root, ResolvedPath& resolved) {
        found = get(root, resolved);
        return false;
    });
    return found;
}

/// Adds to `answers` what `get` says of the value in each living object.
template <class Answer, class Get>
Result collect(const PropertyHandle& handle, std::vector<Answer>& answers, Get get)
{
    answers.reserve(HandleData::of(handle).targets().size());
    return visitDistinct(
        handle, Skip::SameValue,
        [&](const Visit& visit) {
            answers.push_back(get(visit));
            return true;
        },
        [&] { answers.push_back(answers.back()); });
}

} // namespace inspeqt::detail
