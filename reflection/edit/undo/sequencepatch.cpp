// The patch of an array, a map or a set whose items are trees.

#include "edit/undo/alignment.h"
#include "edit/undo/patch.h"
#include "values/children.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// Each pair is for the side before the edit, and the side after it.
class SequencePatch final : public Patch
{
public:
    SequencePatch(ValueTree& before, ValueTree& after, const DiffScope& scope)
        : m_form(before.form)
        , m_stride(TreeChildren(before).stride())
        , m_sizes{TreeChildren(before).size(), TreeChildren(after).size()}
    {
        AlignOptions options;
        options.mayHaveMoved = !scope.isAssigned();
        if (scope.isOnPath && !scope.written.empty() && m_form == TreeForm::Elements)
            options.edited = scope.written.front().index;
        const std::vector<std::size_t> sources = align(before, after, options);
        noteRuns(sources);
        if (m_isReordered && m_form == TreeForm::Elements)
            m_orderHashes = {orderHash(before, 0), orderHash(after, 1)};

        std::vector<bool> isKept(m_sizes[0]);
        for (std::size_t i = 0; i < sources.size(); ++i) {
            if (sources[i] == noPartner) {
                keepAlone(after, 1, i);
            } else {
                isKept[sources[i]] = true;
                compare(before, after, {sources[i], i}, scope);
            }
        }
        for (std::size_t i = 0; i < isKept.size(); ++i) {
            if (!isKept[i])
                keepAlone(before, 0, i);
        }
    }

    bool isEmpty() const
    {
        return !m_isReordered && m_edits.empty() && m_alone[0].empty() && m_alone[1].empty();
    }

    void apply(ValueTree& now, Patching& patching) const override
    {
        if (now.form != m_form)
            return patching.misfit("it cannot be read");
        if (!patching.checkSize(m_sizes[patching.from()], TreeChildren(now).size())
            || !fits(now, patching))
            return;
        auto data = std::make_shared<SnapshotData>();
        data->base = now.keepsIdentity ? hashOf(now) : 0;
        // Any of its elements may have to be made again.
        const bool keptRest = std::exchange(patching.keepsRest, true);
        for (const Edit& edit : m_edits) {
            const std::size_t index = edit.at[patching.from()];
            patching.path.push_back(m_form == TreeForm::Entries ? edit.step
                                                                : PathStep::element(index));
            edit.patch->apply(now.children[(index + 1) * m_stride - 1], patching);
            patching.path.pop_back();
        }
        patching.keepsRest = keptRest;
        data->sources = rearrange(now, patching);
        if (now.keepsIdentity)
            now.snapshot = std::move(data);
    }

    bool displaces(std::span<const PathStep> path, bool isAssignment) const override
    {
        if (path.empty()) {
            const auto isInside = [&](const Edit& edit) { return edit.patch->displaces({}, true); };
            return isAssignment && (!keepsPositions() || std::ranges::any_of(m_edits, isInside));
        }
        const std::size_t index = path.front().index;
        const auto holdsInPlace = [&](const Run& run) {
            return run.at[0] == run.at[1] && index >= run.at[0] && index < run.at[0] + run.count;
        };
        if (m_form == TreeForm::Elements && std::ranges::none_of(m_runs, holdsInPlace))
            return true;
        const auto edit = std::ranges::find(m_edits, path.front(), &Edit::step);
        return edit != m_edits.end() && edit->patch->displaces(path.subspan(1), isAssignment);
    }

private:
    using Sides = std::array<std::size_t, 2>;
    /// Items that are on both sides, in one order.
    struct Run
    {
        Sides at;
        std::size_t count;
    };
    struct Edit
    {
        Sides at;
        PathStep step;
        /// Of the element, or of the entry's key.
        std::array<Fingerprint, 2> fingerprints;
        std::unique_ptr<Patch> patch;
    };
    /// An item that only one side has, as a container that holds nothing else.
    struct Alone
    {
        std::size_t at;
        ValueTree tree;
    };

    void noteRuns(const std::vector<std::size_t>& sources)
    {
        for (std::size_t i = 0; i < sources.size(); ++i) {
            if (sources[i] == noPartner)
                continue;
            Run* last = m_runs.empty() ? nullptr : &m_runs.back();
            if (last && last->at[0] + last->count == sources[i] && last->at[1] + last->count == i) {
                ++last->count;
                continue;
            }
            m_isReordered = m_isReordered || (last && last->at[0] > sources[i]);
            m_runs.push_back({{sources[i], i}, 1});
        }
    }

    /// Whether items came or went at the end, if at all.
    bool keepsPositions() const
    {
        const std::size_t common = std::min(m_sizes[0], m_sizes[1]);
        return m_form == TreeForm::Entries || common == 0
            || (m_runs.size() == 1 && m_runs[0].count == common && m_runs[0].at == Sides{0, 0});
    }

