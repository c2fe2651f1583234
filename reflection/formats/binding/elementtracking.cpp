#include "formats/binding/elementtracking.h"

#include "base/failure.h"
#include "edit/targets/changedata.h"
#include "edit/targets/targetdata.h"
#include "formats/binding/elementmatching.h"
#include "formats/binding/typedjson.h"
#include "formats/json/jsongaps.h"
#include "types/access.h"
#include "types/layout.h"
#include "values/capture.h"
#include "values/children.h"
#include "values/propertytraits.h"

#include <inspeqt/editsession.h>

#include <algorithm>
#include <utility>

namespace inspeqt::detail {

namespace {

using Structure = SourceMap::Structure;

/// An element with more text than this is not copied after each edit inside it.
constexpr std::size_t largestRecordedElement = std::size_t{16} << 10;

std::vector<std::size_t> commentOffsets(std::string_view text)
{
    std::vector<std::size_t> offsets;
    if (text.find("//") == std::string_view::npos && text.find("/*") == std::string_view::npos)
        return offsets;
    bool isInString = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"') {
            isInString = !isInString;
        } else if (text[at] == '\\') {
            ++at;
        } else if (text[at] == '/' && !isInString) {
            offsets.push_back(at);
            at = commentEnd(text, at) - 1;
        }
    }
    return offsets;
}

/// Completes `hasNotes`, which the reader has set where a struct keeps something of its own.
void findTrackedArrays(SourceMap& sourceMap, const std::vector<std::size_t>& comments)
{
    if (!sourceMap.structure().type)
        return;
    Structure& structure = sourceMap.changeStructure();
    const auto comment = std::ranges::lower_bound(comments, structure.container.offset());
    if (comment != comments.end() && *comment < structure.container.endOffset())
        structure.hasNotes = true;
    const auto visit = [&](SourceMap& part) {
        findTrackedArrays(part, comments);
        structure.hasNotes = structure.hasNotes || part.structure().hasNotes;
        structure.hasTrackedArrays =
            structure.hasTrackedArrays || part.structure().hasTrackedArrays;
    };
    std::ranges::for_each(structure.elements, visit);
    for (const NamedSourceMaps::Item& child : structure.children.items())
        visit(*structure.children.find(child.first));
    if (structure.type->kind() != TypeKind::Array || !structure.hasNotes)
        return;
    // As with the axes of a vector, a scalar in an array of a fixed size is its position.
    if (shapeOf(*structure.type).array->transfer || !isScalar(*structure.type->elementType()))
        structure.hasTrackedArrays = true;
}

/// Calls `visit` for each part of the value whose source map has tracked arrays.
void forEachTrackedPart(SourceMap& sourceMap, const ValueTree& content,
                        FunctionRef<void(SourceMap&, const ValueTree&)> visit)
{
    Structure& structure = sourceMap.changeStructure();
    const TreeChildren children(content);
    for (std::size_t i = 0; i < children.size(); ++i) {
        SourceMap* part = structure.childFor(content, i * children.stride());
        if (part && part->structure().hasTrackedArrays)
            visit(*part, children.value(i));
    }
}

/// The array as its text has it, before the setter of its owner has seen it; Keep if not known.
ValueTree asInText(const Structure& array)
{
    const auto object = std::make_shared<Value>(*array.type);
    const DocumentReadOptions reading{JsonMisfits::Keep, {}, nullptr, false};
    TypedContent content = readTyped(array.container, *array.type, &reading);
    if (object->isValid() && loadContent(content, TargetData::make(object->ref(), object)))
        return captureForFile({object->ref()});
    return {};
}

