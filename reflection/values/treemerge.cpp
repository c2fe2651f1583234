#include "values/treemerge.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// A part of the merged value. Its ids are kept by its parent's.
struct MergedPart
{
    Id id;
    PathStep step;
    const ValueTree* key = nullptr;
    ValueTree value;
};

/// The parts of one value on all three sides.
struct Sides
{
    const Version& base;
    const Version& mine;
    const Version& theirs;
    PartIndex inBase{base};
    PartIndex inMine{mine};
    PartIndex inTheirs{theirs};
};

ValueTree mergeScalars(const ValueTree& base, const ValueTree& mine, ValueTree theirs)
{
    for (std::size_t i = 0; i < base.children.size(); ++i) {
        if (base.children[i] != mine.children[i])
            theirs.children[i] = mine.children[i];
    }
    return theirs;
}

bool isSingle(const ValueTree& tree)
{
    if (tree.form == TreeForm::Held)
        return isSingle(tree.children[0]);
    return tree.form == TreeForm::Scalar || tree.form == TreeForm::None
        || tree.form == TreeForm::Reference;
}

/// An undo or a redo may bring back what a draft has made and taken away again.
void keepNewParts(const Identities& from, Identities& to)
{
    for (const auto& [id, part] : from.parts) {
        if (isNewId(id) && !to.parts.contains(id))
            to.edit(id) = *part;
        else if (!part->parts.empty())
            keepNewParts(*part, to.edit(id));
    }
}

/// The side that has moved elements gives the order. What only the other has stays behind its
/// neighbour, or at the end.
void sortParts(std::vector<MergedPart>& parts, const PartIndex& leader, const PartIndex& other)
{
    constexpr auto last = static_cast<std::size_t>(-1);
    IdMap<std::pair<std::size_t, std::size_t>> ranks;
    for (std::size_t i = 0; i < leader.parts.size(); ++i)
        ranks[leader.parts[i].id] = {i + 1, 0};
    std::size_t end = other.parts.size();
    while (end > 0 && !leader.find(other.parts[end - 1].id))
        --end;
    for (std::size_t i = 0, rank = 0; i < other.parts.size(); ++i) {
        rank =
            ranks.try_emplace(other.parts[i].id, i < end ? rank : last, i + 1).first->second.first;
    }
    std::vector<std::pair<std::pair<std::size_t, std::size_t>, MergedPart*>> ranked;
    ranked.reserve(parts.size());
    for (MergedPart& part : parts)
        ranked.emplace_back(ranks.at(part.id), &part);
    std::ranges::sort(ranked);
    std::vector<MergedPart> sorted;
    sorted.reserve(parts.size());
    for (const auto& entry : ranked)
        sorted.push_back(std::move(*entry.second));
    parts = std::move(sorted);
}

class Merger
{
public:
    ValueTree merge(const Version& base, const Version& mine, const Version& theirs,
                    Identities& ids)
    {
        if (isSame(base, mine)) {
            ids = theirs.ids;
            keepNewParts(mine.ids, ids);
            return theirs.tree;
        }
        ids = mine.ids;
        if (isSame(base, theirs))
            return mine.tree;
        if (!canMergeParts(base, mine) || !canMergeParts(base, theirs)) {
            // One value that was set takes the place of another, as in any edit.
            if (!isSame(mine, theirs) && !(isSingle(mine.tree) && isSingle(theirs.tree)))
                conflict("it has been changed in the source too, since it was copied");
            return mine.tree;
        }
        if (holdsOnlyScalars(*mine.tree.type) && hasSamePositions(base, mine)
            && hasSamePositions(base, theirs) && theirs.ids.unsure.empty())
            return mergeScalars(base.tree, mine.tree, theirs.tree);
        return mergeParts({base, mine, theirs}, ids);
    }

    std::vector<Conflict> conflicts;

private:
    static bool canMergeParts(const Version& a, const Version& b)
    {
        const PathStep contents = PathStep::contents();
        return hasLikeParts(a.tree, b.tree) && isTracked(a) && isTracked(b)
            && (a.tree.form != TreeForm::Held || a.ids.idOf(contents) == b.ids.idOf(contents));
    }

    void conflict(std::string cause, bool isUnsure = false)
    {
        conflicts.push_back({m_path, std::move(cause), isUnsure});
    }

    /// `what` says what the draft has done to the part.
    void conflictOver(const Sides& sides, const Id& id, const char* what)
    {
        const bool isUnsure = sides.theirs.ids.unsure.contains(id);
        const bool isGone = !sides.inTheirs.find(id);
        const bool isResized = sides.inBase.parts.size() != sides.inTheirs.parts.size();
        const std::string part =
            std::string(sides.base.tree.form == TreeForm::Entries ? "an entry" : "an element")
            + " that was " + what + " here";
        conflict(std::string(isResized ? "it has been resized" : "it has been changed")
                     + " in the source since it was copied, and " + part
                     + (isUnsure     ? " cannot be recognised there"
                            : isGone ? " is gone there"
                                     : " has been edited there"),
                 isUnsure);
    }

