#pragma once

// Pairs the elements that an array had with those that it has, by their hashes.

#include <inspeqt/detail/functionref.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace inspeqt::detail {

inline constexpr std::size_t noPartner = static_cast<std::size_t>(-1);

struct Pairing
{
    using KeyAt = FunctionRef<std::uint64_t(std::size_t)>;

    Pairing(std::size_t oldSize, std::size_t newSize)
        : partners(oldSize, noPartner)
        , sources(newSize, noPartner)
    {
    }

    bool isTaken(std::size_t from) const { return partners[from] != noPartner; }
    bool isFree(std::size_t from, std::size_t to) const
    {
        return !isTaken(from) && sources[to] == noPartner;
    }
    void pair(std::size_t from, std::size_t to)
    {
        partners[from] = to;
        sources[to] = from;
    }
    void unpair(std::size_t to)
    {
        partners[sources[to]] = noPartner;
        sources[to] = noPartner;
    }

    /// Pairs the free elements that have equal keys, in their order. A key of 0 is none.
    void pairBy(KeyAt oldKey, KeyAt newKey)
    {
        std::unordered_map<std::uint64_t, std::vector<std::size_t>> waiting;
        for (std::size_t i = partners.size(); i-- > 0;) {
            if (const std::uint64_t key = isTaken(i) ? 0 : oldKey(i))
                waiting[key].push_back(i);
        }
        for (std::size_t i = 0; i < sources.size() && !waiting.empty(); ++i) {
            const auto found = sources[i] == noPartner ? waiting.find(newKey(i)) : waiting.end();
            if (found != waiting.end() && !found->second.empty()) {
                pair(found->second.back(), i);
                found->second.pop_back();
            }
        }
    }

    /// Pairs equal hashes. The ends come first, so that an element is not taken for an equal one
    /// far away; with `prefersInPlace`, so do all that have kept their index.
    void pairEqual(std::span<const std::uint64_t> before, std::span<const std::uint64_t> after,
                   bool prefersInPlace = false)
    {
        const auto take = [&](std::size_t from, std::size_t to) {
            const bool isEqual = isFree(from, to) && before[from] == after[to];
            if (isEqual)
                pair(from, to);
            return isEqual;
        };
        const std::size_t common = std::min(before.size(), after.size());
        for (std::size_t i = 0; i < common && (take(i, i) || prefersInPlace);)
            ++i;
        for (std::size_t i = 1; i <= common && take(before.size() - i, after.size() - i);)
            ++i;
        pairBy([&](std::size_t i) { return before[i] | 1; },
               [&](std::size_t i) { return after[i] | 1; });
    }

    /// For each old element, its new index or noPartner.
    std::vector<std::size_t> partners;
    /// For each new element, its old index or noPartner.
    std::vector<std::size_t> sources;
};

} // namespace inspeqt::detail
