#include "types/copy.h"

#include "base/failure.h"
#include "types/access.h"
#include "types/layout.h"
#include "types/rtti.h"
#include "types/scalars.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

struct Copying
{
    std::size_t depth = 0;
    /// Set where members that are not reflected must be copied too, or else the copy must fail.
    bool isComplete = false;
};

void assign(ObjectRef to, ObjectRef from, Copying copying);
bool equal(ObjectRef a, ObjectRef b, std::size_t depth);

void checkDepth(std::size_t depth)
{
    // A pointer, an optional or a variant counts here too, and one may stand at every level.
    if (depth > 2 * maxDepth + 2)
        throw Failure(ResultKind::TooLarge,
                      "the value nests more than " + std::to_string(maxDepth) + " levels deep");
}

void assignMembers(ObjectRef to, ObjectRef from, Copying copying)
{
    for (const Property& property : to.type()->properties()) {
        if (!isRestorable(property, AccessMode::Field))
            continue;
        Value temporary;
        const ObjectRef source =
            readProperty(property, ownerAddress(property, from), AccessMode::Field, temporary);
        changeProperty(property, ownerAddress(property, to), AccessMode::Field,
                       [&](ObjectRef member) {
                           assign(member, source, copying);
                           return true;
                       });
    }
}

void assignElements(ObjectRef to, ObjectRef from, Copying copying)
{
    const ArrayOps& ops = *shapeOf(*to.type()).array;
    const std::size_t size = containerSize(from);
    const std::size_t oldSize = containerSize(to);
    if ((size < oldSize && !ops.erase) || (size > oldSize && !ops.insert))
        throw Failure("elements of " + to.type()->name() + " cannot be made");
    if (size < oldSize)
        ops.erase(to.address(), size, oldSize - size);
    for (std::size_t i = oldSize; i < size; ++i)
        ops.insert(to.address(), i);

    ArrayCursor reading;
    ArrayCursor writing;
    for (std::size_t i = 0; i < size; ++i) {
        Value temporary;
        const ObjectRef source = readElement(from, i, temporary, &reading);
        const auto copy = [&](ObjectRef element) {
            assign(element, source, copying);
            return true;
        };
        changeElement(to, i, copy, &writing);
    }
}

void assignEntries(ObjectRef to, ObjectRef from, Copying copying)
{
    const Type& type = *to.type();
    const MapOps& ops = *shapeOf(type).map;
    if (!ops.insert)
        throw Failure("entries of " + type.name() + " cannot be made");
    std::vector<Value> surplus;
    ops.forEach(to.address(), nullptr, [&](const void* key, const void*) {
        if (!ops.find(from.address(), key))
            surplus.push_back(copyKey(type, key));
        return true;
    });
    for (const Value& key : surplus)
        ops.erase(to.address(), key.ref().address());
    std::size_t position = 0;
    ops.forEach(from.address(), nullptr, [&](const void* key, const void* value) {
        if (!ops.find(to.address(), key))
            ops.insert(to.address(), copyKey(type, key).ref().address());
        if (const std::size_t at = ops.move ? ops.positionOf(to.address(), key) : position;
            at != position)
            ops.move(to.address(), at, position);
        ++position;
        if (const Type* mapped = type.valueType()) {
            changeEntry(to, key, [&](ObjectRef entry) {
                assign(entry, {value, *mapped}, copying);
                return true;
            });
        }
        return true;
    });
}

void assignContent(ObjectRef to, ObjectRef from, Copying copying)
{
    const ObjectRef source = contentOf(from);
    if (!source) {
        if (const auto reset = shapeOf(*to.type()).holder->reset)
            reset(to.address());
        return;
    }
    if (contentOf(to).type() != source.type() || alternativeOf(to) != alternativeOf(from))
        emplaceContent(to, *source.type(), alternativeOf(from));
    changeContent(to, [&](ObjectRef content) {
        assign(content, source, copying);
        return true;
    });
}

void assign(ObjectRef to, ObjectRef from, Copying copying)
{
    checkDepth(++copying.depth);
    const Type& type = *to.type();
    if (to.address() == from.address())
        return;
    if (copying.isComplete && !lifecycle(type).copyAssign) {
        const bool isSliced = isOfUnknownSubclass(from);
        if (!isSliced && assignOwnCopy(to, from))
            return;
        if (isSliced || type.kind() == TypeKind::Opaque || hasBytesOutsideFields(type))
            throw Failure("a " + type.name() + " cannot be copied whole");
    }
    if (const auto copy = lifecycle(type).copyAssign)
        copy(to.address(), from.address());
    else if (type.kind() == TypeKind::Struct)
        assignMembers(to, from, copying);
    else if (type.kind() == TypeKind::Array)
        assignElements(to, from, copying);
    else if (isKeyed(type))
        assignEntries(to, from, copying);
    else if (isHolder(type))
        assignContent(to, from, copying);
}

bool membersEqual(ObjectRef a, ObjectRef b, std::size_t depth)
{
    const PropertyList properties = identified(a).type()->properties();
    if (isDynamicStruct(*a.type())
        && !std::ranges::equal(
            properties, identified(b).type()->properties(),
            [](const Property& one, const Property& other) { return isSameMember(&one, &other); }))
        return false;
    for (const Property& property : properties) {
        Value first;
        Value second;
        if (!equal(readProperty(property, ownerAddress(property, a), AccessMode::Field, first),
                   readProperty(property, ownerAddress(property, b), AccessMode::Field, second),
                   depth))
            return false;
    }
    return true;
}

