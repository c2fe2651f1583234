#include "edit/drafts/draftpart.h"

#include "base/failure.h"
#include "edit/drafts/following.h"
#include "edit/write/conversion.h"
#include "types/access.h"
#include "types/copy.h"
#include "types/reach.h"
#include "values/capture.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// Captures the value at `resolved` so that pointers to matching places in two objects give equal
/// trees.
ValueTree treeAt(const Root& root, const ResolvedPath& resolved, const Identities& ids,
                 ReferenceTable& references)
{
    ObjectGraph graph(root);
    const CopyOptions options{.copiesEverySharedPointee = true, .locate = locatorIn(graph)};
    ValueTree tree = captureCopy(resolved.value(), resolved.path, options);
    references.encode(tree, root, ids, AccessMode::Stored);
    return tree;
}

/// Whether values of the type that differ always have trees that differ.
bool isCapturedWhole(const Type& type)
{
    return !mayOwn(type, [](const Type& part) {
        return part.kind() == TypeKind::Pointer
            || std::ranges::any_of(part.properties(), [](const Property& property) {
                   return property.hasGetter() || !property.isWritable();
               });
    });
}

} // namespace

Comparison::Comparison(const DraftPart& part, const Identities& lineage, AccessMode inMode)
    : mode(inMode)
    , baseTree(captureWhole(part.base->ref(), mode))
    , copyTree(captureWhole(part.copy->ref(), mode))
    , baseIds(part.baseIds)
    , copyIds(lineage.at(part.place))
{
    followUnrecorded({baseTree, baseIds}, copyTree, copyIds);
    references.encode(baseTree, {part.base->ref()}, baseIds, mode);
    references.encode(copyTree, {part.copy->ref()}, copyIds, mode);
}

MergedTree Comparison::merge(ObjectRef source, ValueTree tree)
{
    sourceTree = std::move(tree);
    sourceIds = followHost({baseTree, baseIds}, sourceTree);
    references.encode(sourceTree, {source}, sourceIds, mode);
    return mergeTrees({baseTree, baseIds}, {copyTree, copyIds}, {sourceTree, sourceIds});
}

void keepChanges(PendingUpdate& update, ObjectRef source, const Identities& lineage)
{
    DraftPart& part = update.part;
    if (captureWhole(part.base->ref(), AccessMode::Field) == update.base) {
        update.base = {};
        return;
    }
    Comparison comparison(part, lineage, AccessMode::Field);
    MergedTree merged = comparison.merge(source, update.base);
    for (const Conflict& conflict : merged.conflicts) {
        if (conflict.isUnsure)
            refuse(part.place, conflict);
    }
    if (!comparison.references.decode(merged.tree,
                                      [&](const IdPath& ids) { return merged.ids.pathOf(ids); }))
        throw Failure(ResultKind::Conflict, pathText(part.place),
                      "one side has removed what the other now points at");
    update.copy = std::move(merged.tree);
    update.copyIds = std::move(merged.ids);
    part.baseIds = comparison.sourceIds;
}

bool differsFromBase(const DraftPart& part, const Identities& copyIds,
                     std::span<const PathStep> path)
{
    const Root before{part.base->ref()};
    const Root after{part.copy->ref()};
    const ResolvedPath given = walk(after, path, AccessMode::Stored);
    if (const Property* property = given.levels.back().property;
        property && !property->isWritable())
        return false;
    const ResolvedPath now =
        walk(after, homePath(after, given, given.path.size()), AccessMode::Stored);
    const IdPath ids = copyIds.idsOf(treePath(now));
    const std::optional<Path> oldPath = part.baseIds.pathOf(ids);
    ResolvedPath was;
    if (!oldPath || !tryRun([&] { was = walk(before, *oldPath, AccessMode::Stored); }))
        return true;
    const Type& type = *now.value().type();
    const bool isEntry = !ids.empty() && isKeyed(*now.levels[ids.size() - 1].value.type());
    if (!isSameType(&type, was.value().type()) || (isEntry && now.path.back() != was.path.back())
        || (isContainer(type) && containerSize(now.value()) != containerSize(was.value())))
        return true;
    const bool areEqual = valuesEqual(type, now.value().address(), was.value().address());
    if (areEqual ? copyIds.at(ids).agreesWith(part.baseIds.at(ids)) : isCapturedWhole(type))
        return !areEqual;
    ReferenceTable references;
    return !isSame({treeAt(after, now, copyIds, references), copyIds.at(ids)},
                   {treeAt(before, was, part.baseIds, references), part.baseIds.at(ids)});
}

void refuse(const Path& place, const Conflict& conflict)
{
    throw Failure(ResultKind::Conflict, pathText(withSteps(place, conflict.path)), conflict.cause);
}

} // namespace inspeqt::detail
