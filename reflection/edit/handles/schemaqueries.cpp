#include "edit/handles/schemaqueries.h"

#include "base/failure.h"
#include "edit/handles/handledata.h"
#include "edit/targets/rules.h"
#include "edit/write/session.h"
#include "values/matching.h"

namespace inspeqt::detail {

namespace {

void askSchema(const PropertyHandle& handle,
               FunctionRef<void(const Root&, const ResolvedPath&)> ask)
{
    visitResolved(handle, [&](const Root& root, ResolvedPath& resolved) {
        if (resolved.schema)
            ask(root, resolved);
        return false;
    });
}

} // namespace

std::vector<SchemaProvider::Member> describedMembers(const PropertyHandle& handle)
{
    std::vector<SchemaProvider::Member> members;
    askSchema(handle, [&](const Root&, const ResolvedPath& resolved) {
        members = resolved.schema->members(resolved);
    });
    return members;
}

std::vector<SchemaProvider::Form> formsOf(const PropertyHandle& handle)
{
    std::vector<SchemaProvider::Form> forms;
    askSchema(handle, [&](const Root&, const ResolvedPath& resolved) {
        forms = resolved.schema->forms(resolved);
    });
    return forms;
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
    std::vector<Result> problems;
    askSchema(HandleData::make(HandleData::of(handle).session, {}),
              [&](const Root& root, const ResolvedPath& resolved) {
                  problems = resolved.schema->problems(root);
              });
    return problems;
}

} // namespace inspeqt::detail
