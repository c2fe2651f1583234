#include "edit/undo/pathcheck.h"

#include "base/failure.h"
#include "types/access.h"
#include "types/copy.h"
#include "types/reach.h"
#include "values/lifetime.h"
#include "values/objectgraph.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// Resolves as much of the path as exists.
ResolvedPath walkAsFarAsPossible(const Root& root, std::span<const PathStep> path)
{
    for (; !path.empty(); path = path.first(path.size() - 1)) {
        try {
            return walk(root, path, AccessMode::Stored);
        } catch (const Failure&) {
            root.checkAlive();
        }
    }
    return walk(root, {});
}

/// Fingerprints an element in which the value at `rest` is edited.
Fingerprint fingerprintAlong(ObjectRef element, std::span<const PathStep> rest)
{
    Fingerprint fingerprint = fingerprintOf(element);
    const auto addEdited = [&] {
        fingerprint.edited = briefHashOf(walk({element}, rest, AccessMode::Field).value());
    };
    if (fingerprint.isPartial && !tryRun(addEdited))
        fingerprint.edited = 0;
    return fingerprint;
}

bool isInArray(const Fingerprint& known, const Fingerprint* other, ObjectRef array,
               std::size_t index, std::span<const PathStep> rest)
{
    ArrayCursor cursor;
    const auto fingerprintAt = [&](std::size_t at) {
        Value temporary;
        return fingerprintAlong(readElement(array, at, temporary, &cursor), rest);
    };
    const auto areEqual = [&](std::size_t a, std::size_t b) {
        std::array<Value, 2> temporaries;
        return valuesEqual(*array.type()->elementType(),
                           readElement(array, a, temporaries[0]).address(),
                           readElement(array, b, temporaries[1]).address());
    };
    return isRecognised(
        known, other, index,
        {containerSize(array), fingerprintAt, areEqual, isPositional(*array.type())});
}

} // namespace

Fingerprint fingerprintOfRange(ObjectRef array, ElementRange range)
{
    Fingerprint fingerprint;
    Value temporary;
    if (range.count == 0 || range.index + range.count > containerSize(array))
        return fingerprint;
    if (range.count == 1)
        return fingerprintAlong(readElement(array, range.index, temporary), {});
    Hasher hasher;
    ArrayCursor cursor;
    for (std::size_t i = 0; i < range.count; ++i)
        hasher.addNumber(briefHashOf(readElement(array, range.index + i, temporary, &cursor)));
    fingerprint.addChild(0, hasher.result());
    return fingerprint;
}

PathShape::PathShape(const Root& root, const Path& path, ElementRange range)
{
    const ResolvedPath resolved = walkAsFarAsPossible(root, path);
    m_isWhole = resolved.path.size() == path.size();
    m_levels.reserve(resolved.levels.size());
    for (const ResolvedPath::Level& level : resolved.levels)
        noteLevel(root, level);
    for (std::size_t i = 0; i < resolved.path.size(); ++i) {
        const ResolvedPath::Level& level = resolved.levels[i];
        const std::span<const PathStep> rest = std::span(resolved.path).subspan(i);
        const bool isElement =
            i > 0 && resolved.levels[i - 1].value.type()->kind() == TypeKind::Array;
        if (level.value.type()->kind() == TypeKind::Array) {
            m_elements.push_back(
                {i, fingerprintAlong(resolved.levels[i + 1].value, rest.subspan(1))});
            m_elements.back().fingerprint.isPointeeWatched = !m_levels[i + 1].pointee.empty();
        } else if (hasOwnership(*level.value.type(), Ownership::Unique) && !level.isTemporary
                   && !isElement) {
            m_elements.push_back({i, fingerprintAlong(level.value, rest)});
        }
    }
    // Where all the elements go, it does not matter which is which.
    if (m_isWhole && resolved.value().type()->kind() == TypeKind::Array && range.count > 0
        && range.count < containerSize(resolved.value())) {
        m_range = range;
        m_rangeFingerprint = fingerprintOfRange(resolved.value(), range);
    }
}

bool PathShape::Level::holdsSameAs(const Level& other) const
{
    const auto isAlive = [](const Level& level) {
        return !level.lifetime || level.lifetime->isAlive();
    };
    return own == other.own && type == other.type && pointee == other.pointee
        && !owner.owner_before(other.owner) && !other.owner.owner_before(owner)
        && isAlive(*this) == isAlive(other);
}

void PathShape::noteLevel(const Root& root, const ResolvedPath::Level& walked)
{
    const ObjectRef value = walked.value;
    const Type& type = *value.type();
    Level& level = m_levels.emplace_back();
    level.own = classOf(&type);
    if (isContainer(type))
        level.size = containerSize(value);
    if (!isHolder(type))
        return;
    const ObjectRef content = contentOf(value);
    level.type = classOf(content.type());
    level.size = alternativeOf(value);
    if (!content || !isReference(type))
        return;
    // What the root owns may move, and is known by its path.
    ObjectGraph graph(root);
    const Path* home = hasOwnership(type, Ownership::Borrowed) ? graph.homeOf(content) : nullptr;
    level.pointee = home ? '&' + pathText(*home)
                         : std::to_string(reinterpret_cast<std::uintptr_t>(content.address()));
    if (!home)
        level.lifetime = pointeeLifetime(value);
    // A getter may make a new control block each time.
    if (const auto share = shapeOf(type).holder->share; share && !walked.isTemporary)
        level.owner = share(value.address());
}

