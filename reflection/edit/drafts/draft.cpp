// Draft: copies its source, and later merges with it.

#include <inspeqt/draft.h>

#include "edit/drafts/aliases.h"
#include "edit/drafts/applyedits.h"
#include "edit/drafts/draftdata.h"
#include "edit/drafts/draftpart.h"
#include "edit/drafts/lineage.h"
#include "edit/drafts/standin.h"
#include "edit/handles/handledata.h"
#include "edit/targets/concealer.h"
#include "edit/targets/group.h"
#include "edit/targets/rules.h"
#include "edit/write/session.h"
#include "edit/write/writepass.h"
#include "types/access.h"
#include "types/copy.h"
#include "types/reach.h"

#include <algorithm>
#include <array>
#include <set>

namespace inspeqt {
namespace detail {
namespace {

/// Returns an object of the source as a value of its copy's type. `first` is the type that the
/// object had when it was first copied. The result may live in `standIn`.
ObjectRef asOriginal(ObjectRef object, const Type& first, Value& standIn)
{
    const Type& type = *classOf(object.type());
    if (isGroup(type))
        throw Failure("a group inside a group cannot be copied");
    if (!isQObject(type) || lifecycle(type).construct)
        return {object.address(), type};
    if (isDynamic(type) && type.properties().empty())
        standIn = TypeData::of(type).adaptation->detachedCopyOf(object.address());
    else
        standIn = standInFor(object, classOf(&first) == &type ? first : *object.type());
    return standIn.ref();
}

/// Whether the property is read-only both in a template and in an instance.
bool isAlwaysLocked(const Property& property)
{
    return lockReason(property.metadata(), true) && lockReason(property.metadata(), false);
}

void addDynamicMembers(const ValueTree& tree, std::multiset<const Property*, MemberOrder>& members)
{
    if (tree.property && isDynamicMember(*tree.property))
        members.insert(tree.property);
    for (const ValueTree& child : tree.children)
        addDynamicMembers(child, members);
}

bool hasDynamicMembersOf(const Value& object, const ValueTree& tree)
{
    const ValueTree own = captureWhole(object.ref(), AccessMode::Field);
    std::array<std::multiset<const Property*, MemberOrder>, 2> members;
    addDynamicMembers(own, members[0]);
    addDynamicMembers(tree, members[1]);
    return std::ranges::equal(members[0], members[1], isSameMember);
}

/// Writes past setters and hooks. See PendingUpdate for `model`.
void writeFields(const std::shared_ptr<Value>& object, const ValueTree& tree, const Value& model)
{
    if (model.isValid() && !hasDynamicMembersOf(*object, tree))
        assignValue(*model.type(), object->ref().address(), model.ref().address());
    const Root root{object->ref(), nullptr, object};
    WritePass(root, walk(root, {}, AccessMode::Field), AccessMode::Field,
              ValueWriter::Manner::Force, nullptr)
        .write(tree);
}

std::shared_ptr<Value> newLike(ObjectRef object)
{
    const Type& type = *object.type();
    auto made = std::make_shared<Value>(lifecycle(type).copyConstruct ? Value::copyOf(object)
                                                                      : Value(type));
    if (!made->isValid())
        throw Failure("a " + type.name()
                      + " cannot be copied: no default constructor of it is reflected");
    return made;
}

/// Throws Failure if the draft has made dynamic structs that the update would leave without their
/// members.
void checkKeepsMembers(const PendingUpdate& update)
{
    if (!update.copy || !update.model.isValid()
        || hasDynamicMembersOf(*update.part.copy, *update.copy))
        return;
    const auto trial = std::make_shared<Value>(update.model);
    writeFields(trial, *update.copy, {});
    if (!hasDynamicMembersOf(*trial, *update.copy))
        throw Failure(
            ResultKind::Conflict, pathText(update.part.place),
            "the source has other properties now, and elements have been added or moved here");
}

/// Throws Failure if the tree would give the source a pointer into this copy.
void checkPointsOutside(ObjectGraph& copy, const ValueTree& tree, const Path& path)
{
    if (tree.form == TreeForm::Reference && !tree.referencePath()
        && !(tree.pointee && !tree.pointee->isAlive())) {
        if (const ObjectRef pointee = contentOf(tree.value.ref()); pointee && copy.homeOf(pointee))
            throw Failure(pathText(path), "a draft cannot make one part point into another");
    }
    for (const ValueTree& child : tree.children)
        checkPointsOutside(copy, child, path);
}

/// Returns `copy` with the settings that the host has given `source`.
Target standingFor(const Target& copy, const Target& source, std::weak_ptr<DraftData> draft)
{
    TargetData data = *TargetData::of(copy);
    const TargetData& original = *TargetData::of(source);
    data.settings = original.settings;
    data.isTemplate = original.isTemplate;
    data.schema = original.schema;
    data.draft = std::move(draft);
    return TargetData::make(std::move(data));
}

} // namespace

struct DraftData : std::enable_shared_from_this<DraftData>
{
    enum class Changes { Kept, Dropped };
    using UseEdits = FunctionRef<void(const Comparison&, std::vector<TreeEdit>)>;

