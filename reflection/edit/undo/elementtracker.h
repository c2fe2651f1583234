#pragma once

// Lets a mode follow an array element that moves.

#include <inspeqt/change.h>

#include <optional>

namespace inspeqt::detail {

/// Keeps track of one element of an array, which may change with or without a notification.
class IQ_REFLECTION_EXPORT ElementTracker
{
public:
    /// Returns the present index of the element that was at `index`; none while it is gone. The
    /// first call starts tracking the one that is there.
    std::optional<std::size_t> find(ObjectRef array, std::size_t index);

    /// Call it for an insertion, a removal or a move. The caller corrects its own index.
    void noteOperation(const Change& change);
    /// Call it for an edit in the array. If that was of the element itself, a setter may have moved
    /// it.
    void noteEdit(bool isOfElement);

private:
    using Hashes = std::vector<std::uint64_t>;
    struct Reading;

    std::optional<std::size_t> locate(const Reading& now, std::size_t index) const;
    std::optional<std::size_t> mostAlike(const Reading& now, const std::vector<std::size_t>& among,
                                         std::size_t index) const;
    std::ptrdiff_t countMarks(const Reading& now, std::size_t index) const;
    void take(const Reading& now, std::size_t index);

    /// The hash of each element when the array was last read.
    Hashes m_hashes;
    std::optional<std::uint64_t> m_own;
    /// The element's members that no other had: the position and the hash of each.
    std::vector<std::pair<std::size_t, std::uint64_t>> m_marks;
    bool m_isGone = false;
    bool m_isStale = false;
    bool m_wasEdited = false;
};

} // namespace inspeqt::detail