void PathShape::checkSameAs(const PathShape& now, const Path& path) const
{
    if (now == *this)
        return;
    const auto [was, is] =
        std::mismatch(m_levels.begin(), m_levels.end(), now.m_levels.begin(), now.m_levels.end());
    const auto depth = static_cast<std::size_t>(was - m_levels.begin());
    const std::string place = pathText(std::span(path).first(std::min(depth, path.size())));
    std::string cause = replacedContentCause;
    if (is == now.m_levels.end())
        cause = "it has been removed since the edit";
    else if (was == m_levels.end())
        cause = "it has been added since the edit";
    else if (was->holdsSameAs(*is))
        cause = changedSizeCause(was->size, is->size);
    throw Failure(ResultKind::Conflict, place, cause);
}

bool PathShape::recognises(const ResolvedPath& resolved, const Element& element,
                           const PathShape& other) const
{
    const auto twin = std::ranges::find(other.m_elements, element.level, &Element::level);
    const Fingerprint* otherFingerprint =
        twin == other.m_elements.end() ? nullptr : &twin->fingerprint;
    const ObjectRef owner = resolved.levels[element.level].value;
    const std::span<const PathStep> rest = std::span(resolved.path).subspan(element.level);
    if (owner.type()->kind() == TypeKind::Array)
        return isInArray(element.fingerprint, otherFingerprint, owner, rest.front().index,
                         rest.subspan(1));
    const Fingerprint seen = fingerprintAlong(owner, rest);
    if (seen.pointee == element.fingerprint.pointee && seen.text == element.fingerprint.text)
        return true;
    const auto fingerprintAt = [&](std::size_t) -> const Fingerprint& { return seen; };
    const auto areEqual = [](std::size_t, std::size_t) { return true; };
    return isRecognised(element.fingerprint, otherFingerprint, 0,
                        {1, fingerprintAt, areEqual, false});
}

bool PathShape::hasRange(const Fingerprint& fingerprint) const
{
    return m_range.count == 0 || fingerprint.childHashes == m_rangeFingerprint.childHashes;
}

bool PathShape::recognisesRange(ObjectRef array) const
{
    return m_range.count == 1 ? isInArray(m_rangeFingerprint, nullptr, array, m_range.index, {})
                              : hasRange(fingerprintOfRange(array, m_range));
}

void PathShape::checkElements(const Root& root, const Path& path, const PathShape& other,
                              std::set<std::string>& known) const
{
    if (m_elements.empty() && m_range.count == 0)
        return;
    const ResolvedPath resolved = walkAsFarAsPossible(root, path);
    for (const Element& element : m_elements) {
        const std::string place = pathText(std::span(path).first(element.level + 1));
        if (known.insert(place).second && !recognises(resolved, element, other))
            throw Failure(ResultKind::Conflict, place, unrecognisedCause);
    }
    if (m_range.count == 0 || recognisesRange(resolved.value()))
        return;
    if (m_range.count > 1)
        throw Failure(ResultKind::Conflict, pathText(path), changedElementsCause);
    throw Failure(ResultKind::Conflict, pathText(withStep(path, PathStep::element(m_range.index))),
                  unrecognisedCause);
}

void PathShape::truncate(std::size_t depth)
{
    m_isWhole = m_isWhole || depth < m_levels.size();
    m_levels.resize(std::min(m_levels.size(), depth + 1));
    std::erase_if(m_elements, [&](const Element& element) { return element.level >= depth; });
    m_range = {};
}

void PathShape::keepRouteOnly(const Path& path, bool keepsEnd)
{
    for (std::size_t i = 0; i < m_levels.size(); ++i) {
        Level& level = m_levels[i];
        const bool isEnd = i >= path.size();
        const bool countsChildren = isEnd
            ? keepsEnd
            : level.own->kind() == TypeKind::Array || path[i].kind == PathStep::Kind::Position;
        if (isContainer(*level.own) && !countsChildren)
            level.size = 0;
        if (isEnd && !keepsEnd && i > 0 && m_levels[i - 1].own->kind() == TypeKind::Struct) {
            const Type* own = level.own;
            level = {};
            level.own = own;
        }
    }
}

std::vector<std::size_t> PathShape::elementDepths() const
{
    std::vector<std::size_t> depths;
    depths.reserve(m_elements.size());
    for (const Element& element : m_elements)
        depths.push_back(element.level + 1);
    return depths;
}

std::optional<std::size_t> PathShape::changedChildren(const PathShape& now) const
{
    if (m_elements.empty() || elementDepths() != now.elementDepths())
        return std::nullopt;
    const Fingerprint& was = m_elements.back().fingerprint;
    const Fingerprint& is = now.m_elements.back().fingerprint;
    if (was.pointee != is.pointee || was.childHashes.size() != is.childHashes.size())
        return std::nullopt;
    return was.childHashes.size() - sharedChildren(was, is);
}

bool PathShape::isOwnedBelow(std::size_t depth) const
{
    for (std::size_t i = depth; i + 1 < m_levels.size(); ++i) {
        if (isReference(*m_levels[i].own) && !hasOwnership(*m_levels[i].own, Ownership::Shared))
            return false;
    }
    return true;
}

} // namespace inspeqt::detail
