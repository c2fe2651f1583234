#include "types/access.h"

#include "base/failure.h"
#include "types/copy.h"
#include "types/layout.h"
#include "types/ownthread.h"
#include "types/scalars.h"

namespace inspeqt::detail {
namespace {

bool usesGetter(const PropertyData& data, AccessMode mode)
{
    if (!data.hasGetter())
        return false;
    return mode == AccessMode::Shown || !data.hasField()
        || (mode == AccessMode::Stored && data.hooks.set);
}

bool usesSetter(const PropertyData& data, AccessMode mode)
{
    return data.hooks.set && (mode != AccessMode::Field || !data.hasField());
}

Value loadBits(const Property& property, const void* owner)
{
    Value bits(property.type());
    PropertyData::of(property).hooks.loadBits(owner, bits.ref().address());
    return bits;
}

/// A bit-field's width is not known here, so the value is tried and taken back.
void checkFitsBits(const Property& property, void* owner, const Value& value)
{
    const PropertyHooks& hooks = PropertyData::of(property).hooks;
    const Value old = loadBits(property, owner);
    hooks.storeBits(owner, value.ref().address());
    const bool fits = loadBits(property, owner) == value;
    hooks.storeBits(owner, old.ref().address());
    if (!fits)
        throw Failure(loadInteger(value.ref()).text() + " does not fit the bit-field");
}

ObjectRef contentAt(ObjectRef holder, const void* address, bool isConst)
{
    if (!address)
        return {};
    const Type& type = *holder.type();
    const std::size_t alternative = alternativeOf(holder);
    const auto contentType = shapeOf(type).holder->contentType;
    const Type& content = contentType      ? *contentType(holder.address())
        : type.kind() == TypeKind::Variant ? *type.alternatives()[alternative]
                                           : *type.elementType();
    const ObjectRef found =
        isConst ? ObjectRef(address, content) : ObjectRef(unconst(address), content);
    return type.kind() == TypeKind::Pointer ? found.mostDerived() : found;
}

/// A default value, as `new` makes it.
void* newObject(const Type& type)
{
    const Lifecycle& ops = lifecycle(type);
    if (!ops.usesGlobalNew)
        return ops.create();
    const auto release = [](void* storage) { ::operator delete(storage); };
    std::unique_ptr<void, decltype(release)> storage(::operator new(type.size()));
    ops.construct(storage.get());
    return storage.release();
}

/// Dynamic data decides for itself what a new child holds.
bool needsOwnDefault(const Type& parent, const Type& child)
{
    return TypeData::of(child).hasOwnDefault && !isDynamic(parent);
}

/// For a value that a container or a holder has just made as `T()`.
bool giveOwnDefault(ObjectRef fresh)
{
    assignValue(*fresh.type(), fresh.address(), Value(*fresh.type()).ref().address());
    return true;
}

/// For the value at a map's key, or for a holder's content if `key` is null.
bool changeChild(ObjectRef parent, const void* key, ObjectRef child,
                 FunctionRef<bool(ObjectRef)> change)
{
    if (!child || !givesCopies(*parent.type(), *child.type()))
        return change(child);
    Value copy = Value::copyOf(child);
    if (!change(copy.ref()))
        return false;
    TypeData::of(*parent.type()).adaptation->store(parent.address(), key, copy.ref());
    return true;
}

} // namespace

bool& isRestoringValues()
{
    thread_local constinit bool isRestoring = false;
    return isRestoring;
}

void* ownerAddress(const Property& property, ObjectRef object)
{
    // A QObject's plain field is used in place, while its thread is held.
    if (shapeOf(*object.type()).objectBase && PropertyData::of(property).hasField()
        && ThreadHold::isActive())
        onOwnThread(object, ThreadUse::Read, [] {});
    return upcast(object.address(), *object.type(), property.declaringType());
}

bool readsInPlace(const Property& property, AccessMode mode)
{
    const PropertyData& data = PropertyData::of(property);
    return data.hasAddress() && !usesGetter(data, mode);
}

bool writesInPlace(const Property& property, AccessMode mode)
{
    const PropertyData& data = PropertyData::of(property);
    return data.hasAddress() && !usesSetter(data, mode);
}

bool isRestorable(const Property& property, AccessMode mode)
{
    const PropertyData& data = PropertyData::of(property);
    return usesSetter(data, mode) || (data.hasField() && !data.isConst);
}

ObjectRef readProperty(const Property& property, void* owner, AccessMode mode, Value& temporary)
{
    const PropertyData& data = PropertyData::of(property);
    if (!usesGetter(data, mode)) {
        if (data.hasAddress())
            return {data.address(owner), property.type()};
        temporary = loadBits(property, owner);
        return temporary.ref();
    }
    // A property with both getters has no reference to give while its value is not in memory.
    if (const void* found = data.hooks.getReference ? data.hooks.getReference(owner) : nullptr;
        found || !data.hooks.getValue)
        return {unconst(found), property.type()};
    temporary = constructValue(property.type(),
                               [&](void* storage) { data.hooks.getValue(owner, storage); });
    return temporary.ref();
}

Value copyForSetter(const Property& property, ObjectRef value)
{
    if (const auto copy = PropertyData::of(property).hooks.copy)
        return constructValue(*value.type(), [&](void* to) { copy(to, value.address()); });
    Value copy = lifecycle(*value.type()).copyConstruct ? Value() : completeCopyOf(value);
    if (!copy.isValid())
        copy = Value::copyOf(value);
    if (!copy.isValid())
        throw Failure("a " + property.type().name() + " cannot be copied for its setter");
    return copy;
}

Value copyProperty(const Property& property, void* owner, AccessMode mode)
{
    Value temporary;
    const ObjectRef value = readProperty(property, owner, mode, temporary);
    if (temporary.isValid())
        return temporary;
    return copyForSetter(property, value);
}

void writeProperty(const Property& property, void* owner, AccessMode mode, Value& value)
{
    const PropertyData& data = PropertyData::of(property);
    if (data.hooks.storeBits)
        checkFitsBits(property, owner, value);
    if (usesSetter(data, mode)) {
        if (const Result answer = data.hooks.set(owner, value.ref().address()); !answer)
            throw Failure(answer.kind(), answer.message());
    } else if (data.hooks.storeBits) {
        data.hooks.storeBits(owner, value.ref().address());
    } else {
        throw Failure(ResultKind::ReadOnly, "it has no setter");
    }
}

bool changeProperty(const Property& property, void* owner, AccessMode mode,
                    FunctionRef<bool(ObjectRef)> change)
{
    if (writesInPlace(property, mode))
        return change({PropertyData::of(property).address(owner), property.type()});
    Value copy = copyProperty(property, owner, mode);
    if (!change(copy.ref()))
        return false;
    writeProperty(property, owner, mode, copy);
    return true;
}

std::size_t containerSize(ObjectRef container)
{
    const Shape& shape = shapeOf(*container.type());
    return shape.array ? shape.array->size(container.address())
                       : shape.map->size(container.address());
}

ObjectRef readElement(ObjectRef array, std::size_t index, Value& temporary, ArrayCursor* cursor)
{
    const Shape& shape = shapeOf(*array.type());
    if (shape.array->at)
        return {unconst(shape.array->at(array.address(), index, cursor)), *shape.element};
    temporary = Value(*shape.element);
    shape.array->load(array.address(), index, temporary.ref().address());
    return temporary.ref();
}

bool visitElements(ObjectRef array, FunctionRef<bool(std::size_t, ObjectRef)> visit,
                   std::size_t first)
{
    ArrayCursor cursor;
    for (std::size_t index = first; index < containerSize(array); ++index) {
        Value temporary;
        if (!visit(index, readElement(array, index, temporary, &cursor)))
            return false;
    }
    return true;
}

bool changeElement(ObjectRef array, std::size_t index, FunctionRef<bool(ObjectRef)> change,
                   ArrayCursor* cursor)
{
    const Shape& shape = shapeOf(*array.type());
    if (shape.array->mutableAt)
        return change({shape.array->mutableAt(array.address(), index, cursor), *shape.element});
    Value copy;
    if (!change(readElement(array, index, copy)))
        return false;
    shape.array->store(array.address(), index, copy.ref().address());
    return true;
}

bool changeEntry(ObjectRef map, const void* key, FunctionRef<bool(ObjectRef)> change)
{
    const Type& type = *map.type();
    return changeChild(
        map, key, {shapeOf(type).map->mutableFind(map.address(), key), entryType(type)}, change);
}

const Type& entryType(const Type& container)
{
    return container.kind() == TypeKind::Map ? *container.valueType() : *container.keyType();
}

Value copyKey(const Type& container, const void* key)
{
    const auto copy = shapeOf(container).map->copyKey;
    if (!copy || !lifecycle(*container.keyType()).destroy)
        return {};
    return constructValue(*container.keyType(), [&](void* storage) { copy(storage, key); });
}

void insertElement(ObjectRef array, std::size_t index)
{
    const Shape& shape = shapeOf(*array.type());
    shape.array->insert(array.address(), index);
    if (needsOwnDefault(*array.type(), *shape.element))
        changeElement(array, index, [](ObjectRef element) { return giveOwnDefault(element); });
}

void insertEntry(ObjectRef container, Value key)
{
    const Shape& shape = shapeOf(*container.type());
    const Type* mapped = container.type()->valueType();
    const Value kept = mapped && needsOwnDefault(*container.type(), *mapped)
        ? copyKey(*container.type(), key.ref().address())
        : Value();
    shape.map->insert(container.address(), key.ref().address());
    if (kept.isValid())
        changeEntry(container, kept.ref().address(),
                    [](ObjectRef value) { return giveOwnDefault(value); });
}

ObjectRef contentOf(ObjectRef holder)
{
    const HolderOps& ops = *shapeOf(*holder.type()).holder;
    return contentAt(holder, ops.get(holder.address()), ops.holdsConst);
}

bool changeContent(ObjectRef holder, FunctionRef<bool(ObjectRef)> change)
{
    const HolderOps& ops = *shapeOf(*holder.type()).holder;
    const ObjectRef content = ops.mutableGet
        ? contentAt(holder, ops.mutableGet(holder.address()), ops.holdsConst)
        : contentOf(holder);
    return changeChild(holder, nullptr, content, change);
}

ObjectRef innermost(ObjectRef value)
{
    while (value && isHolder(*value.type()))
        value = contentOf(value);
    return identified(value);
}

std::size_t alternativeOf(ObjectRef holder)
{
    const HolderOps& ops = *shapeOf(*holder.type()).holder;
    return ops.index ? ops.index(holder.address()) : 0;
}

bool canEmplace(const Type& holder, const Type& given)
{
    const Type& content = declaredTypeOf(given);
    const HolderOps& ops = *shapeOf(holder).holder;
    if (holder.kind() == TypeKind::Variant)
        return content.kind() == TypeKind::Opaque || lifecycle(content).construct;
    if (holder.kind() == TypeKind::Optional)
        return ops.emplace && &content == holder.elementType();
    const Type& base = *holder.elementType();
    if (ops.emplaceType)
        return content.inherits(base) && lifecycle(content).construct && !isQObject(content);
    const DynamicOps* dynamic = shapeOf(base).dynamic;
    const bool owns = ops.ownership == Ownership::Unique || ops.ownership == Ownership::Shared;
    return owns && ops.point && (lifecycle(content).usesGlobalNew || lifecycle(content).create)
        && (content == base
            || (dynamic && dynamic->hasVirtualDestructor && content.inherits(base)));
}

void emplaceContent(ObjectRef holder, const Type& given, std::size_t alternative)
{
    const Type& content = declaredTypeOf(given);
    const Type& type = *holder.type();
    const HolderOps& ops = *shapeOf(type).holder;
    bool made = canEmplace(type, content);
    if (made && ops.emplaceType)
        ops.emplaceType(holder.address(), content);
    else if (made && type.kind() == TypeKind::Pointer)
        ops.point(holder.address(), upcast(newObject(content), content, *type.elementType()));
    else if (made)
        made = ops.emplace(holder.address(), alternative);
    if (!made)
        throw Failure("a " + content.name() + " cannot be made for a " + type.name());
    if (needsOwnDefault(type, content))
        changeContent(holder, [](ObjectRef fresh) { return giveOwnDefault(fresh); });
}

} // namespace inspeqt::detail
