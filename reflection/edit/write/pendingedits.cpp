// Which values wait for an answer from the host.

#include "edit/targets/changewatcher.h"
#include "edit/targets/group.h"
#include "edit/write/requestdata.h"

#include <algorithm>
#include <array>

namespace inspeqt {
namespace detail {
namespace {

using PendingPlaces = std::map<RequestData::Place, RequestData::EditedValue>;

std::vector<std::weak_ptr<RequestData>>& pendingList()
{
    thread_local std::vector<std::weak_ptr<RequestData>> list;
    return list;
}

/// The newest comes first.
std::vector<std::shared_ptr<RequestData>> pendingRequests()
{
    std::erase_if(pendingList(), [](const auto& each) {
        const std::shared_ptr<RequestData> request = each.lock();
        return !request || request->isAbandoned;
    });
    std::vector<std::shared_ptr<RequestData>> requests;
    for (auto each = pendingList().rbegin(); each != pendingList().rend(); ++each) {
        if (std::shared_ptr<RequestData> request = each->lock())
            requests.push_back(std::move(request));
    }
    return requests;
}

/// What tells an object from others: its address, and its target too if it may move.
std::array<const void*, 2> identitiesOf(const Target& target)
{
    const TargetData& given = *TargetData::of(target);
    const Target& whole = given.prefix.empty() ? target : given.whole;
    const TargetData& data = *TargetData::of(whole);
    if (data.group)
        return {data.group.get(), nullptr};
    if (data.find)
        return {&data, whole.object().address()};
    return {data.object.address(), nullptr};
}

bool continuesPath(const std::string& path, const std::string& start)
{
    return path.starts_with(start)
        && (start.empty() || path.size() == start.size() || path[start.size()] == '.'
            || path[start.size()] == '[');
}

/// Whether there is an edit at the path or inside it, or an assignment above it.
bool touches(const PendingPlaces& places, const void* object, const std::string& path)
{
    for (auto each = places.lower_bound({object, path}); each != places.end()
         && each->first.first == object && each->first.second.starts_with(path);
         ++each) {
        if (continuesPath(each->first.second, path))
            return true;
    }
    for (std::size_t end = 0; end < path.size(); end = path.find_first_of(".[", end + 1)) {
        const auto above = places.find({object, path.substr(0, end)});
        if (above != places.end() && above->second.first->isAssignment())
            return true;
    }
    return false;
}

/// Calls `visit(identity, index)` for each object of the edit.
template <class Visit>
void forEachIdentity(const EditData& edit, Visit visit)
{
    for (std::size_t i = 0; i < edit.targets.size(); ++i) {
        for (const void* identity : identitiesOf(edit.targets[i])) {
            if (identity)
                visit(identity, i);
        }
    }
}

void showPendingState(const RequestData& request)
{
    OutsideChanges news;
    std::set<const TargetData*> seen;
    for (const PropertyEdit& edit : request.edits) {
        for (const Target& target : edit.targets()) {
            if (seen.insert(TargetData::of(target)).second)
                addObjectRanges(target, news.ranges);
        }
    }
    ChangeWatcher::broadcast(news);
}

/// What is pending for a handle's value in one object.
struct PendingValue
{
    PendingValue(const std::vector<std::shared_ptr<RequestData>>& requests, const Target& target,
                 const Path& path)
    {
        std::optional<std::string> spelled;
        for (const void* object : identitiesOf(target)) {
            for (const auto& request : requests) {
                const auto first = request->places.lower_bound({object, {}});
                if (first == request->places.end() || first->first.first != object)
                    continue;
                if (!spelled)
                    spelled = canonicalText(target, path);
                if (!touches(request->places, object, *spelled))
                    continue;
                isPending = true;
                const auto exact = request->places.find({object, *spelled});
                if (exact != request->places.end() && exact->second.first->isAssignment()) {
                    const auto& values = exact->second.first->values[exact->second.second];
                    const bool isCancel = request->phase == EditPhase::Cancel;
                    if (isCancel || values.newValue.isValid() || !values.newText.empty())
                        text = isCancel ? values.oldText : values.newText;
                }
                return;
            }
        }
    }

