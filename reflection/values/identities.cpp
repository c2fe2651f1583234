#include "values/identities.h"

#include <algorithm>
#include <atomic>

namespace inspeqt::detail {

// No path that has ids goes into a key, so that kind of step is free to serve.
Id newId()
{
    static std::atomic<std::size_t> count = 0;
    return {PathStep::Kind::Key, {}, ++count};
}

bool isNewId(const Id& id)
{
    return id.kind == PathStep::Kind::Key;
}

bool StepLess::operator()(const PathStep& a, const PathStep& b) const
{
    if (a.index != b.index)
        return a.index < b.index;
    return a.kind != b.kind ? a.kind < b.kind : a.text.compare(b.text) < 0;
}

bool StepLess::operator()(const Path& a, const Path& b) const
{
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(), *this);
}

Identities::Identities(const Identities& other)
    : order(other.order)
    , names(other.names)
    , original(other.original)
    , isLost(other.isLost)
{
    for (const auto& [id, child] : other.children)
        children.emplace_hint(children.end(), id, std::make_unique<Identities>(*child));
}

Identities& Identities::operator=(const Identities& other)
{
    return *this = Identities(other);
}

bool Identities::agreesWith(const Identities& other) const
{
    const auto isCoveredBy = [](const Identities& a, const Identities& b) {
        for (std::size_t i = 0; a.order && i < a.order->size(); ++i) {
            if ((*a.order)[i] != b.idOf(PathStep::element(i)))
                return false;
        }
        return std::ranges::all_of(
            a.names, [&](const auto& entry) { return b.idOf(entry.first) == entry.second; });
    };
    return isCoveredBy(*this, other) && isCoveredBy(other, *this)
        && std::ranges::all_of(children,
                               [&](const auto& child) {
                                   return child.second->agreesWith(other.inside(child.first));
                               })
        && std::ranges::all_of(other.children, [&](const auto& child) {
               return children.contains(child.first) || child.second->agreesWith({});
           });
}

Id Identities::idOf(const PathStep& step) const
{
    if (order)
        return step.index < order->size() ? (*order)[step.index] : newId();
    const auto named = names.find(step);
    return named == names.end() ? step : named->second;
}

std::optional<PathStep> Identities::stepOf(const Id& id) const
{
    if (order) {
        for (std::size_t i = 0; i < order->size(); ++i) {
            if (const std::size_t index = (m_cursor + i) % order->size(); (*order)[index] == id)
                return PathStep::element(m_cursor = index);
        }
        return std::nullopt;
    }
    if (!isNewId(id) && idOf(id) == id)
        return id;
    const auto named =
        std::ranges::find_if(names, [&](const auto& entry) { return entry.second == id; });
    return named == names.end() ? std::nullopt : std::optional(named->first);
}

IdPath Identities::idsOf(std::span<const PathStep> path) const
{
    IdPath ids;
    const Identities* value = this;
    for (const PathStep& step : path)
        value = &value->inside(ids.emplace_back(value->idOf(step)));
    return ids;
}

std::optional<Path> Identities::pathOf(std::span<const Id> ids) const
{
    Path path;
    const Identities* value = this;
    for (const Id& id : ids) {
        std::optional<PathStep> step = value->isLost ? std::nullopt : value->stepOf(id);
        if (!step)
            return std::nullopt;
        path.push_back(std::move(*step));
        value = &value->inside(id);
    }
    return path;
}

const Identities& Identities::none()
{
    static const Identities empty;
    return empty;
}

const Identities& Identities::inside(const Id& id) const
{
    const auto child = children.find(id);
    return child == children.end() ? none() : *child->second;
}

const Identities& Identities::at(std::span<const Id> ids) const
{
    return ids.empty() ? *this : inside(ids.front()).at(ids.subspan(1));
}

Identities& Identities::edit(std::span<const Id> ids)
{
    if (ids.empty())
        return *this;
    std::unique_ptr<Identities>& child = children[ids.front()];
    if (!child)
        child = std::make_unique<Identities>();
    return child->edit(ids.subspan(1));
}

void Identities::addDuplicate(const Id& id, const Id& sibling)
{
    Identities copy = inside(sibling);
    copy.original = sibling;
    edit(id) = std::move(copy);
}