bool elementsEqual(ObjectRef a, ObjectRef b, std::size_t depth)
{
    ArrayCursor inFirst;
    ArrayCursor inSecond;
    for (std::size_t i = 0; i < containerSize(a); ++i) {
        Value first;
        Value second;
        if (!equal(readElement(a, i, first, &inFirst), readElement(b, i, second, &inSecond), depth))
            return false;
    }
    return true;
}

bool entriesEqual(ObjectRef a, ObjectRef b, std::size_t depth)
{
    const MapOps& ops = *shapeOf(*a.type()).map;
    const Type& entry = entryType(*a.type());
    bool same = true;
    std::size_t position = 0;
    ops.forEach(a.address(), nullptr, [&](const void* key, const void* value) {
        const void* other = ops.find(b.address(), key);
        same = other && (!ops.move || ops.positionOf(b.address(), key) == position++)
            && equal({value, entry}, {other, entry}, depth);
        return same;
    });
    return same;
}

bool equal(ObjectRef a, ObjectRef b, std::size_t depth)
{
    checkDepth(++depth);
    if (!isSameType(a.type(), b.type()))
        return false;
    if (a.address() == b.address())
        return true;
    const Type& type = *a.type();
    if (isScalar(type) || TypeData::of(type).identical)
        return scalarsEqual(type, a.address(), b.address());
    const CallScope scope;
    if (type.kind() == TypeKind::Struct)
        return membersEqual(a, b, depth);
    // The pointee is not asked what it is: it may be gone.
    if (isReference(type))
        return shapeOf(type).holder->get(a.address()) == shapeOf(type).holder->get(b.address());
    if (isHolder(type))
        return alternativeOf(a) == alternativeOf(b) && equal(contentOf(a), contentOf(b), depth);
    if (type.kind() == TypeKind::Opaque)
        return true;
    return containerSize(a) == containerSize(b)
        && (isKeyed(type) ? entriesEqual(a, b, depth) : elementsEqual(a, b, depth));
}

} // namespace

void assignValue(const Type& type, void* to, const void* from)
{
    assign({to, type}, {from, type}, {});
}

Value ownCopyOf(ObjectRef value)
{
    if (isCloned(*value.type()))
        return Value::copyOf(value);
    const Lifecycle& ops = lifecycle(*value.type());
    const auto copy = ops.copyConstruct ? ops.copyConstruct : ops.copyWhole;
    return copy ? constructValue(*value.type(), [&](void* to) { copy(to, value.address()); })
                : Value();
}

bool assignOwnCopy(ObjectRef to, ObjectRef from)
{
    const Lifecycle& ops = lifecycle(*to.type());
    if (ops.copyAssign) {
        ops.copyAssign(to.address(), from.address());
        return true;
    }
    if (!ops.copyWhole || !ops.construct || isOfUnknownSubclass(to))
        return false;
    ops.destroy(to.address());
    try {
        ops.copyWhole(to.address(), from.address());
    } catch (...) {
        ops.construct(to.address());
        throw;
    }
    return true;
}

Value completeCopyOf(ObjectRef value)
{
    Value copy(*value.type());
    try {
        if (copy.isValid())
            assign(copy.ref(), value, {0, true});
    } catch (const Failure&) {
        return {};
    }
    return copy;
}

bool isOfUnknownSubclass(ObjectRef object)
{
    const DynamicOps* dynamic = shapeOf(*object.type()).dynamic;
    const void* address = object.address();
    return dynamic && !isQObject(*object.type()) && !isDynamic(*object.type())
        && !SameType()(&dynamic->identify(address), dynamic->staticType);
}

bool hasBytesOutsideFields(const Type& type)
{
    if (type.kind() != TypeKind::Struct || isDynamicStruct(type))
        return type.kind() == TypeKind::Struct;
    std::size_t taken = 0;
    for (const Property& property : type.properties()) {
        // A copy by properties carries over only these fields.
        const PropertyData& data = PropertyData::of(property);
        if (data.hasAddress() && !data.isConst && property.type().kind() != TypeKind::Opaque)
            taken += property.type().size();
    }
    return taken != type.size();
}

bool hasUnreflectedMembers(const Type& type)
{
    if (type.kind() != TypeKind::Struct || isDynamicStruct(type))
        return false;
    std::size_t end = shapeOf(type).dynamic ? sizeof(void*) : 0;
    const auto padTo = [&](std::size_t alignment) {
        end += alignment > 1 ? (alignment - end % alignment) % alignment : 0;
    };
    for (const Property& property : type.properties()) {
        if (PropertyData::of(property).hasAddress()) {
            padTo(property.type().alignment());
            end += property.type().size();
        } else if (property.isWritable()) {
            return false;
        }
    }
    padTo(type.alignment());
    return std::max<std::size_t>(end, 1) < type.size();
}

void constructCopy(const Type& type, void* storage, const void* from)
{
    const Lifecycle& ops = lifecycle(type);
    if (ops.copyConstruct)
        return ops.copyConstruct(storage, from);
    if (!ops.construct)
        throw Failure("a " + type.name() + " cannot be copied");
    ops.construct(storage);
    try {
        assignValue(type, storage, from);
    } catch (...) {
        ops.destroy(storage);
        throw;
    }
}

bool valuesEqual(const Type& type, const void* a, const void* b)
{
    return equal({a, type}, {b, type}, 0);
}

} // namespace inspeqt::detail
