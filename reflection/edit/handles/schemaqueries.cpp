#include "edit/handles/schemaqueries.h"

#include "base/failure.h"
#include "edit/handles/handledata.h"
#include "edit/targets/rules.h"
#include "edit/write/session.h"
#include "values/matching.h"

namespace inspeqt::detail {

namespace {

void askGuide(const PropertyHandle& handle, FunctionRef<void(const Root&, const Trail&)> ask)
{
    visitTrails(handle, [&](const Root& root, Trail& trail) {
        if (trail.guide)
            ask(root, trail);
        return false;
    });
}

} // namespace

std::vector<Guide::Member> describedMembers(const PropertyHandle& handle)
{
    std::vector<Guide::Member> members;
    askGuide(handle,
             [&](const Root&, const Trail& trail) { members = trail.guide->members(trail); });
    return members;
}

std::vector<Guide::Form> formsOf(const PropertyHandle& handle)
{
    std::vector<Guide::Form> forms;
    askGuide(handle, [&](const Root&, const Trail& trail) { forms = trail.guide->forms(trail); });
    return forms;
}

Result chooseForm(const PropertyHandle& handle, std::size_t index)
{
    const auto planner = [index](PlanContext& context) -> std::optional<Plan> {
        Trail& trail = context.trail;
        if (!trail.guide)
            throw Failure("it has no forms to choose from");
        if (!trail.path.empty() && trail.path.back().kind == PathStep::Kind::Contents)
            trail = walk(context.root, Path(trail.path.begin(), trail.path.end() - 1));
        checkEditable(trail, context.isTemplate);
        ValueTree tree = trail.guide->inForm(trail, index);
        if (matches(context.root, tree, trail.value(), View::Stored))
            return std::nullopt;
        return Plan{trail.path, nullptr, std::move(tree)};
    };
    return edit(handle, {"Set", {}, EditPhase::Commit, planner});
}

std::vector<Result> guideProblems(const PropertyHandle& handle)
{
    std::vector<Result> problems;
    askGuide(HandleData::make(HandleData::of(handle).session, {}),
             [&](const Root& root, const Trail& trail) { problems = trail.guide->problems(root); });
    return problems;
}

} // namespace inspeqt::detail
