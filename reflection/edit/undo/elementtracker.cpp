#include "edit/undo/elementtracker.h"

#include "edit/undo/fingerprint.h"
#include "edit/undo/pairing.h"
#include "types/access.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// A longer array is read only when its size or the element has changed, or after an edit.
constexpr std::size_t longestReadEachTime = 64;

/// A pointer is known by what it points at.
std::uint64_t identityOf(const Fingerprint& fingerprint)
{
    Hasher hasher;
    if (fingerprint.pointee)
        hasher.addNumber(reinterpret_cast<std::uintptr_t>(fingerprint.pointee));
    else
        hasher.addBytes(fingerprint.childHashes.data(),
                        fingerprint.childHashes.size() * sizeof(std::uint64_t));
    return hasher.result();
}

/// Pairs the equal elements of two arrays, first those that have kept their places.
struct EqualPairing : Pairing
{
    EqualPairing(const std::vector<std::uint64_t>& before, const std::vector<std::uint64_t>& after)
        : Pairing(before.size(), after.size())
    {
        pairEqual(before, after, before.size() == after.size());
        for (std::size_t to = 0; to < after.size(); ++to) {
            if (sources[to] == noPartner)
                fresh.push_back(to);
        }
        lostCount = before.size() + fresh.size() - after.size();
    }

    /// Where an unpaired element would be between its paired neighbours, unless it has no room.
    std::optional<std::size_t> placeAmongNeighbours(std::size_t index, std::size_t newSize) const
    {
        std::size_t first = index;
        std::size_t end = index;
        while (first > 0 && partners[first - 1] == noPartner)
            --first;
        while (end < partners.size() && partners[end] == noPartner)
            ++end;
        const std::size_t start = first > 0 ? partners[first - 1] + 1 : 0;
        const std::size_t newEnd = start + (end - first);
        const bool fits = end < partners.size() ? partners[end] == newEnd : newSize >= newEnd;
        const std::size_t place = start + (index - first);
        return fits && isFresh(place) ? std::optional(place) : std::nullopt;
    }

    bool isFresh(std::size_t index) const { return std::ranges::binary_search(fresh, index); }

    /// The new elements that have no partner.
    std::vector<std::size_t> fresh;
    std::size_t lostCount = 0;
};

} // namespace

struct ElementTracker::Reading
{
    explicit Reading(ObjectRef array)
        : hasScalars(isScalar(*array.type()->elementType()))
    {
        visitElements(array, [this](std::size_t, ObjectRef element) {
            Fingerprint fingerprint = fingerprintOf(element);
            hashes.push_back(identityOf(fingerprint));
            childHashes.push_back(std::move(fingerprint.childHashes));
            return true;
        });
    }

    bool has(std::size_t index, const std::pair<std::size_t, std::uint64_t>& mark) const
    {
        return mark.first < childHashes[index].size()
            && childHashes[index][mark.first] == mark.second;
    }

    Hashes hashes;
    std::vector<Hashes> childHashes;
    bool hasScalars;
};

std::optional<std::size_t> ElementTracker::find(ObjectRef array, std::size_t index)
{
    const std::size_t size = containerSize(array);
    if (isPositional(*array.type()) || array.type()->elementType()->kind() == TypeKind::Bool
        || (!m_own && index >= size))
        return index;
    if (size > longestReadEachTime && size == m_hashes.size() && !m_isStale) {
        if (m_isGone)
            return std::nullopt;
        Value temporary;
        if (index < size
            && identityOf(fingerprintOf(readElement(array, index, temporary))) == m_own)
            return index;
    }
    Reading now(array);
    const std::optional<std::size_t> found = m_own ? locate(now, index) : index;
    if (found)
        take(now, *found);
    m_hashes = std::move(now.hashes);
    m_isGone = !found;
    m_isStale = m_wasEdited = false;
    return found;
}

std::optional<std::size_t> ElementTracker::locate(const Reading& now, std::size_t index) const
{
    const EqualPairing pairing(m_hashes, now.hashes);
    if (m_isGone || index >= m_hashes.size()) {
        const auto back = std::ranges::find_if(
            pairing.fresh, [&](std::size_t at) { return now.hashes[at] == m_own; });
        return back == pairing.fresh.end() ? std::nullopt : std::optional(*back);
    }
    const std::size_t partner = pairing.partners[index];
    if (m_wasEdited && partner == noPartner && pairing.lostCount == 1 && pairing.fresh.size() == 1)
        return pairing.fresh.front();
    const bool isSameSize = now.hashes.size() == m_hashes.size();
    // Among numbers that change, one soon has another's old value.
    if (now.hasScalars && isSameSize && !pairing.fresh.empty())
        return index;
    if (partner != noPartner) {
        // A pointer is paired by its address, which another pointee may have been given since.
        const bool hasLostAll = !m_marks.empty() && countMarks(now, partner) == 0;
        for (std::size_t at = 0; hasLostAll && at < now.hashes.size(); ++at) {
            if (countMarks(now, at) == std::ssize(m_marks))
                return at;
        }
        return partner;
    }
    if (const std::optional<std::size_t> alike = mostAlike(now, pairing.fresh, index))
        return alike;
    if (isSameSize && pairing.isFresh(index))
        return index;
    return pairing.placeAmongNeighbours(index, now.hashes.size());
}

std::ptrdiff_t ElementTracker::countMarks(const Reading& now, std::size_t index) const
{
    return std::ranges::count_if(m_marks, [&](const auto& mark) { return now.has(index, mark); });
}

/// The one that has more of the element's marks than any other, and half of them at least.
std::optional<std::size_t> ElementTracker::mostAlike(const Reading& now,
                                                     const std::vector<std::size_t>& among,
                                                     std::size_t index) const
{
    std::optional<std::size_t> best;
    std::ptrdiff_t most = 0;
    for (const std::size_t at : among) {
        const std::ptrdiff_t count = countMarks(now, at);
        if (count > most || (count > 0 && count == most && at == index))
            best = at;
        else if (count == most && best != index)
            best.reset();
        most = std::max(most, count);
    }
    return 2 * most >= std::ssize(m_marks) ? best : std::nullopt;
}

void ElementTracker::take(const Reading& now, std::size_t index)
{
    m_own = now.hashes[index];
    m_marks.clear();
    for (std::size_t child = 0; child < now.childHashes[index].size(); ++child)
        m_marks.emplace_back(child, now.childHashes[index][child]);
    for (std::size_t other = 0; other < now.childHashes.size() && !m_marks.empty(); ++other) {
        if (other != index)
            std::erase_if(m_marks, [&](const auto& mark) { return now.has(other, mark); });
    }
}

void ElementTracker::noteOperation(const Change& change)
{
    m_isStale = true;
    const auto at = [&](std::size_t index) {
        return m_hashes.begin() + static_cast<std::ptrdiff_t>(std::min(index, m_hashes.size()));
    };
    std::uint64_t hash = 0;
    if (change.kind() != ChangeKind::Insert && change.index() < m_hashes.size()) {
        hash = m_hashes[change.index()];
        m_hashes.erase(at(change.index()));
    }
    if (change.kind() != ChangeKind::Remove) {
        m_hashes.insert(at(change.kind() == ChangeKind::Move ? change.newIndex() : change.index()),
                        hash);
    }
}

void ElementTracker::noteEdit(bool isOfElement)
{
    m_isStale = true;
    m_wasEdited = m_wasEdited || isOfElement;
}

} // namespace inspeqt::detail
