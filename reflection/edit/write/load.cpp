#include "edit/write/load.h"

#include "base/failure.h"
#include "edit/targets/concealer.h"
#include "edit/targets/partguards.h"
#include "edit/targets/targetdata.h"
#include "edit/undo/undostep.h"
#include "edit/write/specifiercheck.h"
#include "types/access.h"
#include "types/layout.h"
#include "types/reach.h"
#include "values/capture.h"
#include "values/matching.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

bool hasValidators(const Type& type)
{
    const PropertyList properties = type.properties();
    return std::any_of(properties.begin(), properties.end(), [](const Property& property) {
        return static_cast<bool>(PropertyData::of(property).hooks.validate);
    });
}

/// Asks the validators of the properties that the tree gave, now that all their siblings are in.
void askValidators(const Root& root, const ValueTree& tree, Path& path, Result& result)
{
    const bool isMap = tree.form == ValueTree::Form::Entries && tree.type->valueType();
    if (tree.form == ValueTree::Form::Entries && !isMap)
        return;
    for (std::size_t i = isMap ? 1 : 0; i < tree.children.size(); i += isMap ? 2 : 1) {
        const ValueTree& child = tree.children[i];
        if (child.property)
            path.push_back(PathStep::member(memberKey(*tree.type, *child.property)));
        else if (isMap)
            path.push_back(keyStep(makeKey(tree.children[i - 1]).ref(), i / 2));
        else
            path.push_back(tree.form == ValueTree::Form::Held ? PathStep::contents()
                                                              : PathStep::element(i));

        const auto ask = [&] {
            const ResolvedPath resolved = walk(root, path, AccessMode::Stored);
            void* owner =
                ownerAddress(*child.property, resolved.levels[resolved.levels.size() - 2].value);
            if (const Result verdict = PropertyData::of(*child.property)
                                           .hooks.validate(owner, resolved.value().address());
                !verdict)
                throw Failure(verdict.message());
        };
        if (child.property && PropertyData::of(*child.property).hooks.validate) {
            if (const Result verdict = guarded(ask, [&] { return pathText(path); }); !verdict)
                result.addWarning(verdict.toWarning());
        }
        askValidators(root, child, path, result);
        path.pop_back();
    }
}

/// Returns the step, which is still open.
std::unique_ptr<UndoStep> load(const Target& target, const Root& root, Path place, ValueTree tree,
                               Result& result, MessageContext& context)
{
    if (root.object.isConst())
        throw Failure("the object is const");
    // A file of a base class may be loaded into an object of a derived one.
    if (tree.form == ValueTree::Form::Members && root.object.type()->inherits(*tree.type))
        tree.type = root.object.type();
    addGivenSecrets(tree, walk(root, place), context.given);
    SpecifierCheck review{Purpose::Load, AccessMode::Stored, false, {}, false};
    review.run(root, walk(root, place), tree);
    result.addWarnings(review.warnings);

    auto step = std::make_unique<UndoStep>(target, root, Plan{place, nullptr, std::move(tree)},
                                           ValueWriter::Manner::Load);
    try {
        step->apply(root, result);
    } catch (...) {
        step->replay(root, Direction::Back, result);
        throw;
    }

    const ValueTree given = step->retarget({});
    for (const Difference& difference :
         differences(root, given, walk(root, place), AccessMode::Stored)) {
        const std::string cause = difference.actual.empty()
            ? "it reads back differently from the file"
            : "it reads back as " + difference.actual + ", not as in the file";
        result.addWarning({difference.path, cause});
    }
    if (mayOwn(*root.object.type(), [](const Type& type) { return hasValidators(type); }))
        askValidators(root, given, place, result);
    return step;
}

void loadInTurn(const Target& group, ValueTree tree, Result& result, MessageContext& context)
{
    std::vector<std::unique_ptr<UndoStep>> done;
    try {
        for (ValueTree& part : tree.children) {
            if (!isRestorable(*part.property, AccessMode::Stored))
                continue;
            const Path place{PathStep::member(part.property->name())};
            withTarget(group, place, [&](const Root& root) {
                done.push_back(load(group, root, place, std::move(part), result, context));
                done.back()->close(root);
            });
        }
    } catch (...) {
        for (; !done.empty(); done.pop_back()) {
            UndoStep& step = *done.back();
            step.onObject([&](const Root& root) { step.replay(root, Direction::Back, result); });
        }
        throw;
    }
}

} // namespace

Result loadTree(const Target& target, ValueTree tree)
{
    Result warnings;
    MessageContext context;
    const Result result = guarded([&] {
        if (hasDividedGuards(target))
            return loadInTurn(target, std::move(tree), warnings, context);
        const auto write = [&](const Root& root) {
            load(target, root, {}, std::move(tree), warnings, context);
        };
        if (!withTarget(target, {}, write))
            throw Failure("there is no object");
    });
    return concealed(result ? warnings : result, target, context);
}

ValueTree captureTarget(const Target& target)
{
    ValueTree tree;
    const bool isInTurn = hasDividedGuards(target);
    const auto capture = [&](const Root& root) {
        tree = isInTurn ? ValueTree::of(ValueTree::Form::Members, *root.object.type())
                        : captureForFile(root);
    };
    if (!withTarget(target, {}, capture))
        throw Failure("there is no object to save");
    if (!isInTurn)
        return tree;
    for (const Property& part : tree.type->properties()) {
        withTarget(target, Path{PathStep::member(part.name())}, [&](const Root& root) {
            ValueTree alone = captureForFile(root);
            std::ranges::move(alone.children, std::back_inserter(tree.children));
        });
    }
    return tree;
}

} // namespace inspeqt::detail