void orderAsLoaded(Structure& array, const ValueTree& loaded)
{
    const ValueTree given = asInText(array);
    if (given.children.size() != array.elements.size())
        return;
    const auto matches = matchByValue(given.children, loaded.children);
    bool isInOrder = matches.size() == array.elements.size();
    for (std::size_t i = 0; i < matches.size(); ++i)
        isInOrder = isInOrder && matches[i].value_or(i) == i;
    if (isInOrder)
        return;
    std::vector<SourceMap> elements(matches.size());
    for (std::size_t i = 0; i < matches.size(); ++i) {
        if (matches[i])
            elements[i] = std::move(array.elements[*matches[i]]);
    }
    array.elements = std::move(elements);
}

void orderArraysAsLoaded(SourceMap& sourceMap, const ValueTree& loaded, bool isUnderUserCode)
{
    const ValueTree& content = innermostOf(loaded);
    if (sourceMap.structure().isTrackedArray() && isUnderUserCode
        && content.type == sourceMap.structure().type)
        orderAsLoaded(sourceMap.changeStructure(), content);
    isUnderUserCode = isUnderUserCode || runsUserCode(*content.type);
    forEachTrackedPart(sourceMap, content, [&](SourceMap& part, const ValueTree& value) {
        orderArraysAsLoaded(part, value, isUnderUserCode);
    });
}

bool matchArraysIn(SourceMap& sourceMap, const ValueTree& value, bool trustsEdits, bool records,
                   const EditedMembers& edited)
{
    const ValueTree& content = innermostOf(value);
    if (std::exchange(sourceMap.changeStructure().isAssigned, false))
        trustsEdits = false;
    bool hasMoved = false;
    if (sourceMap.structure().isTrackedArray() && content.type == sourceMap.structure().type) {
        hasMoved = matchElements(sourceMap, content.children, trustsEdits, edited);
        for (std::size_t i = 0; records && i < content.children.size(); ++i)
            recordValue(sourceMap.changeStructure().elements[i], content.children[i]);
    }
    forEachTrackedPart(sourceMap, content, [&](SourceMap& part, const ValueTree& inner) {
        hasMoved = matchArraysIn(part, inner, trustsEdits, records, edited) || hasMoved;
    });
    return hasMoved;
}

/// The source maps from the root along the path, for as long as they have tracked arrays.
std::vector<SourceMap*> trackedSourceMaps(SourceMap& root, const Path& path)
{
    std::vector<SourceMap*> sourceMaps;
    for (SourceMap* sourceMap = &root; sourceMap && sourceMap->structure().hasTrackedArrays;) {
        sourceMaps.push_back(sourceMap);
        if (sourceMaps.size() > path.size())
            break;
        sourceMap = sourceMap->changeStructure().childAt(path[sourceMaps.size() - 1]);
    }
    return sourceMaps;
}

/// False if the edit began from another value than the element was last seen with.
bool startsFromKnownValue(const SourceMap& element, std::span<const PathStep> path,
                          const Value& old)
{
    const ValueTree* tree = element.lastKnownValue();
    for (const PathStep& step : path) {
        if (!tree || innermostOf(*tree).form != TreeForm::Members)
            return true;
        const ValueTree& owner = innermostOf(*tree);
        const auto member = std::ranges::find_if(owner.children, [&](const ValueTree& each) {
            return !each.property->hasGetter()
                && memberKey(*owner.type, *each.property) == step.text;
        });
        tree = member == owner.children.end() ? nullptr : &*member;
    }
    return !tree || tree->form != TreeForm::Scalar || tree->type != old.type()
        || tree->value == old;
}

/// `path` leads from the element to what has changed.
void noteEdit(SourceMap& element, std::span<const PathStep> path, const Value& old)
{
    SourceMap::Edits edits = element.edits ? *element.edits : SourceMap::Edits();
    if (!edits.isReplaced && edits.members.empty() && !startsFromKnownValue(element, path, old))
        return;
    const ValueTree* known = element.lastKnownValue();
    if (path.empty() || !known || innermostOf(*known).form != TreeForm::Members)
        edits.isReplaced = true;
    else if (std::ranges::count(edits.members, path.front().text) == 0)
        edits.members.push_back(path.front().text);
    element.edits = std::make_shared<const SourceMap::Edits>(std::move(edits));
}

