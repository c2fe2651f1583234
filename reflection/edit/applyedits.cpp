#include "edit/applyedits.h"

#include "edit/matching.h"
#include "edit/review.h"
#include "edit/rules.h"
#include "edit/session.h"

#include <algorithm>
#include <numeric>

namespace inspeqt::detail {
namespace {

PropertyHandle handleAt(const EditSession& session, const Path& path)
{
    return HandleData::make(HandleData::of(session.handle({})).session, path);
}

/// Whatever `EditCondition`s say now, they held when the copy was edited.
Result write(const EditSession& session, const TreeEdit& change)
{
    const auto planner = [&](PlanContext& context) -> std::optional<Plan> {
        if (!change.isLocked || context.root.object.isConst())
            checkEditable(context.trail, context.isTemplate, Conditions::Ignored);
        context.trail = walk(context.root, Path(context.trail.path), View::Stored);
        if (classOf(context.trail.value().type()) != classOf(change.tree.type))
            throw Failure("its type has changed in the source");
        ValueTree tree = change.tree;
        // The parts of anything larger were checked as they were edited. One that has only moved
        // must keep its values, the read-only ones too.
        const bool isLimited = isScalar(*tree.type) && !change.isLocked;
        Review{
            isLimited ? Purpose::Paste : Purpose::Load, View::Stored, context.isTemplate, {}, false}
            .run(context.root, context.trail, tree);
        if (matches(context.root, tree, context.trail.value(), View::Stored))
            return std::nullopt;
        return Plan{context.trail.path, nullptr, std::move(tree)};
    };
    return edit(handleAt(session, change.path), {"Set", {}, EditPhase::Commit, planner});
}

/// Moves the elements themselves, so that they keep what is not reflected. Where the array refuses
/// a step, it stops: the values are all written afterwards.
void rearrange(const PropertyHandle& array, const std::vector<std::optional<std::size_t>>& origins)
{
    std::vector<std::optional<std::size_t>> present(array.size());
    std::iota(present.begin(), present.end(), std::size_t(0));
    const auto at = [&](std::size_t index) {
        return present.begin() + static_cast<std::ptrdiff_t>(index);
    };
    const std::set wanted(origins.begin(), origins.end());
    for (std::size_t i = present.size(); i-- > 0;) {
        if (wanted.contains(i))
            continue;
        if (!array.remove(i))
            return;
        present.erase(at(i));
    }
    for (std::size_t i = 0; i < present.size() && i < origins.size(); ++i) {
        if (!origins[i]) {
            if (!array.insert(i))
                return;
            present.emplace(at(i));
        } else if (present[i] != origins[i]) {
            const auto from = std::find(at(i), present.end(), origins[i]);
            if (from == present.end() || !array.move(static_cast<std::size_t>(from - at(0)), i))
                return;
            std::rotate(at(i), from, from + 1);
        }
    }
}

bool isEditable(const PropertyHandle& handle)
{
    return static_cast<bool>(visitTrails(handle, [&](const Root&, Trail& trail) {
        checkEditable(trail, HandleData::of(handle).targets().front().isTemplate(),
                      Conditions::Ignored);
        return true;
    }));
}

/// A setter may clamp or refuse by a member that comes later, so the edits are gone over again:
/// once, and then for as long as fewer fail.
Result writeAll(const EditSession& session, const std::vector<TreeEdit>& edits)
{
    for (std::size_t failedBefore = edits.size() + 1;;) {
        Result failure;
        std::size_t failed = 0;
        for (const TreeEdit& each : edits) {
            if (Result written = write(session, each); !written && failed++ == 0)
                failure = std::move(written);
        }
        const bool isFirstPass = failedBefore > edits.size();
        if (edits.size() < 2 || (!isFirstPass && (failed == 0 || failed >= failedBefore)))
            return failure;
        failedBefore = failed;
    }
}

} // namespace

Result applyEdits(const EditSession& session, std::vector<TreeEdit> edits)
{
    // A provider may have made editable what is declared read-only.
    for (TreeEdit& each : edits) {
        if (each.isLocked && isEditable(handleAt(session, each.path)))
            each.isLocked = each.isDerived = false;
    }
    // The source's own setters and hooks bring about what the copy's did.
    std::erase_if(edits, [](const TreeEdit& each) { return each.isDerived; });
    if (const auto conflict = std::ranges::find_if(edits, &TreeEdit::isConflict);
        conflict != edits.end())
        return Result::failure(pathText(conflict->path),
                               "it has been resized or replaced in the source since it was copied");
    for (const TreeEdit& each : edits) {
        if (!each.origins.empty())
            rearrange(handleAt(session, each.path), each.origins);
    }
    return writeAll(session, edits);
}

} // namespace inspeqt::detail
