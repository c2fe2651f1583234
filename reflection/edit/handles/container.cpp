#include "edit/handles/container.h"

#include "base/failure.h"
#include "edit/targets/rules.h"
#include "edit/write/scalarlimits.h"
#include "types/access.h"
#include "types/specifierkeys.h"
#include "values/children.h"

namespace inspeqt::detail {

Container::Container(PlanContext& planning)
    : context(planning)
{
    walkIntoContents(context.resolved);
    checkEditable(context.resolved, context.isTemplate);
    value = context.resolved.value();
    if (isHolder(type()))
        throw Failure(ResultKind::NotFound,
                      type().kind() == TypeKind::Pointer ? "it is null" : "it is not set");
    if (!isContainer(type()))
        throw Failure("a value of type " + type().name() + " has no elements");
    size = containerSize(value);
    metadata = metadataAt(context.resolved);
}

const ArrayOps& Container::array() const
{
    if (isKeyed(type()))
        throw Failure(type().kind() == TypeKind::Map ? "a map has keys, not positions"
                                                     : "a set has no positions");
    return *shapeOf(type()).array;
}

const MapOps& Container::map() const
{
    if (!isKeyed(type()))
        throw Failure("an array has no keys");
    return *shapeOf(type()).map;
}

void Container::checkHasPositions() const
{
    if (!hasMovableEntries())
        array();
}

void Container::checkIndex(std::size_t index, std::size_t end) const
{
    if (index < end)
        return;
    const PathStep step =
        isKeyed(type()) ? PathStep{PathStep::Kind::Position, {}, index} : PathStep::element(index);
    throw Failure(ResultKind::NotFound, pathText(pathTo(step)), sizeText(value));
}

void Container::checkResizable() const
{
    if (metadata.flag(keys::EditFixedSize)
        || !(isKeyed(type()) ? map().transfer != nullptr : array().transfer != nullptr))
        throw Failure(ResultKind::ReadOnly, "its size is fixed");
}

const Type& Container::childType() const
{
    return isKeyed(type()) ? entryType(type()) : *type().elementType();
}

Metadata Container::providedFor(const PathStep& step) const
{
    const MetadataProvider* provider = context.resolved.provider;
    return provider ? provider->providedAt(pathTo(step), childType(), nullptr) : Metadata();
}

void Container::checkUnlocked(const PathStep& step) const
{
    if (const char* reason = lockReason(providedFor(step), context.isTemplate))
        throw Failure(ResultKind::ReadOnly, pathText(pathTo(step)), reason);
}

void Container::checkUnlocked(std::size_t first, std::size_t end) const
{
    if (!context.resolved.provider)
        return;
    const std::vector<EntryKey> keys = isKeyed(type()) ? allKeys() : std::vector<EntryKey>();
    for (std::size_t i = first; i < end; ++i)
        checkUnlocked(keys.empty() ? PathStep::element(i) : keys[i].step);
}

void Container::checkGrowable() const
{
    checkResizable();
    if (!(isKeyed(type()) ? map().insert != nullptr : array().insert != nullptr))
        throw Failure("its elements have no default constructor");
}

EntryKey Container::key(std::string_view text) const
{
    map();
    const PathStep given = stepForKeyText(type(), text);
    Value made = keyOfStep(value, given);
    PathStep step = keyStep(made.ref(), given.index);
    return {std::move(made), std::move(step)};
}

EntryKey Container::newKey(std::string_view text) const
{
    EntryKey made = key(text);
    if (type().kind() == TypeKind::Set && isScalar(*type().keyType())) {
        made.value = withinLimits(made.value, metadata);
        made.step = keyStep(made.value.ref(), 0);
    }
    checkNewKey(type(), made.step);
    return made;
}

bool Container::contains(const EntryKey& key) const
{
    return map().find(value.address(), key.value.ref().address());
}

EntryKey Container::keyLike(std::string stem) const
{
    EntryKey made = key(stem);
    // A copy of "sword_2" is "sword_3".
    std::size_t number = 2;
    if (const std::size_t last = stem.find_last_not_of("0123456789"); last != std::string::npos
        && stem[last] == '_' && last + 1 < stem.size() && stem.size() - last < 9
        && stem[last + 1] != '0') {
        number = std::stoul(stem.substr(last + 1)) + 1;
        stem.resize(last);
    }
    while (contains(made))
        made = key(stem + '_' + std::to_string(number++));
    return made;
}

std::vector<EntryKey> Container::allKeys() const
{
    std::vector<EntryKey> keys;
    visitChildren(value, [&](const ObjectChild& entry) {
        keys.push_back({copyKey(type(), entry.key.address()), entry.step()});
        return true;
    });
    return keys;
}

} // namespace inspeqt::detail
