// Which values wait for an answer from the host.

#include "edit/targets/changewatcher.h"
#include "edit/write/keyedits.h"
#include "edit/write/requestdata.h"
#include "types/access.h"

#include <algorithm>

namespace inspeqt {
namespace detail {

using PendingPlaces = std::multimap<ObjectPlace, std::weak_ptr<PendingValue>>;

/// What a pending request edits in one object.
struct PendingValue
{
    const Target& target() const { return EditData::of(edit).targets[index]; }
    bool isAssignment() const { return EditData::of(edit).isAssignment(); }

    /// Whether it is still at a place that it was listed under. Another object may be there now.
    bool isAt(const ObjectPlace& place) const
    {
        if (place == ownPlace)
            return !TargetData::of(target())->isGone();
        return std::ranges::count(placesOf(target(), path), place) > 0;
    }

    std::weak_ptr<RequestData> request;
    PropertyEdit edit;
    std::size_t index = 0;
    Path path;
    /// Among those of its request.
    std::size_t order = 0;
    /// That in its target's object.
    ObjectPlace ownPlace = {};
    std::vector<PendingPlaces::iterator> listings = {};
    bool isSuperseded = false;
};

struct PendingIndex
{
    PendingPlaces places;
    ElementMarks marks;
};

namespace {

/// This thread's; null while nothing is pending. Its requests own it.
std::shared_ptr<PendingIndex> pendingIndex(bool creates = false)
{
    // A static object may make an edit as it dies, after the thread's own objects have.
    thread_local bool hasEnded = false;
    struct Slot
    {
        ~Slot() { hasEnded = true; }
        std::weak_ptr<PendingIndex> index;
    };
    thread_local Slot slot;
    std::shared_ptr<PendingIndex> index = hasEnded ? nullptr : slot.index.lock();
    if (!index && creates) {
        index = std::make_shared<PendingIndex>();
        if (!hasEnded)
            slot.index = index;
    }
    return index;
}

/// A pending value that overlaps the one in question, unless it has left its place.
struct Overlap
{
    enum class Kind { Same, Inside, Above };

    bool holds() const { return !value->isSuperseded && value->isAt(place); }