    /// That of the items that have changed places.
    std::uint64_t orderHash(const ValueTree& array, std::size_t side) const
    {
        Hasher hasher;
        for (const Run& run : m_runs) {
            for (std::size_t i = 0; run.at[0] != run.at[1] && i < run.count; ++i)
                hasher.addNumber(hashOf(array.children[run.at[side] + i]));
        }
        return hasher.result();
    }

    void keepAlone(ValueTree& container, std::size_t side, std::size_t index)
    {
        ValueTree tree = ValueTree::of(m_form, *container.type);
        const auto first =
            container.children.begin() + static_cast<std::ptrdiff_t>(index * m_stride);
        tree.children.assign(std::move_iterator(first),
                             std::move_iterator(first + static_cast<std::ptrdiff_t>(m_stride)));
        m_alone[side].push_back({index, std::move(tree)});
    }

    void compare(ValueTree& before, ValueTree& after, Sides at, const DiffScope& scope)
    {
        ValueTree& old = before.children[(at[0] + 1) * m_stride - 1];
        ValueTree& now = after.children[(at[1] + 1) * m_stride - 1];
        if (before.type->kind() == TypeKind::Set || old == now)
            return;
        Edit edit{at, PathStep::element(at[0]), {}, nullptr};
        edit.fingerprints = {fingerprintOf(TreeChildren(before).key(at[0])),
                             fingerprintOf(TreeChildren(after).key(at[1]))};
        if (m_form == TreeForm::Entries)
            edit.step = TreeChildren(before).step(at[0]);
        const bool isOperatedOn = scope.written.empty() && !scope.isAssignment;
        edit.patch =
            Patch::between(old, now, isOperatedOn ? scope.elsewhere() : scope.inside(edit.step));
        if (edit.patch)
            m_edits.push_back(std::move(edit));
    }

    bool fits(const ValueTree& now, Patching& patching) const
    {
        const TreeChildren items(now);
        const std::size_t from = patching.from();
        if (m_isReordered && m_form == TreeForm::Elements
            && orderHash(now, from) != m_orderHashes[from])
            return patching.check(false, changedElementsCause);
        const auto fingerprintAt = [&](std::size_t index) {
            return fingerprintOf(items.key(index));
        };
        const auto isThere = [&](const Fingerprint& known, const Fingerprint* other,
                                 std::size_t index) {
            if (m_form == TreeForm::Elements)
                return patching.checkElement(known, other, index, items.size(), fingerprintAt,
                                             isPositional(*now.type));
            return patching.check(fingerprintAt(index).childHashes == known.childHashes,
                                  changedKeysCause);
        };
        const auto hasEdited = [&](const Edit& edit) {
            return isThere(edit.fingerprints[from], &edit.fingerprints[1 - from], edit.at[from]);
        };
        return std::ranges::all_of(m_edits, hasEdited)
            && std::ranges::all_of(m_alone[from], [&](const Alone& alone) {
                   return isThere(fingerprintOf(alone.tree.children[0]), nullptr, alone.at);
               });
    }

    /// Returns where each item was.
    std::vector<std::size_t> rearrange(ValueTree& now, const Patching& patching) const
    {
        const std::size_t from = patching.from();
        const std::size_t to = patching.to();
        std::vector<std::size_t> sources(m_sizes[to], noPartner);
        std::vector<ValueTree> children(m_sizes[to] * m_stride);
        for (const Run& run : m_runs) {
            for (std::size_t i = 0; i < run.count; ++i)
                sources[run.at[to] + i] = run.at[from] + i;
            for (std::size_t i = 0; i < run.count * m_stride; ++i)
                children[run.at[to] * m_stride + i] =
                    std::move(now.children[run.at[from] * m_stride + i]);
        }
        for (const Alone& alone : m_alone[to]) {
            ValueTree copy = copyOfSnapshot(alone.tree);
            for (std::size_t i = 0; i < m_stride; ++i)
                children[alone.at * m_stride + i] = std::move(copy.children[i]);
        }
        now.children = std::move(children);
        return sources;
    }

    TreeForm m_form;
    std::size_t m_stride;
    Sides m_sizes;
    std::vector<Run> m_runs;
    bool m_isReordered = false;
    std::array<std::uint64_t, 2> m_orderHashes = {};
    std::vector<Edit> m_edits;
    std::array<std::vector<Alone>, 2> m_alone;
};

} // namespace

std::unique_ptr<Patch> sequencePatch(ValueTree& before, ValueTree& after, const DiffScope& scope)
{
    // Pointers to equal objects may have changed places.
    const auto isSame = [](const ValueTree& a, const ValueTree& b) {
        return a == b && pointeeOf(a) == pointeeOf(b);
    };
    if (std::ranges::equal(before.children, after.children, isSame))
        return nullptr;
    auto patch = std::make_unique<SequencePatch>(before, after, scope);
    return patch->isEmpty() ? nullptr : std::move(patch);
}

} // namespace inspeqt::detail
