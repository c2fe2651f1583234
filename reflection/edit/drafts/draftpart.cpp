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

/// What could be written of the trail's end. Pointers to like places in two objects give one tree.
ValueTree treeAt(const Root& root, const ResolvedPath& resolved, const Identities& ids,
                 ReferenceTable& references)
{
    ObjectGraph graph(root);
    CopyOptions options;
    options.copiesEverySharedPointee = true;
    options.locate = locatorIn(graph);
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

Comparison::Comparison(const DraftPart& piece, const Identities& lineage, AccessMode inView)
    : view(inView)
    , baseTree(captureWhole(piece.base->ref(), view))
    , copyTree(captureWhole(piece.copy->ref(), view))
    , baseIds(piece.baseIds)
    , copyIds(lineage.at(piece.place))
{
    followUnrecorded({baseTree, baseIds}, copyTree, copyIds);
    references.encode(baseTree, {piece.base->ref()}, baseIds, view);
    references.encode(copyTree, {piece.copy->ref()}, copyIds, view);
}

MergedTree Comparison::merge(ObjectRef source, ValueTree tree)
{
    sourceTree = std::move(tree);
    sourceIds = followHost({baseTree, baseIds}, sourceTree);
    references.encode(sourceTree, {source}, sourceIds, view);
    return mergeTrees({baseTree, baseIds}, {copyTree, copyIds}, {sourceTree, sourceIds});
}

void keepChanges(Intake& intake, ObjectRef source, const Identities& lineage)
{
    DraftPart& piece = intake.piece;
    if (captureWhole(piece.base->ref(), AccessMode::Field) == intake.base) {
        intake.base = {};
        return;
    }
    Comparison comparison(piece, lineage, AccessMode::Field);
    MergedTree merged = comparison.merge(source, intake.base);
    for (const Conflict& conflict : merged.conflicts) {
        if (conflict.isUnsure)
            refuse(piece.place, conflict);
    }
    if (!comparison.references.decode(merged.tree,
                                      [&](const IdPath& ids) { return merged.ids.pathOf(ids); }))
        throw Failure(ResultKind::Conflict, pathText(piece.place),
                      "one side has removed what the other now points at");
    intake.copy = std::move(merged.tree);
    intake.copyIds = std::move(merged.ids);
    piece.baseIds = comparison.sourceIds;
}

bool differsFromBase(const DraftPart& piece, const Identities& copyIds,
                     std::span<const PathStep> path)
{
    const Root before{piece.base->ref()};
    const Root after{piece.copy->ref()};
    const ResolvedPath given = walk(after, path, AccessMode::Stored);
    if (const Property* property = given.levels.back().property;
        property && !property->isWritable())
        return false;
    const ResolvedPath now =
        walk(after, homePath(after, given, given.path.size()), AccessMode::Stored);
    const IdPath ids = copyIds.idsOf(treePath(now));
    const std::optional<Path> oldPath = piece.baseIds.pathOf(ids);
    ResolvedPath was;
    if (!oldPath || !guarded([&] { was = walk(before, *oldPath, AccessMode::Stored); }))
        return true;
    const Type& type = *now.value().type();
    const bool isEntry = !ids.empty() && isKeyed(*now.levels[ids.size() - 1].value.type());
    if (&type != was.value().type() || (isEntry && now.path.back() != was.path.back())
        || (isContainer(type) && containerSize(now.value()) != containerSize(was.value())))
        return true;
    const bool areEqual = valuesEqual(type, now.value().address(), was.value().address());
    if (areEqual ? copyIds.at(ids).agreesWith(piece.baseIds.at(ids)) : isCapturedWhole(type))
        return !areEqual;
    ReferenceTable references;
    return !isSame({treeAt(after, now, copyIds, references), copyIds.at(ids)},
                   {treeAt(before, was, piece.baseIds, references), piece.baseIds.at(ids)});
}

void refuse(Path place, const Conflict& conflict)
{
    place.insert(place.end(), conflict.path.begin(), conflict.path.end());
    throw Failure(ResultKind::Conflict, pathText(place), conflict.cause);
}

} // namespace inspeqt::detail
