#include "edit/drafts/aliases.h"

#include "base/failure.h"
#include "types/adaptation.h"
#include "types/reach.h"
#include "values/walk.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// The ways to one value, each with the indexes of the edits that pass it.
using AliasWays = std::map<IdPath, std::vector<std::size_t>, StepLess>;

/// Returns the identity of each value along `place`, as far as that leads; null where it has none.
std::vector<const void*> dataAlong(ObjectRef object, const Identities& ids,
                                   std::span<const Id> place)
{
    std::optional<ResolvedPath> resolved;
    for (std::size_t length = place.size() + 1; !resolved && length-- > 0;) {
        if (const std::optional<Path> path = ids.pathOf(place.first(length)))
            resolved = tryWalk({object}, *path, AccessMode::Stored);
    }
    std::vector<const void*> found;
    for (std::size_t i = 0; resolved && i < resolved->levels.size() && i <= place.size(); ++i)
        found.push_back(dataIdentityOf(resolved->levels[i].value));
    return found;
}

std::size_t longestWay(const AliasWays& ways)
{
    std::size_t longest = 0;
    for (const auto& [way, indexes] : ways)
        longest = std::max(longest, way.size());
    return longest;
}

/// Returns the values that the edits reach in several ways, each before those inside it.
std::vector<AliasWays> findAliases(const std::vector<TreeEdit>& edits, std::size_t skipped,
                                   ObjectRef source, const Identities& ids)
{
    std::map<const void*, AliasWays> byData;
    for (std::size_t i = 0; i < edits.size(); ++i) {
        const auto place = std::span(edits[i].place).subspan(skipped);
        const std::vector<const void*> data = dataAlong(source, ids, place);
        for (std::size_t level = 0; level < data.size(); ++level) {
            // A document's value is its own content.
            if (data[level] && (level == 0 || data[level] != data[level - 1])) {
                const auto way = place.first(level);
                byData[data[level]][IdPath(way.begin(), way.end())].push_back(i);
            }
        }
    }
    std::vector<AliasWays> aliases;
    for (auto& [data, ways] : byData) {
        if (ways.size() > 1)
            aliases.push_back(std::move(ways));
    }
    std::ranges::stable_sort(aliases, {}, longestWay);
    return aliases;
}

} // namespace

void dropEditsOfAliases(std::vector<TreeEdit>& edits, const DraftPart& part, ObjectRef source,
                        const Comparison& all, const Identities& recorded)
{
    if (edits.size() < 2
        || !mayOwn(*source.type(), [](const Type& each) { return isDynamic(each); }))
        return;
    std::vector<bool> isDropped(edits.size());
    for (AliasWays& ways : findAliases(edits, part.place.size(), source, all.sourceIds)) {
        std::erase_if(ways, [&](const auto& way) {
            return std::ranges::all_of(way.second, [&](std::size_t i) { return isDropped[i]; });
        });
        std::set<const void*> copies;
        std::vector<const IdPath*> rearranged;
        for (const auto& [way, indexes] : ways) {
            copies.insert(dataAlong(part.copy->ref(), all.copyIds, way).back());
            if (!recorded.at(way).agreesWith(part.baseIds.at(way)))
                rearranged.push_back(&way);
        }
        // Where the copy has them apart, each has changes of its own.
        if (rearranged.size() > 1 || (copies.size() > 1 && !rearranged.empty())) {
            throw Failure(ResultKind::Conflict, pathText(edits[ways.at(*rearranged[0])[0]].path),
                          "it has also been changed through an alias; change it in one place");
        }
        for (const auto& [way, indexes] : ways) {
            const IdPath* kept = rearranged.empty() ? &ways.begin()->first : rearranged[0];
            for (const std::size_t i : indexes)
                isDropped[i] = isDropped[i] || (copies.size() == 1 && &way != kept);
        }
    }
    std::vector<TreeEdit> left;
    for (std::size_t i = 0; i < edits.size(); ++i) {
        if (!isDropped[i])
            left.push_back(std::move(edits[i]));
    }
    edits = std::move(left);
}

} // namespace inspeqt::detail
