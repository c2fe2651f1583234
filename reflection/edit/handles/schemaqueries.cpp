#include "edit/handles/schemaqueries.h"

#include "base/failure.h"
#include "edit/handles/visiting.h"
#include "edit/targets/rules.h"
#include "edit/write/session.h"
#include "values/matching.h"

namespace inspeqt::detail {

std::vector<SchemaProvider::Member> describedMembers(const PropertyHandle& handle)
{
    return ofFirst(handle, [](const Root&, const ResolvedPath& resolved) {
        return resolved.schema ? resolved.schema->members(resolved)
                               : std::vector<SchemaProvider::Member>();
    });
}

std::vector<SchemaProvider::Form> formsOf(const PropertyHandle& handle)
{
    return ofFirst(handle, [](const Root&, const ResolvedPath& resolved) {
        return resolved.schema ? resolved.schema->forms(resolved)
                               : std::vector<SchemaProvider::Form>();
    });
}

Result chooseForm(const PropertyHandle& handle, std::size_t index)
{
    const auto planner = [index](PlanContext& context) -> std::optional<Plan> {
        ResolvedPath& resolved = context.resolved;
        if (!resolved.schema)
            throw Failure("it has no forms to choose from");
        if (!resolved.path.empty() && resolved.path.back().kind == PathStep::Kind::Contents)
            resolved = walk(context.root, Path(resolved.path.begin(), resolved.path.end() - 1));
        checkEditable(resolved, context.isTemplate);
        ValueTree tree = resolved.schema->inForm(resolved, index);
        if (matches(context.root, tree, resolved.value(), AccessMode::Stored))
            return std::nullopt;
        return Plan{resolved.path, nullptr, std::move(tree)};
    };
    return edit(handle, {"Set", {}, EditPhase::Commit, planner});
}

std::vector<Result> schemaProblems(const PropertyHandle& handle)
{
    const PropertyHandle whole = HandleData::make(HandleData::of(handle).session, {});
    return ofFirst(whole, [](const Root& root, const ResolvedPath& resolved) {
        return resolved.schema ? resolved.schema->problems(root) : std::vector<Result>();
    });
}

} // namespace inspeqt::detail
