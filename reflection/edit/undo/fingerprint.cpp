#include "edit/undo/fingerprint.h"

#include "base/failure.h"
#include "types/access.h"
#include "types/reach.h"
#include "types/scalars.h"
#include "values/children.h"
#include "values/objectgraph.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// Hashes the start of a value. Where it stops short the fingerprint says so, and then decides
/// nothing alone.
struct BriefReader
{
    std::uint64_t hash(ObjectRef value)
    {
        constexpr std::size_t valuesInAChild = 64;
        hasher = {};
        left = valuesInAChild;
        read(value);
        return hasher.result();
    }

    /// Stops after `most` of a container's elements.
    void forEachChild(ObjectRef value, const std::size_t& most, FunctionRef<void(ObjectRef)> visit)
    {
        const Type& type = *value.type();
        hasMetDynamic = hasMetDynamic || isDynamic(type);
        if (type.kind() == TypeKind::Struct)
            return forEachMember(identified(value),
                                 [&](const Property&, ObjectRef member) { visit(member); });
        const std::size_t size = containerSize(value);
        std::size_t index = 0;
        const void* first = nullptr;
        if (isKeyed(type)) {
            const auto visitEntry = [&](const void* key, const void* entry) {
                first = first ? first : entry;
                if (most == 0)
                    return false;
                visit({key, *type.keyType()});
                if (type.valueType())
                    visit({entry, *type.valueType()});
                return ++index < size;
            };
            shapeOf(type).map->forEach(value.address(), nullptr, visitEntry);
        }
        ArrayCursor cursor;
        for (; !isKeyed(type) && index < size && most > 0; ++index) {
            Value temporary;
            const ObjectRef element = readElement(value, index, temporary, &cursor);
            first = first || temporary.isValid() ? first : element.address();
            visit(element);
        }
        if (index < size)
            stopShort(first);
    }

    /// A getter with no setter may give the time of day.
    static void forEachMember(ObjectRef object, FunctionRef<void(const Property&, ObjectRef)> visit)
    {
        for (const Property& property : object.type()->properties()) {
            if (!PropertyData::of(property).hasField() && !property.hasSetter())
                continue;
            Value temporary;
            ObjectRef value;
            const auto read = [&] {
                value = memberValue(object, property, AccessMode::Field, temporary);
            };
            visit(property, tryRun(read) ? value : ObjectRef());
        }
    }

    void stopShort(const void* storage)
    {
        const std::size_t offset = reinterpret_cast<std::uintptr_t>(storage)
            - reinterpret_cast<std::uintptr_t>(outermost.address());
        fingerprint.isPartial = true;
        if (!fingerprint.storage && !hasMetDynamic && offset >= outermost.type()->size())
            fingerprint.storage = storage;
    }

    void readString(ObjectRef value)
    {
        constexpr std::size_t mostBytes = 1024;
        std::string buffer;
        const std::string_view text = shapeOf(*value.type()).string->load(value.address(), buffer);
        hasher.addNumber(text.size());
        hasher.addBytes(text.data(), std::min(text.size(), mostBytes));
        if (text.size() > mostBytes)
            stopShort(buffer.empty() ? text.data() : nullptr);
    }

    void read(ObjectRef value)
    {
        left -= left > 0 ? 1 : 0;
        if (!value)
            return;
        const Type& type = *value.type();
        hasMetDynamic = hasMetDynamic || isDynamic(type);
        if (type.kind() == TypeKind::String) {
            readString(value);
        } else if (isScalar(type)) {
            hasher.addScalar(value);
        } else if (isReference(type)) {
            const auto address = reinterpret_cast<std::uintptr_t>(pointerAddress(value));
            const bool isRaw = hasOwnership(type, Ownership::Borrowed);
            hasher.addNumber(isRaw && address != 0 ? 1 : address);
            fingerprint.addresses = fingerprint.addresses * 31 + (isRaw ? address : 0);
        } else if (isHolder(type)) {
            const ObjectRef content = contentOf(value);
            hasher.addNumber(reinterpret_cast<std::uintptr_t>(classOf(content.type())));
            if (content && (isQObject(*content.type()) || left == 0))
                stopShort(content.address());
            else
                read(content);
        } else if (type.kind() != TypeKind::Opaque) {
            if (isContainer(type))
                hasher.addNumber(containerSize(value));
            forEachChild(value, left, [this](ObjectRef child) { read(child); });
        }
    }

