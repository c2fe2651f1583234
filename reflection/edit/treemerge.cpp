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

class Merger
{
public:
    void merge(const ValueTree& base, const ValueTree& mine, ValueTree& theirs)
    {
        if (base == mine)
            return;
        const bool keepsShape = isAligned(base, mine);
        if (keepsShape && isAligned(base, theirs)) {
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
        edits.push_back({m_path, tree, isConflict, m_isDerived});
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
        const bool outer = m_isDerived;
        m_isDerived = outer
            || (property && lockReason(property->metadata(), true)
                && lockReason(property->metadata(), false));
        merge(base.children[i], mine.children[i], theirs);
        m_isDerived = outer;
        m_path.pop_back();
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
        if (!isWhole)
            return;
        const auto inside = edits.begin() + static_cast<std::ptrdiff_t>(editsBefore);
        const bool isConflict =
            std::any_of(inside, edits.end(), [](const TreeEdit& edit) { return edit.isConflict; });
        edits.erase(inside, edits.end());
        note(theirs, isConflict);
    }

    Path m_path;
    bool m_isDerived = false;
};

} // namespace

std::vector<TreeEdit> mergeTrees(const ValueTree& base, const ValueTree& mine, ValueTree& theirs)
{
    Merger merger;
    merger.merge(base, mine, theirs);
    return std::move(merger.edits);
}

} // namespace inspeqt::detail