void IdLog::splice(Identities& root, const IdPath& array, std::size_t size, std::size_t index,
                   std::size_t count, std::vector<Id> added)
{
    std::optional<std::vector<Id>>& order = root.edit(array).order;
    if (!order) {
        order.emplace().reserve(size);
        for (std::size_t i = 0; i < size; ++i)
            order->push_back(PathStep::element(i));
    }
    if (order->size() != size)
        return lose(root, array);
    const auto removed = std::span(*order).subspan(index, count);
    std::vector<Id> before(removed.begin(), removed.end());
    const PathStep first = PathStep::element(index);
    add(root, {Change::Kind::Splice, array, first, std::move(before), std::move(added), size});
}

void IdLog::name(Identities& root, const IdPath& owner, const PathStep& step, Id id)
{
    add(root, {Change::Kind::Name, owner, step, {root.at(owner).idOf(step)}, {std::move(id)}});
}

void IdLog::lose(Identities& root, const IdPath& value)
{
    if (!root.at(value).isLost)
        add(root, {Change::Kind::Lose, value, {}, {}, {}});
}

void IdLog::add(Identities& root, Change change)
{
    make(root, m_changes.emplace_back(std::move(change)));
}

void IdLog::make(Identities& root, const Change& change)
{
    Identities& value = root.edit(change.owner);
    if (change.kind == Change::Kind::Name) {
        value.names[change.step] = change.after.front();
    } else if (change.kind != Change::Kind::Splice) {
        value.isLost = change.kind == Change::Kind::Lose;
    } else if (value.order && change.step.index + change.before.size() <= value.order->size()) {
        const auto first = value.order->begin() + static_cast<std::ptrdiff_t>(change.step.index);
        value.order->insert(value.order->erase(first, first + std::ssize(change.before)),
                            change.after.begin(), change.after.end());
    }
}

IdLog::Change IdLog::reversed(Change change)
{
    change.size += change.after.size() - change.before.size();
    change.before.swap(change.after);
    if (change.kind == Change::Kind::Lose)
        change.kind = Change::Kind::Find;
    else if (change.kind == Change::Kind::Find)
        change.kind = Change::Kind::Lose;
    return change;
}

IdLog IdLog::reversed() const
{
    IdLog log;
    for (auto change = m_changes.rbegin(); change != m_changes.rend(); ++change)
        log.m_changes.push_back(reversed(*change));
    return log;
}

void IdLog::append(IdLog later)
{
    std::ranges::move(later.m_changes, std::back_inserter(m_changes));
}

void IdLog::takeBack(Identities& root)
{
    for (; !m_changes.empty(); m_changes.pop_back())
        make(root, reversed(std::move(m_changes.back())));
}

void IdLog::replay(Identities& root) const
{
    for (const Change& change : m_changes)
        make(root, change);
}

bool IdLog::replayIfFitting(Identities& root, IdLog& log) const
{
    for (const Change& change : m_changes) {
        if (change.kind == Change::Kind::Name) {
            log.name(root, change.owner, change.step, change.after.front());
            continue;
        }
        const Identities& array = root.at(change.owner);
        bool fits = change.kind == Change::Kind::Splice
            && (!array.order || array.order->size() == change.size);
        for (std::size_t i = 0; fits && i < change.before.size(); ++i)
            fits = array.idOf(PathStep::element(change.step.index + i)) == change.before[i];
        if (!fits) {
            log.takeBack(root);
            return false;
        }
        log.splice(root, change.owner, change.size, change.step.index, change.before.size(),
                   change.after);
    }
    return true;
}

void IdLog::replayNames(Identities& root, IdLog& log) const
{
    for (const Change& change : m_changes) {
        if (change.kind == Change::Kind::Name)
            log.name(root, change.owner, change.step, change.after.front());
    }
}

std::vector<Id> IdLog::addedTo(const IdPath& array) const
{
    IdMap<int> balance;
    std::vector<Id> added;
    for (const Change& change : m_changes) {
        if (change.kind != Change::Kind::Splice || change.owner != array)
            continue;
        for (const Id& id : change.before)
            --balance[id];
        for (const Id& id : change.after)
            ++balance[added.emplace_back(id)];
    }
    std::erase_if(added, [&](const Id& id) { return balance[id]-- <= 0; });
    return added;
}

std::optional<Id> IdLog::lastName(const IdPath& owner, const PathStep& step) const
{
    const auto last = std::find_if(m_changes.rbegin(), m_changes.rend(), [&](const Change& change) {
        return change.kind == Change::Kind::Name && change.step == step && change.owner == owner;
    });
    return last == m_changes.rend() ? std::nullopt : std::optional(last->after.front());
}

} // namespace inspeqt::detail