    static bool isSamePart(const Version& a, const VersionPart& inA, const Version& b,
                           const VersionPart& inB)
    {
        return (!inA.key || inA.step == inB.step) && isSame(partOf(a, inA), partOf(b, inB));
    }

    ValueTree mergeParts(const Sides& sides, Identities& ids)
    {
        std::vector<MergedPart> parts;
        for (const VersionPart& part : sides.inMine.parts)
            addMine(sides, part, parts, ids);
        for (const VersionPart& part : sides.inBase.parts) {
            const VersionPart* other = sides.inTheirs.find(part.id);
            if (!sides.inMine.find(part.id)
                && (sides.theirs.ids.unsure.contains(part.id)
                    || (other && !isSamePart(sides.base, part, sides.theirs, *other))))
                conflictOver(sides, part.id, "removed");
        }
        for (const VersionPart& part : sides.inTheirs.parts) {
            if (!sides.inBase.find(part.id) && !sides.inMine.find(part.id)) {
                parts.push_back({part.id, part.step, part.key, *part.value});
                ids.edit(part.id) = sides.theirs.ids.inside(part.id);
            }
        }
        if (sides.mine.tree.form == TreeForm::Entries)
            dropRivals(sides, parts);
        if (isContainer(*sides.mine.tree.type))
            putInOrder(sides, parts);
        return assemble(sides.mine.tree, parts, ids);
    }

    void addMine(const Sides& sides, const VersionPart& part, std::vector<MergedPart>& parts,
                 Identities& ids)
    {
        const VersionPart* was = sides.inBase.find(part.id);
        const bool isNew = !was;
        was = isNew ? sides.inBase.findOriginal(part.id, sides.mine.ids) : was;
        const VersionPart* other = was ? sides.inTheirs.find(was->id) : nullptr;
        const bool isEdited = was && (isNew || !isSamePart(sides.base, *was, sides.mine, part));
        if (isEdited && (!other || sides.theirs.ids.unsure.contains(was->id)))
            conflictOver(sides, was->id, isNew ? "duplicated" : "edited");
        if (!other) {
            if (isNew || isEdited)
                parts.push_back({part.id, part.step, part.key, *part.value});
            return;
        }
        m_path.push_back(part.step);
        Identities& inner = ids.edit(part.id);
        parts.push_back({part.id, part.step, part.key,
                         part.key == part.value
                             ? ValueTree()
                             : merge(partOf(sides.base, *was), partOf(sides.mine, part),
                                     partOf(sides.theirs, *other), inner)});
        m_path.pop_back();
        inner.original = isNew ? std::optional(was->id) : std::nullopt;
        if (inner.isEmpty() && !isNew)
            ids.parts.erase(part.id);
    }

    /// Of two entries with one key, the draft's stays.
    void dropRivals(const Sides& sides, std::vector<MergedPart>& parts)
    {
        std::map<PathStep, MergedPart*, StepLess> byKey;
        IdSet dropped;
        for (MergedPart& part : parts) {
            const auto [first, isAlone] = byKey.emplace(part.step, &part);
            if (isAlone)
                continue;
            MergedPart& own = *first->second;
            const bool areEqual = !sides.inBase.find(own.id) && own.value == part.value;
            dropped.insert(areEqual ? own.id : part.id);
            if (areEqual)
                continue;
            m_path.push_back(part.step);
            conflict("the source has been given this key too, since it was copied");
            m_path.pop_back();
        }
        std::erase_if(parts, [&](const MergedPart& part) { return dropped.contains(part.id); });
    }

    void putInOrder(const Sides& sides, std::vector<MergedPart>& parts)
    {
        if (!hasOrder(*sides.mine.tree.type))
            return;
        if (sides.inMine.hasOrderOf(sides.inBase))
            return sortParts(parts, sides.inTheirs, sides.inMine);
        if (!sides.theirs.ids.unsure.empty()
            || !(sides.inTheirs.hasOrderOf(sides.inBase)
                 || sides.inTheirs.hasOrderOf(sides.inMine)))
            conflict("its elements have been moved here, and rearranged in the source");
        sortParts(parts, sides.inMine, sides.inTheirs);
    }

    static ValueTree assemble(const ValueTree& like, std::vector<MergedPart>& parts,
                              Identities& ids)
    {
        ValueTree tree = ValueTree::of(like.form, *like.type);
        tree.property = like.property;
        tree.alternative = like.alternative;
        if (like.form == TreeForm::Elements)
            ids.order.emplace().reserve(parts.size());
        for (MergedPart& part : parts) {
            if (ids.order)
                ids.order->push_back(part.id);
            else if (ids.idOf(part.step) != part.id)
                ids.names[part.step] = part.id;
            if (part.key)
                tree.children.push_back(*part.key);
            if (!part.key || like.type->valueType())
                tree.children.push_back(std::move(part.value));
        }
        return tree;
    }

    Path m_path;
};

} // namespace

MergedTree mergeTrees(const Version& base, const Version& mine, const Version& theirs)
{
    Merger merger;
    MergedTree merged;
    merged.tree = merger.merge(base, mine, theirs, merged.ids);
    merged.conflicts = std::move(merger.conflicts);
    return merged;
}

} // namespace inspeqt::detail
