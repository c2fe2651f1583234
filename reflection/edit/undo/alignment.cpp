#include "edit/undo/alignment.h"

#include "types/reach.h"
#include "values/children.h"
#include "values/objectgraph.h"
#include "values/packedarray.h"

#include <algorithm>
#include <bit>

namespace inspeqt::detail {
namespace {

bool holdsPointer(const ValueTree& tree)
{
    return tree.type && isReference(*tree.type) && tree.value.type() == tree.type;
}

void addPacked(Hasher& hasher, const PackedArray& array)
{
    for (std::size_t i = 0; i < array.size(); ++i) {
        for (const PackedLayout::Field& field : array.layout().fields)
            hasher.addBytes(array.at(i) + field.offset, field.size);
    }
}

void addTree(Hasher& hasher, const ValueTree& tree)
{
    const bool isArray = tree.form == TreeForm::Elements || tree.form == TreeForm::Packed;
    if (tree.form == TreeForm::Entries || (isArray && shapeOf(*tree.type).array->transfer))
        hasher.addNumber(tree.form == TreeForm::Packed ? PackedArray(tree).size()
                                                       : tree.children.size());
    if (holdsPointer(tree))
        return hasher.addNumber(reinterpret_cast<std::uintptr_t>(pointeeOf(tree)));
    if (tree.form == TreeForm::Packed)
        addPacked(hasher, PackedArray(tree));
    else if (tree.form == TreeForm::Held)
        hasher.addNumber(reinterpret_cast<std::uintptr_t>(classOf(tree.children[0].type)));
    else if (tree.form == TreeForm::None)
        hasher.addNumber(0);
    else if (tree.value.isValid() && isScalar(*tree.value.type()))
        hasher.addScalar(tree.value.ref());
    else if (tree.form == TreeForm::Scalar)
        hasher.addNumber(briefHashOf(tree.value.ref()));
    for (const ValueTree& child : tree.children)
        addTree(hasher, child);
}

const ValueTree& heldTree(const ValueTree& tree)
{
    return tree.form == TreeForm::Held && !holdsPointer(tree) ? heldTree(tree.children[0]) : tree;
}

bool isReallocated(const ValueTree& tree)
{
    return tree.snapshot && tree.snapshot->isPointeeReallocated;
}

/// As pointeeOf(), but null where each write frees the pointee, and the address says nothing.
const void* lastingPointeeOf(const ValueTree& tree)
{
    return isReallocated(tree) ? nullptr : pointeeOf(tree);
}

class SnapshotAligner : Pairing
{
public:
    SnapshotAligner(const ValueTree& before, const ValueTree& after, const AlignOptions& options)
        : Pairing(TreeChildren(before).size(), TreeChildren(after).size())
        , m_before(before)
        , m_after(after)
        , m_options(options)
    {
        for (std::size_t i = 0; i < m_before.size(); ++i)
            m_oldHashes.push_back(hashOf(m_before.key(i)));
        for (std::size_t i = 0; i < m_after.size(); ++i)
            m_newHashes.push_back(hashOf(m_after.key(i)));
    }

    std::vector<std::size_t> run(TreeForm form) &&
    {
        if (form == TreeForm::Entries) {
            pairEqual(m_oldHashes, m_newHashes);
            return std::move(sources);
        }
        pairPointers();
        if (m_options.mayHaveMoved)
            pairMoved();
        pairInPlace();
        unpairShuffledTwins();
        return std::move(sources);
    }

private:
    void pairPointers()
    {
        const auto addressIn = [](const TreeChildren& items) {
            return [&items](std::size_t i) -> std::uint64_t {
                return reinterpret_cast<std::uintptr_t>(lastingPointeeOf(items.key(i)));
            };
        };
        pairBy(addressIn(m_before), addressIn(m_after));
    }

    void pairMoved()
    {
        const std::vector<std::size_t> certain = sources;
        const std::size_t edited = m_options.edited;
        const bool isAwaited = edited < m_before.size() && !isTaken(edited);
        // It is kept out of the pairing of equals, for it now has another value.
        if (isAwaited)
            partners[edited] = edited;
        pairEqual(m_oldHashes, m_newHashes);
        if (isAwaited)
            pairEdited(edited);
        // Adding 1 to each of 1, 2, 3 looks like taking away the first and appending a 4.
        if (m_options.prefersMoves || m_before.size() != m_after.size()
            || std::ranges::count(sources, noPartner) == 0)
            return;
        for (std::size_t i = 0; i < sources.size(); ++i) {
            const std::size_t source = sources[i];
            if (source != noPartner && source != i && source != certain[i]
                && contentHasWhole(m_before.key(source)))
                unpair(i);
        }
    }

    /// Its partner is the one that is left over or, of several, the only one that is nearest.
    void pairEdited(std::size_t edited)
    {
        partners[edited] = noPartner;
        const Fingerprint fingerprint = fingerprintOf(m_before.key(edited));
        std::size_t best = noPartner;
        std::ptrdiff_t bestScore = -1;
        for (std::size_t i = 0; i < m_after.size(); ++i) {
            if (sources[i] != noPartner)
                continue;
            const std::uint64_t shared = sharedMask(fingerprint, fingerprintOf(m_after.key(i)));
            if (const std::ptrdiff_t score = std::popcount(shared); score >= bestScore) {
                best = score > bestScore ? i : noPartner;
                bestScore = score;
            }
        }
        if (best != noPartner)
            pair(edited, best);
    }

