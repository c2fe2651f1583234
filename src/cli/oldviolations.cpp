#include "cli/oldviolations.h"

#include <QHash>

#include <algorithm>
#include <charconv>

namespace app {

using namespace inspeqt;

OldViolations::OldViolations(const Target& target, const Problems& violations)
    : m_session({target})
{
    for (const Problem& violation : violations)
        m_byPlace.emplace(hashOf(violation, stepsOf(violation.path)), hashByValue(violation));
    m_elements.clear();
}

OldViolations::Steps OldViolations::stepsOf(const std::string& path, std::size_t* elementEnd)
{
    Steps steps;
    for (std::size_t at = 0; at < path.size();) {
        std::size_t end = at + 1;
        if (path.compare(at, 2, "[\"") == 0) {
            for (end = at + 2; end < path.size() && path[end] != '"';)
                end += path[end] == '\\' ? 2U : 1U;
            steps.push_back({path.substr(at + 2, end - at - 2)});
            end += 2;
        } else if (path[at] != '.') {
            const bool hasBrackets = path[at] == '[';
            const std::size_t start = at + (hasBrackets ? 1 : 0);
            end = std::min(path.size(), path.find_first_of(hasBrackets ? "]" : ".[", start));
            std::size_t index = 0;
            const char* last = path.data() + end;
            const bool isIndex =
                hasBrackets && std::from_chars(path.data() + start, last, index).ptr == last;
            steps.push_back(isIndex ? Step{.index = index} : Step{path.substr(start, end - start)});
            end += hasBrackets ? 1 : 0;
            if (isIndex && elementEnd)
                *elementEnd = end;
        }
        at = end;
    }
    return steps;
}

std::size_t OldViolations::hashOf(const Problem& violation, const Steps& steps)
{
    // The cause of a duplicate names the other element's index, which may have changed too.
    const bool isDuplicate = violation.kind == Result::Kind::Duplicate;
    std::size_t hash = isDuplicate ? 0 : std::hash<std::string>()(violation.cause);
    for (const Step& step : steps)
        hash = qHashMulti(hash, std::hash<std::string>()(step.key), step.index.value_or(SIZE_MAX));
    return hash;
}

std::optional<std::size_t> OldViolations::hashByValue(const Problem& violation)
{
    std::size_t end = 0;
    Steps steps = stepsOf(violation.path, &end);
    if (end == 0)
        return std::nullopt;
    for (Step& step : steps)
        step.index.reset();
    const auto [element, isUnread] = m_elements.try_emplace(violation.path.substr(0, end));
    if (isUnread) {
        const PropertyHandle value = m_session.handle(element->first);
        if (!value.isValid()) {
            m_elements.erase(element);
            return std::nullopt;
        }
        element->second = std::hash<std::string>()(value.text());
    }
    return qHashMulti(hashOf(violation, steps), element->second);
}

void OldViolations::follow(const Change& change)
{
    const ChangeKind kind = change.kind();
    if (m_byPlace.empty() || kind == ChangeKind::Assign)
        return;
    if (kind == ChangeKind::Rename) {
        // The key as a path spells it.
        const auto stepFor = [&](const std::string& key) {
            const Steps steps = stepsOf(m_session.handle(change.path()).entry(key).path());
            return steps.empty() ? Step() : steps.back();
        };
        m_moves.push_back(
            {stepsOf(change.path()), stepFor(change.key()), stepFor(change.newKey())});
    } else if (change.key().empty()) {
        Move& move = m_moves.emplace_back(Move{stepsOf(change.path()), {}, {}});
        if (kind != ChangeKind::Insert)
            move.from = Step{.index = change.index()};
        if (kind != ChangeKind::Remove)
            move.to = Step{.index = kind == ChangeKind::Move ? change.newIndex() : change.index()};
    }
}

bool OldViolations::undoMoves(Steps& steps) const
{
    for (auto move = m_moves.rbegin(); move != m_moves.rend(); ++move) {
        const auto& [container, from, to] = *move;
        if (container.size() >= steps.size()
            || !std::equal(container.begin(), container.end(), steps.begin()))
            continue;
        Step& step = steps[container.size()];
        if (step == to && !from)
            return false;
        if (step == to) {
            step = *from;
        } else if (step.index) {
            if (to && to->index && *step.index > *to->index)
                --*step.index;
            if (from && from->index && *step.index >= *from->index)
                ++*step.index;
        }
    }
    return true;
}

std::vector<std::size_t> OldViolations::newAmong(const Problems& violations)
{
    // By a value's hash, how many old violations are left for those that are not in their place.
    std::unordered_map<std::size_t, std::ptrdiff_t> spare;
    for (const auto& [place, value] : m_byPlace) {
        if (value)
            ++spare[*value];
    }
    std::vector<std::size_t> displaced;
    std::vector<std::pair<std::size_t, std::optional<std::size_t>>> inPlace;
    for (std::size_t i = 0; i < violations.size(); ++i) {
        Steps steps = stepsOf(violations[i].path);
        const auto old =
            undoMoves(steps) ? m_byPlace.find(hashOf(violations[i], steps)) : m_byPlace.end();
        if (old == m_byPlace.end()) {
            displaced.push_back(i);
        } else {
            inPlace.emplace_back(i, old->second);
            m_byPlace.erase(old);
        }
    }
    if (displaced.empty() || m_byPlace.empty())
        return displaced;

    for (const auto& [index, before] : inPlace) {
        // Another element with a like problem may have come to this place.
        const std::optional<std::size_t> now = hashByValue(violations[index]);
        if (const auto value = now && spare[*now] > 0 ? now : before)
            --spare[*value];
    }
    // With no old one left, a match by value would count one twice.
    std::size_t left = m_byPlace.size();
    std::vector<std::size_t> fresh;
    for (const std::size_t i : displaced) {
        const auto value = left > 0 ? hashByValue(violations[i]) : std::nullopt;
        if (value && spare[*value]-- > 0)
            --left;
        else
            fresh.push_back(i);
    }
    return fresh;
}

} // namespace app