    std::shared_ptr<RequestData> request;
    std::shared_ptr<PendingValue> value;
    ObjectPlace place;
    Kind kind = Kind::Same;
};

void addOverlap(const PendingPlaces::value_type& listed, Overlap::Kind kind,
                std::vector<Overlap>& found)
{
    const std::shared_ptr<PendingValue> value = listed.second.lock();
    if (!value || value->isSuperseded || (kind == Overlap::Kind::Above && !value->isAssignment()))
        return;
    if (std::shared_ptr<RequestData> request = value->request.lock())
        found.push_back({std::move(request), value, listed.first, kind});
}

/// Adds the edits whose own targets are members of the struct at `place`.
void addMemberOverlaps(const PendingPlaces& places, const ObjectPlace& place,
                       std::vector<Overlap>& found)
{
    const Type* type = place.objectType();
    if (!place.path.empty() || !type || type->kind() != TypeKind::Struct || isDynamic(*type))
        return;
    for (auto each = places.lower_bound({place.address, nullptr, {}});
         each != places.end() && each->first.address < place.address + type->size(); ++each) {
        const Type* member = each->first.objectType();
        if (member && member->size() < type->size())
            addOverlap(*each, Overlap::Kind::Inside, found);
    }
}

/// The edits at the path or inside it, and the assignments above it. The newest comes first.
std::vector<Overlap> overlapsAt(const Target& target, const Path& path)
{
    std::vector<Overlap> found;
    const std::shared_ptr<PendingIndex> index = pendingIndex();
    if (!index)
        return found;
    const PendingPlaces& places = index->places;
    for (const ObjectPlace& place : placesOf(target, path)) {
        const std::string& text = place.path;
        for (auto each = places.lower_bound(place); each != places.end()
             && each->first.isInSameObject(place) && each->first.path.starts_with(text);
             ++each) {
            if (each->first.path == text)
                addOverlap(*each, Overlap::Kind::Same, found);
            else if (continuesPath(each->first.path, text))
                addOverlap(*each, Overlap::Kind::Inside, found);
        }
        for (std::size_t end = 0; end < text.size(); end = text.find_first_of(".[", end + 1)) {
            auto [each, last] =
                places.equal_range({place.address, place.type, text.substr(0, end)});
            for (; each != last; ++each)
                addOverlap(*each, Overlap::Kind::Above, found);
        }
        addMemberOverlaps(places, place, found);
    }
    std::ranges::sort(found, [](const Overlap& a, const Overlap& b) {
        return std::tie(b.request->serial, a.kind, b.value->order)
            < std::tie(a.request->serial, b.kind, a.value->order);
    });
    return found;
}

std::optional<Overlap> newestOverlapAt(const Target& target, const Path& path)
{
    for (Overlap& each : overlapsAt(target, path)) {
        if (each.holds())
            return std::move(each);
    }
    return std::nullopt;
}

std::optional<std::string> pendingTextAt(const Target& target, const Path& path)
{
    const std::optional<Overlap> newest = newestOverlapAt(target, path);
    if (!newest || newest->kind != Overlap::Kind::Same || !newest->value->isAssignment())
        return std::nullopt;
    const EditData::Values& values = EditData::of(newest->value->edit).values[newest->value->index];
    if (newest->request->phase == EditPhase::Cancel)
        return values.oldText;
    if (values.newValue.isValid() || !values.newText.empty())
        return values.newText;
    return std::nullopt;
}

Path pathFromText(const std::string& text)
{
    Path path;
    tryRun([&] { path = parsePath(text); });
    return path;
}

void showPendingState(const RequestData& request)
{
    OutsideChanges news;
    std::set<const TargetData*> seen;
    for (const PropertyEdit& edit : request.edits) {
        const Path path = pathFromText(edit.path());
        for (const Target& target : edit.targets()) {
            if (seen.insert(TargetData::of(target)).second)
                addObjectRanges(target, news.ranges);
            addPathRanges(target, path, news.ranges);
        }
    }
    ChangeWatcher::broadcast(news);
}

/// Refuses the pending edits of the entry that had this key, which another may now take.
void overtakeEntry(const Target& target, const Path& container, const std::string& key)
{
    std::optional<Path> entry;
    const auto name = [&](const Root& root) {
        ResolvedPath resolved = walk(root, container);
        walkIntoContents(resolved);
        if (isKeyed(*resolved.value().type()))
            entry = withStep(container, stepForKeyText(*resolved.value().type(), key));
    };
    if (!tryRun([&] { withTarget(target, container, name); }) || !entry)
        return;
    for (const Overlap& each : overlapsAt(target, *entry)) {
        if (each.kind != Overlap::Kind::Above && each.holds())
            each.request->isOvertaken = true;
    }
    for (const Overlap& each : overlapsAt(target, container)) {
        const PropertyEdit& edit = each.value->edit;
        const bool takesEntry = edit.operation() == EditOperation::Remove
            || edit.operation() == EditOperation::RenameKey;
        if (each.kind == Overlap::Kind::Same && takesEntry && edit.key() == key && each.holds())
            each.request->isOvertaken = true;
    }
}

} // namespace

void addPending(const std::shared_ptr<RequestData>& request)
{
    const std::shared_ptr<PendingIndex> index = pendingIndex(true);
    request->index = index;
    for (const PropertyEdit& edit : request->edits) {
        const Path path = pathFromText(edit.path());
        for (std::size_t i = 0; i < edit.targets().size(); ++i) {
            const auto value = std::make_shared<PendingValue>(
                PendingValue{request, edit, i, path, request->pendingValues.size()});
            for (ObjectPlace& place : placesOf(value->target(), path)) {
                if (value->listings.empty())
                    value->ownPlace = place;
                value->listings.push_back(index->places.emplace(std::move(place), value));
            }
            request->pendingValues.push_back(value);
        }
    }
    if (request->phase == EditPhase::Commit) {
        for (OfferedEdit& each : request->group->edits) {
            for (PathAnchor& anchor : each.anchors)
                index->marks.share(anchor);
        }
    }
    showPendingState(*request);
}

void forgetPending(RequestData& request)
{
    const std::shared_ptr<PendingIndex> index = std::exchange(request.index, nullptr);
    // Another thread's listings are left to expire.
    const bool isOwn = index && index == pendingIndex();
    for (const auto& value : std::exchange(request.pendingValues, {})) {
        for (std::size_t i = 0; isOwn && i < value->listings.size(); ++i)
            index->places.erase(value->listings[i]);
    }
}

void removePending(RequestData& request)
{
    forgetPending(request);
    showPendingState(request);
}

bool hasPendingCommit(const OfferedEdit& edit)
{
    if (!pendingIndex())
        return false;
    const auto isCommit = [](const Overlap& each) {
        return each.request->phase == EditPhase::Commit && each.holds();
    };
    return std::ranges::any_of(edit.parts, [&](const auto& part) {
        const Path path = pathFromText(part->event.path);
        return std::ranges::any_of(part->targets, [&](const Target& target) {
            return std::ranges::any_of(overlapsAt(target, path), isCommit);
        });
    });
}

std::shared_ptr<ElementMarks> pendingMarks()
{
    const std::shared_ptr<PendingIndex> index = pendingIndex();
    return index ? std::shared_ptr<ElementMarks>(index, &index->marks) : nullptr;
}

void supersedePending(std::span<const Target> targets, const Path& path, std::uint64_t serial)
{
    for (std::size_t i = 0; i < targets.size() && pendingIndex(); ++i) {
        for (const Overlap& each : overlapsAt(targets[i], path)) {
            RequestData& request = *each.request;
            if (request.phase == EditPhase::Preview || request.serial >= serial || !each.holds())
                continue;
            request.isOvertaken = true;
            if (each.kind == Overlap::Kind::Same && each.value->isAssignment()) {
                each.value->isSuperseded = true;
                request.isSuperseded = ++request.supersededCount == request.pendingValues.size();
            }
        }
    }
}

void supersedePending(const RequestData& accepted)
{
    for (std::size_t i = 0; i < accepted.edits.size() && pendingIndex(); ++i) {
        const PropertyEdit& edit = accepted.edits[i];
        if (EditData::of(edit).isAssignment())
            supersedePending(edit.targets(), pathFromText(edit.path()), accepted.serial);
    }
}

void followUnaskedChanges(std::span<const Change> changes, std::uint64_t serial)
{
    const std::shared_ptr<ElementMarks> marks = pendingMarks();
    for (std::size_t i = 0; marks && i < changes.size(); ++i) {
        const Change& change = changes[i];
        if (change.kind() != ChangeKind::Assign)
            continue;
        const Path path = pathFromText(change.path());
        supersedePending(change.targets(), path, serial);
        const ChangeData& data = ChangeData::of(change);
        for (std::size_t each = 0; each < data.targets.size(); ++each) {
            const Value& value = data.newValues[each];
            if (value.isValid() && readsAs(data.targets[each], change.path(), value.text()))
                marks->followAssignment(data.targets[each], path);
        }
    }
}

void followLostKeys(std::span<const Change> changes)
{
    for (const Change& change : changes) {
        const bool mayLoseKey =
            change.kind() == ChangeKind::Rename || change.kind() == ChangeKind::Remove;
        if (!mayLoseKey || change.isPreview() || !pendingIndex())
            continue;
        for (const Target& target : change.targets())
            overtakeEntry(target, pathFromText(change.path()), ChangeData::of(change).event.key);
    }
}

} // namespace detail

bool PropertyHandle::isPending() const
{
    if (!d || !d->problem || !detail::pendingIndex())
        return false;
    // A getter may drop this handle.
    const std::shared_ptr<const detail::HandleData> data = d;
    return std::ranges::any_of(data->targets(), [&](const Target& target) {
        return target.isAlive() && detail::newestOverlapAt(target, data->path);
    });
}

std::vector<std::string> PropertyHandle::pendingTexts() const
{
    if (!d || !d->problem || !detail::pendingIndex())
        return {};
    const PropertyHandle kept = *this;
    const std::vector<Target> living = kept.targets();
    std::vector<std::string> all;
    for (std::size_t i = 0; i < living.size(); ++i) {
        std::optional<std::string> text = detail::pendingTextAt(living[i], kept.d->path);
        if (!text)
            continue;
        if (all.empty())
            all = kept.texts();
        if (all.size() != living.size())
            return {};
        all[i] = std::move(*text);
    }
    return all;
}

} // namespace inspeqt