    static std::uint64_t sharedMask(const Fingerprint& a, const Fingerprint& b)
    {
        std::uint64_t mask = 0;
        for (std::size_t i = 0; i < std::min(a.childHashes.size(), b.childHashes.size()); ++i)
            mask |= a.childHashes[i] == b.childHashes[i] ? std::uint64_t(1) << i : 0;
        return mask;
    }

    static std::uint64_t maskedHash(const Fingerprint& fingerprint, std::uint64_t mask)
    {
        Hasher hasher;
        for (std::size_t i = 0; i < fingerprint.childHashes.size(); ++i)
            hasher.addNumber((mask >> i & 1) != 0 ? fingerprint.childHashes[i] : 0);
        return hasher.result();
    }

    /// An element was changed in place if what it has kept sets it apart from the others.
    void pairInPlace()
    {
        const std::size_t common = std::min(m_before.size(), m_after.size());
        std::map<std::size_t, Fingerprint> doubtful;
        for (std::size_t i = 0; i < m_before.size(); ++i) {
            const bool isCandidate = i < common && isFree(i, i);
            if (isCandidate
                && (m_oldHashes[i] == m_newHashes[i] || !contentHasWhole(m_before.key(i))))
                pair(i, i);
            else if (!isTaken(i) && contentHasWhole(m_before.key(i)))
                doubtful.emplace(i, fingerprintOf(m_before.key(i)));
        }
        // Each way of differing costs a pass. What is not paired is kept whole, and as exactly.
        constexpr std::size_t mostPasses = 16;
        std::map<std::uint64_t, std::unordered_map<std::uint64_t, std::size_t>> counts;
        for (const auto& [i, fingerprint] : doubtful) {
            const std::uint64_t mask = i < common && isFree(i, i) && !fingerprint.pointee
                ? sharedMask(fingerprint, fingerprintOf(m_after.key(i)))
                : 0;
            if (mask == 0 || (counts.size() == mostPasses && !counts.contains(mask)))
                continue;
            const auto [alike, isNew] = counts.try_emplace(mask);
            for (auto other = doubtful.begin(); isNew && other != doubtful.end(); ++other)
                ++alike->second[maskedHash(other->second, mask)];
            if (alike->second[maskedHash(fingerprint, mask)] == 1)
                pair(i, i);
        }
    }

    /// Equal pointees whose addresses have changed places were either moved, or copied into each
    /// other's freed memory. Their whole copies are right in both cases.
    void unpairShuffledTwins()
    {
        std::unordered_map<const void*, std::size_t> places;
        for (std::size_t to = 0; to < m_after.size(); ++to) {
            if (isReallocated(m_after.key(to)))
                places.emplace(pointeeOf(m_after.key(to)), to);
        }
        for (std::size_t to = 0; to < sources.size() && !places.empty(); ++to) {
            const std::size_t from = sources[to];
            const auto place =
                from == noPartner ? places.end() : places.find(pointeeOf(m_before.key(from)));
            if (place != places.end() && place->second != to
                && m_newHashes[place->second] == m_oldHashes[from]
                && contentHasWhole(m_before.key(from)))
                unpair(to);
        }
    }

    TreeChildren m_before;
    TreeChildren m_after;
    const AlignOptions& m_options;
    std::vector<std::uint64_t> m_oldHashes;
    std::vector<std::uint64_t> m_newHashes;
};

} // namespace

const void* pointeeOf(const ValueTree& tree)
{
    if (holdsPointer(tree))
        return pointerAddress(tree.value.ref());
    return tree.form == TreeForm::Held && tree.snapshot ? tree.snapshot->pointee : nullptr;
}

std::uint64_t hashOf(const ValueTree& tree)
{
    Hasher hasher;
    addTree(hasher, tree);
    return hasher.result();
}

Fingerprint fingerprintOf(const ValueTree& element)
{
    Fingerprint fingerprint;
    fingerprint.pointee = lastingPointeeOf(element);
    const ValueTree& content = heldTree(element);
    const bool isLeaf = content.children.empty() || holdsPointer(content);
    const auto children = isLeaf ? std::span(&content, 1) : std::span(content.children);
    for (std::size_t i = 0; i < children.size(); ++i)
        fingerprint.addChild(i, hashOf(children[i]), children[i].type);
    return fingerprint;
}

bool contentHasWhole(const ValueTree& tree)
{
    return static_cast<bool>(heldTree(tree).whole());
}

bool looksReplaced(const ValueTree& before, const ValueTree& after)
{
    if (!hasOwnership(*before.type, Ownership::Unique) || !contentHasWhole(before)
        || before == after)
        return false;
    const Fingerprint old = fingerprintOf(before);
    const Fingerprint now = fingerprintOf(after);
    return old.text != now.text
        && (2 * sharedChildren(old, now) < old.childHashes.size()
            || (before.snapshot && after.snapshot
                && before.snapshot->unreflectedHash != after.snapshot->unreflectedHash));
}

std::vector<std::size_t> align(const ValueTree& before, const ValueTree& after,
                               const AlignOptions& options)
{
    return SnapshotAligner(before, after, options).run(before.form);
}

} // namespace inspeqt::detail