    Result takeIn(Changes changes);
    PendingUpdate read(const Target& from, const Path& place, Changes changes);
    std::vector<DraftPart> write(std::vector<PendingUpdate> updates, Changes changes) const;
    std::vector<std::string> changedPaths() const;
    bool isChanged(const Path& path) const;
    Result apply(const EditSession& session) const;
    void withEdits(const DraftPart& part, UseEdits use) const;
    bool tell(DraftEvent event);
    /// A message may quote either side's secret.
    Result concealed(const Result& result) const
    {
        return detail::concealed(detail::concealed(result, source), target);
    }

    Target source;
    Target target;
    std::vector<DraftPart> parts;
    std::shared_ptr<Lineage> lineage = std::make_shared<Lineage>();
    Result status;
    std::vector<std::weak_ptr<const DraftWatcher>> watchers;
};

PendingUpdate DraftData::read(const Target& from, const Path& place, Changes changes)
{
    const auto old = std::ranges::find(parts, place, &DraftPart::place);
    PendingUpdate update;
    withSource(source, place, [&](const Root& root) {
        const ObjectRef own = walk(root, place).value();
        Value standIn;
        const ObjectRef object =
            asOriginal(own, old == parts.end() ? *own.type() : *old->firstType, standIn);
        update.base = captureWhole(object, AccessMode::Field);
        if (mayOwn(*object.type(), [](const Type& part) { return isDynamicStruct(part); }))
            update.model = Value::copyOf(object);
        if (old == parts.end() || old->copy->type() != object.type()) {
            const std::shared_ptr<Value> copy = newLike(object);
            update.part = {place, own.type(), newLike(object), {}, copy, {}};
            update.part.target =
                standingFor(TargetData::make(copy->ref(), copy), from, weak_from_this());
            return;
        }
        update.part = *old;
        if (changes == Changes::Kept)
            keepChanges(update, object, lineage->ids);
        else
            update.part.baseIds = {};
        checkKeepsMembers(update);
    });
    return update;
}

std::vector<DraftPart> DraftData::write(std::vector<PendingUpdate> updates, Changes changes) const
{
    std::vector<DraftPart> written;
    for (PendingUpdate& update : updates) {
        const DraftPart& part = written.emplace_back(std::move(update.part));
        if (update.base.form == TreeForm::Keep)
            continue;
        withTarget(part.target, {}, [&](const Root&) {
            writeFields(part.copy, update.copy ? *update.copy : update.base, update.model);
            writeFields(part.base, update.base, update.model);
            for (Value* each : {part.copy.get(), part.base.get()})
                lineage->pointees.noteOutside({each->ref()});
        });
        lineage->ids.edit(part.place) = std::move(update.copyIds);
        lineage->touch();
    }
    if (changes == Changes::Dropped) {
        lineage->ids = {};
        ++lineage->round;
    }
    return written;
}

Result DraftData::takeIn(Changes changes)
{
    const TargetData* data = TargetData::of(source);
    std::vector<DraftPart> taken;
    // All is read before anything is written, so that a refusal changes nothing.
    const auto work = [&] {
        dropDeadPointers(*this);
        std::vector<PendingUpdate> updates;
        if (!data || !data->group)
            updates.push_back(read(source, {}, changes));
        for (const NamedTarget& part : partsOf(source)) {
            if (part.target.isAlive())
                updates.push_back(read(part.target, {PathStep::member(part.name)}, changes));
        }
        taken = write(std::move(updates), changes);
        // What was changed in a part that is absent waits for it.
        for (const DraftPart& part : parts) {
            if (changes == Changes::Kept
                && std::ranges::find(taken, part.place, &DraftPart::place) == taken.end()
                && isChanged(part.place))
                taken.push_back(part);
        }
    };
    Result result = tryRun([&] { underCommonGuard({&source, 1}, work); });
    if (!result) {
        status = parts.empty() ? result : status;
        return result;
    }
    status = {};
    parts = std::move(taken);
    if (!data->group) {
        target = parts.front().target;
    } else if (!TargetData::of(target)) {
        const auto list = [weak = weak_from_this()] {
            std::vector<NamedTarget> named;
            if (const auto draft = weak.lock()) {
                for (const DraftPart& part : draft->parts)
                    named.push_back({part.place.front().text, part.target});
            }
            return named;
        };
        target = standingFor(Target::group(list), source, weak_from_this());
    }
    return result;
}

std::vector<std::string> DraftData::changedPaths() const
{
    std::vector<std::string> paths;
    for (const DraftPart& part : parts) {
        withTarget(target, part.place, [&](const Root&) {
            const Comparison both(part, lineage->ids, AccessMode::Stored);
            for (const TreeEdit& each :
                 diffTrees({both.baseTree, both.baseIds}, {both.copyTree, both.copyIds}, part.place,
                           isAlwaysLocked)) {
                if (!each.isInsideShape)
                    paths.push_back(pathText(each.path));
            }
        });
    }
    return paths;
}

bool DraftData::isChanged(const Path& path) const
{
    return std::ranges::any_of(parts, [&](const DraftPart& part) {
        const bool isInside =
            part.place.empty() || (!path.empty() && path.front().text == part.place.front().text);
        if (!isInside && !path.empty())
            return false;
        const auto rest = std::span(path).subspan(isInside ? part.place.size() : 0);
        // A part that cannot be read is not to be passed over by apply().
        bool differs = false;
        const auto compare = [&](const Root&) {
            differs = rest.empty();
            differs = differsFromBase(part, lineage->ids.at(part.place), rest);
        };
        tryRun([&] { withTarget(target, part.place, compare); });
        return differs;
    });
}

/// Merges a part with its source, and hands over what is to be written there while the guard is
/// still held.
void DraftData::withEdits(const DraftPart& part, UseEdits use) const
{
    withSource(source, part.place, [&](const Root& root) {
        Value standIn;
        const ObjectRef object =
            asOriginal(walk(root, part.place).value(), *part.firstType, standIn);
        if (object.type() != part.copy->type())
            throw Failure(ResultKind::Conflict, pathText(part.place), changedTypeCause);
        Comparison all(part, lineage->ids, AccessMode::Stored);
        const MergedTree merged = all.merge(object, captureWhole(object, AccessMode::Stored));
        if (!merged.conflicts.empty())
            refuse(part.place, merged.conflicts.front());
        std::vector<TreeEdit> edits = diffTrees(
            {all.sourceTree, all.sourceIds}, {merged.tree, merged.ids}, part.place, isAlwaysLocked);
        dropEditsOfAliases(edits, part, object, all, lineage->ids.at(part.place));
        for (const DraftPart& other : parts) {
            ObjectGraph graph({other.copy->ref()});
            for (std::size_t i = 0; &other != &part && i < edits.size(); ++i)
                checkPointsOutside(graph, *edits[i].tree, edits[i].path);
        }
        use(all, std::move(edits));
    });
}

Result DraftData::apply(const EditSession& session) const
{
    std::vector<const DraftPart*> changed;
    for (const DraftPart& part : parts) {
        if (isChanged(part.place))
            changed.push_back(&part);
    }
    // No setter runs before every part is known to merge.
    for (std::size_t i = 1; i < changed.size(); ++i)
        withEdits(*changed[i], [](const Comparison&, const std::vector<TreeEdit>&) {});
    Result result;
    for (std::size_t i = 0; result && i < changed.size(); ++i) {
        withEdits(*changed[i], [&](const Comparison& all, std::vector<TreeEdit> edits) {
            Identities ids;
            ids.edit(changed[i]->place) = all.sourceIds;
            SourceWriter writer(session, std::move(ids), changed[i]->place, all.references);
            result = applyEdits(writer, std::move(edits));
            writer.closeSteps();
        });
    }
    return result;
}

bool DraftData::tell(DraftEvent event)
{
    std::erase_if(watchers, [](const auto& watcher) { return watcher.expired(); });
    bool isAgreed = true;
    for (const auto& weak : std::vector(watchers)) {
        if (const auto watcher = weak.lock())
            isAgreed = (*watcher)(event) && isAgreed;
    }
    return isAgreed;
}

void watchDraft(const Target& target, const std::shared_ptr<const DraftWatcher>& watcher)
{
    const TargetData* data = TargetData::of(target);
    if (const auto draft = data ? data->draft.lock() : nullptr)
        draft->watchers.push_back(watcher);
}

std::shared_ptr<Lineage> lineageOf(const Target& target)
{
    const auto draft = TargetData::of(target)->draft.lock();
    return draft ? draft->lineage : nullptr;
}

void dropDeadPointers(DraftData& draft)
{
    if (!draft.lineage->pointees.hasDead())
        return;
    std::vector<ObjectRef> objects;
    for (const DraftPart& part : draft.parts)
        objects.insert(objects.end(), {part.copy->ref(), part.base->ref()});
    draft.lineage->pointees.dropDeadFrom(objects);
}

bool showsDraft(const PropertyHandle& handle)
{
    return std::ranges::any_of(HandleData::of(handle).targets(), [](const Target& target) {
        return !TargetData::of(target)->draft.expired();
    });
}

bool isChangedInDraft(const PropertyHandle& handle)
{
    const HandleData& data = HandleData::of(handle);
    Path buffer;
    return std::ranges::any_of(data.targets(), [&](const Target& target) {
        const auto draft = TargetData::of(target)->draft.lock();
        return draft && draft->isChanged(pathInWhole(target, data.path, buffer));
    });
}

} // namespace detail

using namespace detail;

Draft::Draft(const Target& source)
    : d(std::make_shared<DraftData>())
{
    d->source = source;
    d->takeIn(DraftData::Changes::Dropped);
}

Result Draft::status() const
{
    return d->status;
}

Target Draft::target() const
{
    return d->target;
}

bool Draft::isChanged(std::string_view path) const
{
    bool isIt = false;
    tryRun([&] { isIt = d->isChanged(parsePath(path)); });
    return isIt;
}

std::vector<std::string> Draft::changedPaths() const
{
    std::vector<std::string> paths;
    tryRun([&] { paths = d->changedPaths(); });
    return paths;
}

Result Draft::apply(UndoRecord* record)
{
    // A watcher or a setter may destroy this Draft.
    const std::shared_ptr<DraftData> draft = d;
    if (record)
        *record = {};
    if (!draft->status)
        return draft->status;
    if (!draft->tell(DraftEvent::Applying))
        return Result::failure("the text that is being typed was refused");

    EditSession session({draft->source});
    if (record)
        session.setUndoSink([record](const UndoRecord& made) { *record = made; });
    // The inner transaction takes a failure back before the guard is let go.
    Result result = session.transact("Apply", [&] {
        Result written;
        underCommonGuard({&draft->source, 1}, [&] {
            written = session.transact({}, [&] { return draft->apply(session); });
        });
        return written;
    });
    if (result) {
        if (const Result taken = draft->takeIn(DraftData::Changes::Dropped); !taken)
            result.addWarning(taken.toWarning());
        draft->tell(DraftEvent::Updated);
    }
    return draft->concealed(result);
}

Result Draft::pull()
{
    const std::shared_ptr<DraftData> draft = d;
    Result result = draft->takeIn(DraftData::Changes::Kept);
    draft->tell(DraftEvent::Updated);
    return draft->concealed(result);
}

Result Draft::revert()
{
    const std::shared_ptr<DraftData> draft = d;
    draft->tell(DraftEvent::Reverting);
    Result result = draft->takeIn(DraftData::Changes::Dropped);
    if (result)
        ++TargetData::of(draft->target)->generation;
    draft->tell(DraftEvent::Updated);
    return draft->concealed(result);
}

} // namespace inspeqt
