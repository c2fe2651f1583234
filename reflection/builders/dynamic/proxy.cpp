#include "builders/dynamic/proxy.h"

#include "base/failure.h"
#include "types/access.h"
#include "types/copy.h"
#include "values/text/scalartext.h"

namespace inspeqt::detail {
namespace {

[[noreturn]] void refuseChild(const std::string& given, const Type& wanted)
{
    throw Failure("its data gave " + given + " in place of a " + wanted.name());
}

[[noreturn]] void refuseMissing()
{
    throw Failure(ResultKind::NotFound, "it is no longer there");
}

/// Runs `put`, and if that fails `putBack`, so that what was taken is not lost.
void putOrPutBack(std::any& taken, FunctionRef<void(std::any)> put,
                  FunctionRef<void(std::any)> putBack)
{
    try {
        put(taken);
    } catch (...) {
        putBack(std::move(taken));
        throw;
    }
}

} // namespace

void checkAccepted(const Result& answer)
{
    if (!answer)
        throw Failure(answer.kind(), answer.message());
}

ObjectRef plainChild(DynamicChild& given, const Type& type)
{
    if (std::holds_alternative<std::shared_ptr<DynamicValue>>(given))
        refuseChild("a dynamic value", type);
    Value* copy = std::get_if<Value>(&given);
    const ObjectRef value = copy ? copy->ref() : std::get<ObjectRef>(given);
    if (value && value.type() != &type)
        refuseChild("a " + value.type()->name(), type);
    return value;
}

Proxy& Proxy::child(const std::string& name)
{
    std::unique_ptr<Proxy>& found = children[name];
    if (!found)
        found = std::make_unique<Proxy>();
    return *found;
}

void* Proxy::fill(DynamicChild given, const Type& type)
{
    if (isProxy(type)) {
        auto* dynamic = std::get_if<std::shared_ptr<DynamicValue>>(&given);
        if (!dynamic && plainChild(given, type))
            refuseChild("a plain value", type);
        if (!dynamic || !*dynamic)
            return nullptr;
        value = std::move(*dynamic);
        return this;
    }
    const ObjectRef found = plainChild(given, type);
    Value* copy = std::get_if<Value>(&given);
    if (!found || !copy)
        return found.address();
    // A caller may still be using the address of the last copy.
    if (plain.type() != &type)
        plain = std::move(*copy);
    else if (plain != *copy)
        assignValue(type, plain.ref().address(), found.address());
    return plain.ref().address();
}

std::shared_ptr<DynamicValue> DynamicType::valueAt(const void* object) const
{
    std::shared_ptr<DynamicValue> value = open ? open(unconst(object)) : as<Proxy>(object).value;
    if (!value)
        refuseMissing();
    return value;
}

Proxy& DynamicType::proxyAt(const void* object) const
{
    if (!open)
        return as<Proxy>(unconst(object));
    std::shared_ptr<void>& kept = CallScope::kept(object, this);
    if (!kept)
        kept = std::make_shared<Proxy>();
    return as<Proxy>(kept.get());
}

Value DynamicType::defaultOf(void* object, const std::string& member) const
{
    return valueAt(object)->defaultOf(member);
}

void DynamicType::store(void* object, const void* key, ObjectRef value) const
{
    checkAccepted(key ? valueAt(object)->setChild(keyText(key), value)
                      : valueAt(object)->setContent(value));
}

const void* DynamicType::identityOf(void* object) const
{
    // One that was made for this call alone says nothing.
    const std::shared_ptr<DynamicValue> value = valueAt(object);
    return value.use_count() > 1 ? value.get() : object;
}

const void* DynamicType::dataIdentityOf(void* object) const
{
    return valueAt(object)->identity();
}

Value DynamicType::detachedCopyOf(void* object) const
{
    Value copy(like ? *like : *self);
    of(*copy.type()).valueAt(copy.ref().address())->assign(*valueAt(object));
    return copy;
}

void DynamicType::fillShape(Shape& shape)
{
    if (shape.kind == TypeKind::Array) {
        bindArray();
        shape.array = &m_array;
    } else if (shape.kind == TypeKind::Map) {
        bindMapReading();
        bindMapChanges();
        shape.map = &m_map;
    } else if (shape.kind != TypeKind::Struct) {
        bindHolder();
        shape.holder = &m_holder;
    }
}

void DynamicType::bindArray()
{
    m_array.size.bind([this](const void* array) { return valueAt(array)->size(); });
    const auto at = [this](const void* array, std::size_t index, ArrayCursor* = nullptr) {
        DynamicChild given = valueAt(array)->element(index);
        void* element = proxyAt(array)
                            .child(std::to_string(index))
                            .fill(std::move(given), *self->elementType());
        return element ? element : (refuseMissing(), nullptr);
    };
    if (detail::isProxy(*self->elementType())) {
        m_array.at.bind(at);
        m_array.mutableAt.bind(at);
    } else {
        m_array.load.bind([this](const void* array, std::size_t index, void* element) {
            DynamicChild given = valueAt(array)->element(index);
            const ObjectRef value = plainChild(given, *self->elementType());
            if (!value)
                refuseMissing();
            assignValue(*value.type(), element, value.address());
        });
        m_array.store.bind([this](void* array, std::size_t index, const void* element) {
            Value copy = Value::copyOf({element, *self->elementType()});
            checkAccepted(valueAt(array)->setElement(index, copy.ref()));
        });
    }
    m_array.insert.bind(
        [this](void* array, std::size_t index) { valueAt(array)->putElements(index, {}); });
    m_array.erase.bind([this](void* array, std::size_t index, std::size_t count) {
        if (count > 0)
            valueAt(array)->takeElements(index, count);
    });
    m_array.transfer.bind(
        [this](void* from, std::size_t index, std::size_t count, void* to, std::size_t position) {
            if (count == 0)
                return;
            std::any taken = valueAt(from)->takeElements(index, count);
            putOrPutBack(
                taken, [&](std::any each) { valueAt(to)->putElements(position, std::move(each)); },
                [&](std::any each) { valueAt(from)->putElements(index, std::move(each)); });
        });
    m_array.move.bind([this](void* array, std::size_t from, std::size_t to) {
        m_array.transfer(array, from, 1, array, to);
    });
}

std::string DynamicType::keyText(const void* key) const
{
    return scalarText({key, *self->keyType()});
}

const void* DynamicType::keyOf(Proxy& entry, const std::string& key) const
{
    if (!entry.key)
        entry.key = std::make_unique<Value>(parseScalar(key, *self->keyType()));
    return entry.key->ref().address();
}

void* DynamicType::entry(const void* map, const std::string& key) const
{
    DynamicChild given = valueAt(map)->child(key);
    return proxyAt(map).child(key).fill(std::move(given), *self->valueType());
}

void DynamicType::bindMapReading()
{
    const auto find = [this](const void* map, const void* key) { return entry(map, keyText(key)); };
    m_map.size.bind([this](const void* map) { return valueAt(map)->size(); });
    m_map.find.bind(find);
    m_map.mutableFind.bind(find);
    m_map.forEach.bind([this](const void* map, const void* first, MapOps::Visitor visit) {
        const std::string start = first ? keyText(first) : std::string();
        const std::shared_ptr<DynamicValue> entries = valueAt(map);
        entries->visitKeys(first ? &start : nullptr, [&](const std::string& key) {
            Proxy& proxy = proxyAt(map).child(key);
            const void* value = proxy.fill(entries->child(key), *self->valueType());
            if (!value)
                refuseMissing();
            return visit(keyOf(proxy, key), value);
        });
    });
    m_map.entryAt.bind([this](const void* map, std::size_t position) {
        std::string found;
        valueAt(map)->visitKeys(nullptr, [&](const std::string& key) {
            if (position == 0)
                found = key;
            return position-- > 0;
        });
        return std::pair<const void*, const void*>(keyOf(proxyAt(map).child(found), found),
                                                   entry(map, found));
    });
    m_map.copyKey.bind(
        [this](void* storage, const void* key) { constructCopy(*self->keyType(), storage, key); });
}

void DynamicType::bindMapChanges()
{
    m_map.insert.bind([this](void* map, void* key) {
        valueAt(map)->putEntry(keyText(key), m_map.size(map), {});
    });
    m_map.erase.bind([this](void* map, const void* key) { valueAt(map)->takeEntry(keyText(key)); });
    const auto transfer = [this](void* from, const std::string& key, void* to,
                                 const std::string& newKey, std::optional<std::size_t> position) {
        const std::size_t old = order == KeyOrder::Given ? valueAt(from)->positionOf(key) : 0;
        std::any taken = valueAt(from)->takeEntry(key);
        const std::size_t place = position.value_or(from == to ? old : m_map.size(to));
        putOrPutBack(
            taken, [&](std::any value) { valueAt(to)->putEntry(newKey, place, std::move(value)); },
            [&](std::any value) { valueAt(from)->putEntry(key, old, std::move(value)); });
    };
    m_map.transfer.bind([this, transfer](void* from, const void* key, void* to, void* newKey) {
        const std::string old = keyText(key ? key : m_map.entryAt(from, 0).first);
        transfer(from, old, to, newKey ? keyText(newKey) : old, std::nullopt);
    });
    if (order != KeyOrder::Given)
        return;
    m_map.positionOf.bind([this](const void* map, const void* key) {
        return valueAt(map)->positionOf(keyText(key));
    });
    m_map.move.bind([this, transfer](void* map, std::size_t from, std::size_t to) {
        const std::string key = keyText(m_map.entryAt(map, from).first);
        transfer(map, key, map, key, to);
    });
}

void DynamicType::bindHolder()
{
    const bool isVariant = self->kind() == TypeKind::Variant;
    m_holder.get.bind([this, isVariant](const void* holder) -> const void* {
        const std::shared_ptr<DynamicValue> value = valueAt(holder);
        const std::optional<std::size_t> index = value->alternative();
        if (!index)
            return nullptr;
        if (isVariant && *index >= self->alternatives().size())
            throw Failure("its data gave an alternative that " + self->name() + " does not have");
        const Type& type = isVariant ? *self->alternatives()[*index] : *self->elementType();
        Proxy& proxy = proxyAt(holder);
        if (isUntyped(type) && type.kind() == TypeKind::Struct)
            return proxy.fill(Value(type), type);
        const void* content =
            (detail::isProxy(type) ? proxy.child({}) : proxy).fill(value->content(), type);
        return content ? content : (refuseMissing(), nullptr);
    });
    m_holder.emplace.bind([this](void* holder, std::size_t alternative) {
        valueAt(holder)->emplace(alternative);
        return true;
    });
    if (isVariant)
        m_holder.index.bind(
            [this](const void* holder) { return valueAt(holder)->alternative().value_or(0); });
    else
        m_holder.reset.bind([this](void* holder) { valueAt(holder)->emplace(std::nullopt); });
}

} // namespace inspeqt::detail