    Fingerprint& fingerprint;
    ObjectRef outermost;
    Hasher hasher = {};
    std::size_t left = 0;
    /// From then on an address may be a proxy's, which says nothing.
    bool hasMetDynamic = false;
};

/// Stands in the places that none of a dynamic struct's members has.
constexpr std::uint64_t noChild = 0x9E3779B97F4A7C15;

/// A dynamic struct's members come, go and move, so each has its place by its name.
void addDynamicMembers(BriefReader& reader, ObjectRef object)
{
    Fingerprint& fingerprint = reader.fingerprint;
    fingerprint.childHashes.assign(Fingerprint::mostChildren, noChild);
    BriefReader::forEachMember(object, [&](const Property& member, ObjectRef value) {
        const std::size_t name = std::hash<std::string>()(member.name());
        const std::uint64_t hash = name * 31 + reader.hash(value);
        fingerprint.childHashes[name % Fingerprint::mostChildren] += hash;
        fingerprint.text += member.type().kind() == TypeKind::String ? hash : 0;
    });
}

bool sharesChild(const Fingerprint& a, const Fingerprint& b, std::size_t child)
{
    return child < b.childHashes.size() && a.childHashes[child] == b.childHashes[child];
}

bool isSame(const Fingerprint& a, const Fingerprint& b)
{
    return a.childHashes == b.childHashes && a.edited == b.edited;
}

bool isPlausible(const Fingerprint& known, const Fingerprint* other, const Fingerprint& seen)
{
    if (!other || other->childHashes == known.childHashes)
        return 2 * sharedChildren(known, seen) >= sharedChildren(known, known);
    bool hasEdited = true;
    bool hasRest = true;
    for (std::size_t i = 0; i < known.childHashes.size(); ++i) {
        bool& has = sharesChild(known, *other, i) ? hasRest : hasEdited;
        has = has && sharesChild(known, seen, i);
    }
    return hasEdited || hasRest;
}

} // namespace

void Hasher::addBytes(const void* bytes, std::size_t size)
{
    for (std::size_t i = 0; i < size; ++i)
        m_state = (m_state ^ static_cast<const unsigned char*>(bytes)[i]) * 0x100000001B3;
}

void Hasher::addScalar(ObjectRef scalar)
{
    const Type& type = *scalar.type();
    const StringOps* text =
        type.kind() == TypeKind::String ? shapeOf(type).string : TypeData::of(type).spelling;
    if (text) {
        std::string buffer;
        const std::string_view loaded = text->load(scalar.address(), buffer);
        addNumber(loaded.size());
        addBytes(loaded.data(), loaded.size());
    } else if (lifecycle(type).isTrivial && type.size() <= sizeof(std::uint64_t)) {
        addBytes(scalar.address(), type.size());
    } else if (type.kind() == TypeKind::Real) {
        const auto real = static_cast<double>(loadReal(scalar));
        addBytes(&real, sizeof(real));
    } else {
        addNumber(loadInteger(scalar).bits());
    }
}

void Fingerprint::addChild(std::size_t index, std::uint64_t hash, const Type* type)
{
    if (type && type->kind() == TypeKind::String)
        text = text * 31 + hash;
    if (index < mostChildren)
        childHashes.push_back(hash);
    else
        childHashes[index % mostChildren] = childHashes[index % mostChildren] * 31 + hash;
}

