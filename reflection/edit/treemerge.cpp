#include "edit/treemerge.h"

#include "edit/rules.h"
#include "types/layout.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

using Form = ValueTree::Form;

std::size_t strideOf(const ValueTree& entries)
{
    return entries.type->valueType() ? 2 : 1;
}

PathStep entryStep(const ValueTree& entries, std::size_t child)
{
    return keyStep(makeKey(entries.children[child], *entries.type).ref(),
                   child / strideOf(entries));
}

/// Where each key is among the children, by its step's text.
std::map<std::string, std::size_t> indexKeys(const ValueTree& entries)
{
    std::map<std::string, std::size_t> index;
    for (std::size_t i = 0; i < entries.children.size(); i += strideOf(entries))
        index.emplace(pathText(Path{entryStep(entries, i)}), i);
    return index;
}

/// Whether the children of the two correspond by position.
bool isAligned(const ValueTree& a, const ValueTree& b)
{
    if (a.form != b.form || classOf(a.type) != classOf(b.type) || a.alternative != b.alternative
        || a.children.size() != b.children.size() || a.children.empty())
        return false;
    for (std::size_t i = 0; i < a.children.size(); ++i) {
        const ValueTree& one = a.children[i];
        const ValueTree& other = b.children[i];
        const bool isKey = a.form == Form::Entries && i % strideOf(a) == 0;
        if (one.property != other.property || classOf(one.type) != classOf(other.type)
            || (isKey && !(one == other)))
            return false;
    }
    return true;
}

using Origins = std::vector<std::optional<std::size_t>>;

/// Which of the elements of `base` each of those of `mine` is. Equal ones are taken to be the same,
/// and the rest to have been edited, in order.
Origins originsOf(const std::vector<ValueTree>& base, const std::vector<ValueTree>& mine)
{
    constexpr std::size_t mostComparisons = 4'000'000;
    Origins origins(mine.size());
    std::vector<bool> isTaken(base.size());
    std::size_t comparisons = 0;
    const auto pairIfEqual = [&](std::size_t i, std::size_t j) {
        if (!origins[j] && !isTaken[i] && base[i] == mine[j]) {
            origins[j] = i;
            isTaken[i] = true;
        }
        return origins[j] == i;
    };
    const std::size_t common = std::min(base.size(), mine.size());
    for (std::size_t i = 0; i < common && (pairIfEqual(i, i) || base.size() == mine.size());)
        ++i;
    for (std::size_t j = 0, next = 0; j < mine.size(); ++j) {
        for (std::size_t k = 0; k < base.size() && !origins[j] && ++comparisons < mostComparisons;
             ++k)
            pairIfEqual((next + k) % base.size(), j);
        next = origins[j] ? *origins[j] + 1 : next;
    }
    // One that was edited is most likely the free one after its neighbour.
    for (const bool needsNeighbour : {true, false}) {
        for (std::size_t j = 0, i = 0; j < mine.size(); ++j) {
            while (!needsNeighbour && i < base.size() && isTaken[i])
                ++i;
            if (!origins[j] && i < base.size() && !isTaken[i]) {
                origins[j] = i;
                isTaken[i] = true;
            }
            i = needsNeighbour && origins[j] ? *origins[j] + 1 : i;
        }
    }
    return origins;
}

/// Empty unless these are arrays, of more than scalars, and some element has another index now.
Origins rearrangement(const ValueTree& base, const ValueTree& mine)
{
    if (mine.form != Form::Elements || isScalar(*mine.type->elementType()))
        return {};
    Origins origins = originsOf(base.children, mine.children);
    bool isInPlace = origins.size() == base.children.size();
    for (std::size_t j = 0; isInPlace && j < origins.size(); ++j)
        isInPlace = origins[j] == j;
    return isInPlace ? Origins() : origins;
}

/// Whether code of the struct runs when a member other than `property` is edited.
bool reactsToOthers(const Type& type, const Property& property)
{
    const PropertyList all = type.properties();
    return std::any_of(all.begin(), all.end(), [&](const Property& other) {
        return &other != &property && (other.hasSetter() || PropertyData::of(other).hooks.changed);
    });
}

using KeyIndex = std::map<std::string, std::size_t>;

/// Whether the keys that both have stand in the same order.
bool isInSameOrder(const KeyIndex& a, const KeyIndex& b)
{
    std::vector<std::pair<std::size_t, std::size_t>> places;
    for (const auto& [key, place] : a) {
        if (const auto other = b.find(key); other != b.end())
            places.emplace_back(place, other->second);
    }
    std::ranges::sort(places);
    return std::ranges::is_sorted(places, {}, &std::pair<std::size_t, std::size_t>::second);
}

/// Puts the entries in the order that `model` has. One that it lacks stays after its neighbour.
void orderLike(const KeyIndex& model, ValueTree& entries)
{
    const std::size_t stride = strideOf(entries);
    std::vector<std::pair<std::size_t, std::size_t>> ranked;
    for (std::size_t i = 0, rank = 0; i < entries.children.size(); i += stride) {
        if (const auto found = model.find(pathText(Path{entryStep(entries, i)}));
            found != model.end())
            rank = found->second + 1;
        ranked.emplace_back(rank, i);
    }
    std::ranges::sort(ranked);
    std::vector<ValueTree> ordered;
    for (const auto& [rank, first] : ranked) {
        for (std::size_t i = first; i < first + stride; ++i)
            ordered.push_back(std::move(entries.children[i]));
    }
    entries.children = std::move(ordered);
}

class Merger
{
public:
    explicit Merger(FunctionRef<bool(const Path&)> wasRearranged)
        : m_wasRearranged(wasRearranged)
    {
    }