void addEditedMembers(EditedMembers& edited, const Path& path, const Value& old)
{
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (path[i - 1].kind != PathStep::Kind::Index || path[i].kind != PathStep::Kind::Member)
            continue;
        const bool isKnown = i + 1 == path.size() && old.isValid() && isScalar(*old.type());
        edited.emplace(path[i].text, isKnown ? std::optional(old.text()) : std::nullopt);
    }
}

/// How many steps lead to the first object on the path whose setter or hook the edit has run.
std::optional<std::size_t> depthOfUserCode(const std::vector<SourceMap*>& sourceMaps,
                                           const Path& path)
{
    for (std::size_t depth = 0; depth < std::min(sourceMaps.size(), path.size()); ++depth) {
        const Structure& owner = sourceMaps[depth]->structure();
        const Property* property =
            owner.isOfKind(TypeKind::Struct) ? owner.type->findProperty(path[depth].text) : nullptr;
        if (property && mayHaveSideEffects(*property))
            return depth;
    }
    return std::nullopt;
}

/// Makes `scope` the longest path that holds both itself and `path`.
void widen(std::optional<Path>& scope, Path path)
{
    if (scope)
        path.erase(std::ranges::mismatch(path, *scope).in1, path.end());
    scope = std::move(path);
}

/// False if the text has a struct or a container before each step, so that none follows a pointer.
bool leavesText(SourceMap& root, const Path& path)
{
    SourceMap* sourceMap = &root;
    for (const PathStep& step : path) {
        if (!sourceMap || !sourceMap->structure().type)
            return true;
        sourceMap = sourceMap->changeStructure().childAt(step);
    }
    return false;
}

/// A scalar that is edited through a pointer is told of under the pointer's path.
Path withoutReferences(Path path, const Target& target)
{
    const auto resolve = [&](const Root& root) {
        path = pathInFile(root, walk(root, path, AccessMode::Stored));
    };
    // A later change of the transaction may have taken the value away.
    tryRun([&] { withTarget(target, {}, resolve); });
    return path;
}

ResolvedPath walkTo(ObjectRef object, const Path& path, std::size_t depth)
{
    return walk({object}, std::span(path).first(depth), AccessMode::Stored);
}

/// Records the new values of the elements on the path. False if they are not as expected.
bool recordEditedElements(const std::vector<SourceMap*>& sourceMaps, const Path& path,
                          ObjectRef object)
{
    for (std::size_t depth = 0; depth < std::min(sourceMaps.size(), path.size()); ++depth) {
        Structure& structure = sourceMaps[depth]->changeStructure();
        if (!structure.isTrackedArray())
            continue;
        SourceMap* element = structure.childAt(path[depth]);
        const ResolvedPath array = walkTo(object, path, depth);
        const ObjectRef content = innermost(array.value());
        if (!element || content.type() != structure.type
            || containerSize(content) != structure.elements.size())
            return false;
        if (element->json && element->json.spelling().size() > largestRecordedElement)
            continue;
        const ValueTree value = capturePartForFile({object}, walkTo(object, path, depth + 1));
        if (!isExplainedByEdits(*element, value))
            return false;
        recordValue(*element, value);
    }
    return true;
}

} // namespace

void startTracking(SourceMap& root, const ValueTree& loaded)
{
    findTrackedArrays(root, commentOffsets(root.json.tree()->text()));
    if (root.structure().hasTrackedArrays)
        orderArraysAsLoaded(root, loaded, false);
}

bool matchArrays(SourceMap& sourceMap, const ValueTree& value)
{
    return sourceMap.structure().hasTrackedArrays
        && matchArraysIn(sourceMap, value, true, false, {});
}

