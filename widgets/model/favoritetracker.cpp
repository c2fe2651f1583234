#include "model/favoritetracker.h"

#include "base/failure.h"
#include "edit/write/session.h"
#include "model/row.h"
#include "model/viewstate.h"

#include <algorithm>

namespace inspeqt::detail {

namespace {

bool isIndex(const PathStep& step)
{
    return step.kind == PathStep::Kind::Index;
}

std::string startOf(const Path& steps, std::size_t length)
{
    return pathText(std::span(steps).first(length));
}

} // namespace

bool PinTracker::Pin::find(const EditSession& session)
{
    bool isThere = true;
    for (std::size_t i = 0; i < steps.size() && isThere; ++i) {
        if (!isIndex(steps[i]))
            continue;
        const Result read = visitResolved(
            session.handle(startOf(steps, i)), [&](const Root&, ResolvedPath& resolved) {
                walkIntoContents(resolved);
                if (resolved.value().type()->kind() == TypeKind::Array) {
                    const auto index = trackers[i].find(resolved.value(), steps[i].index);
                    steps[i].index = index.value_or(steps[i].index);
                    isThere = index.has_value();
                }
                return false;
            });
        if (!read)
            return !isGone;
    }
    return isThere;
}

void PinTracker::select(const EditSession& session)
{
    decltype(m_object) object;
    visitResolved(session.handle({}), [&](const Root&, ResolvedPath& resolved) {
        // The rows of a table take one another's addresses.
        if (resolved.path.empty())
            object = {resolved.value().address(), resolved.value().type()};
        return false;
    });
    if (std::exchange(m_object, object) != object || !object.first)
        forget();
}

void PinTracker::update(const EditSession& session, std::vector<std::string>& favorites)
{
    if (favorites.empty() && m_pins.empty())
        return;
    // What is being written will be told afterwards.
    const PropertyHandle root = session.handle({});
    if (const SessionData* data = HandleData::of(root).session.get();
        !data || data->isWriting || data->transactionDepth > 0)
        return;

    std::vector<Pin> old = std::exchange(m_pins, {});
    std::vector<std::string> paths;
    const auto add = [&](const std::string& path) {
        if (std::ranges::count(paths, path) == 0)
            paths.push_back(path);
    };
    const auto follow = [&](Pin pin) {
        pin.isGone = !pin.find(session);
        if (!pin.isGone)
            add(pathText(pin.steps));
        m_pins.push_back(std::move(pin));
    };
    for (const std::string& path : favorites) {
        Path steps;
        if (!guarded([&] { steps = parsePath(path); }) || std::ranges::none_of(steps, isIndex)) {
            add(path);
            continue;
        }
        const auto known = std::ranges::find_if(
            old, [&](const Pin& pin) { return !pin.isGone && pin.steps == steps; });
        follow(known != old.end() ? std::exchange(*known, {})
                                  : Pin{steps, std::vector<ElementTracker>(steps.size())});
    }
    for (Pin& pin : old) {
        if (pin.isGone)
            follow(std::move(pin));
    }
    favorites = std::move(paths);
}

void PinTracker::noteAssignment(const std::string& path)
{
    for (Pin& pin : m_pins) {
        for (std::size_t i = 0; i < pin.steps.size(); ++i) {
            const std::string array = startOf(pin.steps, i);
            if (liesWithin(path, array) || liesWithin(array, path))
                pin.trackers[i].noteEdit(liesWithin(path, startOf(pin.steps, i + 1)));
        }
    }
}

void PinTracker::noteOperation(const std::string& path, const Displacement& displacement)
{
    for (Pin& pin : std::exchange(m_pins, {})) {
        for (std::size_t i = 0; i < pin.steps.size(); ++i) {
            if (startOf(pin.steps, i) == path)
                pin.trackers[i].noteOperation(displacement.change());
            else if (liesWithin(path, startOf(pin.steps, i + 1)))
                pin.trackers[i].noteEdit(true);
        }
        const std::optional<std::string> moved = displacement.follow(pathText(pin.steps));
        if (moved && guarded([&] { pin.steps = parsePath(*moved); }))
            m_pins.push_back(std::move(pin));
    }
}

} // namespace inspeqt::detail