    void merge(const ValueTree& base, const ValueTree& mine, ValueTree& theirs)
    {
        if (base == mine)
            return;
        const bool keepsShape = isAligned(base, mine);
        Origins origins =
            keepsShape && !m_wasRearranged(m_path) ? Origins() : rearrangement(base, mine);
        if (!origins.empty() && theirs.children.size() == base.children.size()) {
            mergeElements(base, mine, theirs, std::move(origins));
        } else if (keepsShape && isAligned(base, theirs)) {
            for (std::size_t i = 0; i < base.children.size(); ++i)
                mergeChild(base, mine, i, theirs.children[i]);
        } else if (mine.form == Form::Entries && theirs.form == Form::Entries) {
            mergeEntries(base, mine, theirs);
        } else {
            theirs = mine;
            note(theirs, keepsShape);
        }
    }

    std::vector<TreeEdit> edits;

private:
    void note(const ValueTree& tree, bool isConflict)
    {
        edits.push_back(
            {m_path, tree, isConflict, m_place.isLocked, m_place.isLocked && m_place.reacts});
        edits.back().tree.property = nullptr;
    }

    void mergeChild(const ValueTree& base, const ValueTree& mine, std::size_t i, ValueTree& theirs)
    {
        if (base.children[i] == mine.children[i])
            return;
        const Property* property = mine.children[i].property;
        if (property)
            m_path.push_back(PathStep::member(memberKey(*mine.type, *property)));
        else if (mine.form == Form::Entries)
            m_path.push_back(entryStep(mine, i - 1));
        else
            m_path.push_back(mine.form == Form::Held ? PathStep::contents() : PathStep::element(i));
        const Place outer = m_place;
        if (property && !outer.isLocked) {
            m_place.isLocked =
                lockReason(property->metadata(), true) && lockReason(property->metadata(), false);
            m_place.reacts = outer.reacts || reactsToOthers(*mine.type, *property);
        }
        merge(base.children[i], mine.children[i], theirs);
        m_place = outer;
        m_path.pop_back();
    }

    /// Each element takes along what either side has changed in it.
    void mergeElements(const ValueTree& base, const ValueTree& mine, ValueTree& theirs,
                       Origins origins)
    {
        const std::size_t editsBefore = edits.size();
        std::vector<ValueTree> merged = mine.children;
        for (std::size_t j = 0; j < merged.size(); ++j) {
            if (const std::optional<std::size_t> i = origins[j]) {
                merged[j] = std::move(theirs.children[*i]);
                m_path.push_back(PathStep::element(j));
                merge(base.children[*i], mine.children[j], merged[j]);
                m_path.pop_back();
            }
        }
        theirs.children = std::move(merged);
        noteWhole(theirs, editsBefore);
        edits.back().origins = std::move(origins);
    }

    /// Entries go by their keys, so each side keeps those that it added or removed.
    void mergeEntries(const ValueTree& base, const ValueTree& mine, ValueTree& theirs)
    {
        const std::size_t stride = strideOf(mine);
        const auto inBase = indexKeys(base);
        const auto inMine = indexKeys(mine);
        const auto inTheirs = indexKeys(theirs);
        const std::size_t editsBefore = edits.size();
        bool isWhole = !isAligned(base, mine);
        std::vector<ValueTree> merged;
        const auto take = [&](const ValueTree& from, std::size_t at) {
            const auto first = from.children.begin() + static_cast<std::ptrdiff_t>(at);
            merged.insert(merged.end(), first, first + static_cast<std::ptrdiff_t>(stride));
        };
        for (std::size_t i = 0; i < mine.children.size(); i += stride) {
            const PathStep step = entryStep(mine, i);
            const std::string key = pathText(Path{step});
            const auto was = inBase.find(key);
            const auto other = inTheirs.find(key);
            const ValueTree& value = mine.children[i + stride - 1];
            if (was != inBase.end() && other != inTheirs.end()) {
                take(theirs, other->second);
                m_path.push_back(step);
                merge(base.children[was->second + stride - 1], value, merged.back());
                m_path.pop_back();
            } else if (was == inBase.end() || !(base.children[was->second + stride - 1] == value)) {
                take(mine, i);
                isWhole = true;
            }
        }
        for (std::size_t i = 0; i < theirs.children.size(); i += stride) {
            const std::string key = pathText(Path{entryStep(theirs, i)});
            if (!inBase.contains(key) && !inMine.contains(key))
                take(theirs, i);
        }
        theirs.children = std::move(merged);
        if (shapeOf(*mine.type).map->move && isInSameOrder(inBase, inMine))
            orderLike(inTheirs, theirs);
        if (isWhole)
            noteWhole(theirs, editsBefore);
    }

    /// One edit of the container takes the place of those inside it.
    void noteWhole(const ValueTree& container, std::size_t editsBefore)
    {
        const auto inside = edits.begin() + static_cast<std::ptrdiff_t>(editsBefore);
        const bool isConflict =
            std::any_of(inside, edits.end(), [](const TreeEdit& edit) { return edit.isConflict; });
        edits.erase(inside, edits.end());
        note(container, isConflict);
    }

    struct Place
    {
        bool isLocked = false;
        bool reacts = false;
    };

    FunctionRef<bool(const Path&)> m_wasRearranged;
    Path m_path;
    Place m_place;
};

} // namespace

std::vector<TreeEdit> mergeTrees(const ValueTree& base, const ValueTree& mine, ValueTree& theirs,
                                 FunctionRef<bool(const Path&)> wasRearranged)
{
    Merger merger(wasRearranged);
    merger.merge(base, mine, theirs);
    return std::move(merger.edits);
}

} // namespace inspeqt::detail
