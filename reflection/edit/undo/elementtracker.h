#pragma once

#include <inspeqt/change.h>

#include <optional>

namespace inspeqt::detail {

/// Keeps track of one element of an array, which may change with or without a word.
class IQ_REFLECTION_EXPORT ElementTracker
{
public:
    /// Where the element is that was at `index`; none while it is gone. The first call takes the
    /// one that is there.
    std::optional<std::size_t> find(ObjectRef array, std::size_t index);

    /// Told of an insertion, a removal or a move, for which the caller corrects its index itself.
    void noteOperation(const Change& change);
    /// Told of an edit in the array. One of the element itself may have had a setter move it.
    void noteEdit(bool isOfElement);

private:
    using Hashes = std::vector<std::uint64_t>;
    struct Reading;

    std::optional<std::size_t> locate(const Reading& now, std::size_t index) const;
    std::optional<std::size_t> mostAlike(const Reading& now, const std::vector<std::size_t>& among,
                                         std::size_t index) const;
    std::ptrdiff_t countMarks(const Reading& now, std::size_t index) const;
    void take(const Reading& now, std::size_t index);

    /// Of each element, when the array was last read.
    Hashes m_hashes;
    std::optional<std::uint64_t> m_own;
    /// The element's members that no other had: the position and the hash of each.
    std::vector<std::pair<std::size_t, std::uint64_t>> m_marks;
    bool m_isGone = false;
    bool m_isStale = false;
    bool m_wasEdited = false;
};

} // namespace inspeqt::detail