void ChangeFollower::follow(SourceMap& root, const Change& change, const Target& target)
{
    if (change.isPreview())
        return;
    if (std::ranges::find(change.targets(), target) != change.targets().end())
        note(root, change, target);
    if (!m_changed || ChangeData::of(change).isFollowedByMore)
        return;
    for (auto& [edit, path] : std::exchange(m_indirectEdits, {}))
        noteAt(root, edit, std::move(path));
    // If a getter throws, the edits stay noted, and a save has another try.
    tryRun([&] {
        bool hasMoved = false;
        const auto match = [&](const Root& live) {
            hasMoved = catchUp(root, live.object.mostDerived());
        };
        if (m_scope)
            withTarget(target, {}, match);
        m_hasMovedElements = m_hasMovedElements || hasMoved;
        // Only now does each source map's path lead to its own value.
        if (root.structure().leadsToPruning)
            root.pruneAssigned(EditSession({target}).handle({}), hasMoved ? Path() : *m_changed);
    });
    m_scope.reset();
    m_changed.reset();
    m_edited.clear();
}

void ChangeFollower::note(SourceMap& root, const Change& change, const Target& target)
{
    Path path = parsePath(ChangeData::of(change).event.homePath);
    widen(m_changed, path);
    root.follow(change);
    if (!root.structure().hasTrackedArrays)
        return;
    if (leavesText(root, path)) {
        if (Path home = withoutReferences(path, target); pathText(home) != pathText(path)) {
            m_indirectEdits.emplace_back(change, std::move(home));
            return;
        }
    }
    noteAt(root, change, std::move(path));
}

void ChangeFollower::noteAt(SourceMap& root, const Change& change, Path path)
{
    const ChangeData::Event& event = ChangeData::of(change).event;
    const std::vector<SourceMap*> sourceMaps = trackedSourceMaps(root, path);
    const std::optional<std::size_t> userCode = depthOfUserCode(sourceMaps, path);
    const bool endsAtTracked = sourceMaps.size() > path.size();
    bool isInTrackedArray = false;
    for (std::size_t depth = 0; depth < std::min(sourceMaps.size(), path.size()); ++depth) {
        Structure& structure = sourceMaps[depth]->changeStructure();
        SourceMap* element = structure.isTrackedArray() ? structure.childAt(path[depth]) : nullptr;
        isInTrackedArray = isInTrackedArray || structure.isTrackedArray();
        // What a function has done is told as the differences between two states, by position.
        if (element && event.isFromCall)
            structure.isAssigned = true;
        else if (element)
            noteEdit(*element, std::span(path).subspan(depth + 1), change.oldValue());
    }
    if (!userCode && !endsAtTracked && !isInTrackedArray)
        return;
    if (!event.isFromCall)
        addEditedMembers(m_edited, path, change.oldValue());

    const bool assignsArrays = endsAtTracked && change.kind() == ChangeKind::Assign;
    if (assignsArrays)
        sourceMaps.back()->changeStructure().isAssigned = true;
    if (endsAtTracked && change.kind() == ChangeKind::Insert
        && sourceMaps.back()->structure().isTrackedArray())
        path.push_back(PathStep::element(change.index()));
    path.resize(userCode.value_or(path.size()));
    m_isPlainEdit = !m_scope && !userCode && !assignsArrays && !event.isFromCall;
    widen(m_scope, std::move(path));
}

bool ChangeFollower::catchUp(SourceMap& root, ObjectRef object)
{
    const std::vector<SourceMap*> sourceMaps = trackedSourceMaps(root, *m_scope);
    if (sourceMaps.empty() || (m_isPlainEdit && recordEditedElements(sourceMaps, *m_scope, object)))
        return false;
    // An index on the path may be out of date, so matching starts at the outermost tracked array.
    std::size_t depth = 0;
    while (depth + 1 < sourceMaps.size() && !sourceMaps[depth]->structure().isTrackedArray())
        ++depth;
    const ValueTree value = capturePartForFile({object}, walkTo(object, *m_scope, depth));
    return matchArraysIn(*sourceMaps[depth], value, true, true, m_edited);
}

} // namespace inspeqt::detail