Fingerprint fingerprintOf(ObjectRef element)
{
    Fingerprint fingerprint;
    const auto take = [&] {
        const ObjectRef value = innermost(element);
        if (element.type()->kind() == TypeKind::Pointer)
            fingerprint.pointee = value.address();
        BriefReader reader{fingerprint, element};
        reader.hasMetDynamic = isDynamic(*element.type());
        // A QObject is its address, and may belong to another thread.
        if (!value || isQObject(*value.type()))
            return fingerprint.addChild(0, reinterpret_cast<std::uintptr_t>(value.address()));
        if (value.type()->kind() != TypeKind::Struct && !isContainer(*value.type()))
            return fingerprint.addChild(0, reader.hash(value));
        if (isDynamicStruct(*value.type())) {
            reader.hasMetDynamic = true;
            return addDynamicMembers(reader, value);
        }
        std::size_t count = 0;
        std::size_t left = Fingerprint::mostChildren;
        const bool isMap = value.type()->kind() == TypeKind::Map;
        std::uint64_t key = 0;
        reader.forEachChild(value, left, [&](ObjectRef child) {
            if (isMap && ++count % 2 == 1) {
                key = reader.hash(child);
                return;
            }
            fingerprint.addChild(isMap ? count / 2 - 1 : count++, key * 31 + reader.hash(child),
                                 child.type());
            left -= left > 0 ? 1 : 0;
        });
    };
    if (!tryRun(take))
        fingerprint.isPartial = true;
    return fingerprint;
}

std::uint64_t briefHashOf(ObjectRef value)
{
    Fingerprint unused;
    std::uint64_t hash = 0;
    return tryRun([&] { hash = BriefReader{unused, value}.hash(value); }) ? hash : 0;
}

std::size_t sharedChildren(const Fingerprint& a, const Fingerprint& b)
{
    std::size_t count = 0;
    for (std::size_t i = 0; i < a.childHashes.size(); ++i)
        count += a.childHashes[i] != noChild && sharesChild(a, b, i) ? 1 : 0;
    return count;
}

bool isRecognised(const Fingerprint& known, const Fingerprint* other, std::size_t index,
                  const Candidates& candidates)
{
    if (index >= candidates.size)
        return false;
    const Fingerprint seen = candidates.fingerprintAt(index);
    const bool isPerfect = isSame(known, seen);
    const std::size_t score = sharedChildren(known, seen);
    const bool hasAddress =
        known.pointee && seen.pointee == known.pointee && (isPerfect || score > 0);
    if (hasAddress && (known.text == seen.text || known.isPointeeWatched))
        return true;
    if (isPerfect && !known.pointee && seen.addresses == known.addresses
        && (!known.isPartial || (known.storage && seen.storage == known.storage)))
        return true;
    // A new object may have got the address of one that was freed, so that is only evidence: it
    // makes up for a poor likeness, or it breaks a tie, but not both.
    const bool isLikely = isPerfect || candidates.isPositional || isPlausible(known, other, seen);
    if (!isLikely && !hasAddress)
        return false;
    const bool winsTies = candidates.isPositional || (hasAddress && isLikely);
    for (std::size_t i = 0; i < candidates.size; ++i) {
        if (i == index)
            continue;
        const Fingerprint rival = candidates.fingerprintAt(i);
        if (known.pointee && rival.pointee == known.pointee
            && sharedChildren(known, rival) >= score)
            return false;
        if (isSame(known, rival) && rival.addresses == known.addresses
            && seen.addresses != known.addresses)
            return false;
        if (isPerfect ? known.isPartial && isSame(known, rival) && !candidates.areEqual(i, index)
                      : sharedChildren(known, rival) >= score + (winsTies ? 1 : 0))
            return false;
    }
    return true;
}

std::string changedSizeCause(std::size_t from, std::size_t to)
{
    return "its size has changed from " + std::to_string(from) + " to " + std::to_string(to)
        + " since the edit";
}

bool isPositional(const Type& array)
{
    return !shapeOf(array).array->transfer && isScalar(*array.elementType());
}

} // namespace inspeqt::detail