    static std::string canonicalText(const Target& target, const Path& path)
    {
        Path buffer;
        const Path& full = pathInWhole(target, path, buffer);
        std::string spelled = pathText(full);
        const auto spell = [&](const Root& root) { spelled = pathText(walk(root, full).path); };
        tryRun([&] { withTarget(target, full, spell); });
        return spelled;
    }

    bool isPending = false;
    std::optional<std::string> text;
};

} // namespace

void addPending(const std::shared_ptr<RequestData>& request)
{
    for (const PropertyEdit& edit : request->edits) {
        const EditData& data = EditData::of(edit);
        forEachIdentity(data, [&](const void* object, std::size_t index) {
            request->places[{object, edit.path()}] = {&data, index};
        });
    }
    pendingList().push_back(request);
    showPendingState(*request);
}

void removePending(RequestData& request)
{
    std::erase_if(pendingList(), [&](const auto& each) { return each.lock().get() == &request; });
    request.places.clear();
    showPendingState(request);
}

bool hasPendingCommit(const OfferedEdit& edit)
{
    bool isFound = false;
    for (const auto& request : pendingRequests()) {
        for (std::size_t i = 0; request->phase == EditPhase::Commit && i < edit.parts.size(); ++i) {
            forEachIdentity(*edit.parts[i], [&](const void* object, std::size_t) {
                isFound = isFound || touches(request->places, object, edit.parts[i]->event.path);
            });
        }
    }
    return isFound;
}

void supersedePending(const RequestData& accepted)
{
    for (const auto& request : pendingRequests()) {
        if (request->phase == EditPhase::Preview || request->serial >= accepted.serial)
            continue;
        PendingPlaces& places = request->places;
        for (const PropertyEdit& edit : accepted.edits) {
            if (!EditData::of(edit).isAssignment())
                continue;
            forEachIdentity(EditData::of(edit), [&](const void* object, std::size_t) {
                if (!touches(places, object, edit.path()))
                    return;
                request->isOvertaken = true;
                const auto same = places.find({object, edit.path()});
                if (same != places.end() && same->second.first->isAssignment())
                    places.erase(same);
            });
        }
        request->isSuperseded = request->isOvertaken && places.empty();
    }
}

std::vector<std::shared_ptr<RequestData>> intactPending(const RequestData& except)
{
    std::vector<std::shared_ptr<RequestData>> requests = pendingRequests();
    std::erase_if(requests, [&](const std::shared_ptr<RequestData>& request) {
        return request.get() == &except || request->phase != EditPhase::Commit
            || std::ranges::any_of(request->group->edits,
                                   [](const OfferedEdit& each) { return !each.checkAnchors(); });
    });
    return requests;
}

} // namespace detail

bool PropertyHandle::isPending() const
{
    if (detail::pendingList().empty() || !d || !d->problem)
        return false;
    // A getter may drop this handle.
    const std::shared_ptr<const detail::HandleData> data = d;
    const auto requests = detail::pendingRequests();
    return std::ranges::any_of(data->targets(), [&](const Target& target) {
        return target.isAlive() && detail::PendingValue(requests, target, data->path).isPending;
    });
}

std::vector<std::string> PropertyHandle::pendingTexts() const
{
    if (detail::pendingList().empty() || !d || !d->problem)
        return {};
    const PropertyHandle kept = *this;
    const auto requests = detail::pendingRequests();
    const std::vector<Target> living = kept.targets();
    std::vector<std::string> all;
    for (std::size_t i = 0; i < living.size(); ++i) {
        detail::PendingValue pending(requests, living[i], kept.d->path);
        if (!pending.text)
            continue;
        if (all.empty())
            all = kept.texts();
        if (all.size() != living.size())
            return {};
        all[i] = std::move(*pending.text);
    }
    return all;
}

} // namespace inspeqt
