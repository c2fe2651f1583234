// The helpers that read and change any array, map or set.

#include "base/failure.h"
#include "types/access.h"
#include "types/copy.h"
#include "types/editbudget.h"

#include <inspeqt/scripthelpers.h>

namespace inspeqt {

using detail::ContainerAccess;

namespace {

ObjectRef fieldOf(const Property& property, ObjectRef owner)
{
    const detail::PropertyData& data = detail::PropertyData::of(property);
    const ObjectRef field(data.address(owner.address()), property.type());
    return owner.isConst() || data.isConst ? detail::constRef(field) : field;
}

} // namespace

ContainerAccess::ContainerAccess(TypeKind kind, const Property* property, ObjectRef object)
    : m_property(property)
    , m_object(property ? object.castTo(property->declaringType()) : object)
{
    const Type* type = property ? &property->type() : object.type();
    if (!m_object || type->kind() != kind)
        return;
    m_type = type;
    if (!property)
        return;
    // A plain field stays where it is for as long as its object does.
    const PropertyData& data = PropertyData::of(*property);
    if (data.offset != noOffset && !data.hasGetter() && !data.hooks.set) {
        m_object = fieldOf(*property, m_object);
        m_property = nullptr;
    }
}

bool ContainerAccess::read(FunctionRef<void(const void*)> use) const
{
    if (!m_type)
        return false;
    const CallScope scope;
    Value temporary;
    use(m_property
            ? readProperty(*m_property, m_object.address(), AccessMode::Shown, temporary).address()
            : m_object.address());
    return true;
}

bool ContainerAccess::write(FunctionRef<bool(void*)> change) const
{
    if (!m_type || m_object.isConst() || (m_property && !m_property->isWritable()))
        return false;
    try {
        const CallScope scope;
        if (!m_property)
            return change(m_object.address());
        return changeProperty(*m_property, m_object.address(), AccessMode::Stored,
                              [&](ObjectRef container) { return change(container.address()); });
    } catch (const Failure&) {
        return false;
    }
}

ObjectRef ContainerAccess::inPlace() const
{
    // What is inside a dynamic value has no address that would outlast this call.
    if (!m_type || isDynamic(*m_type))
        return {};
    if (!m_property)
        return m_object;
    if (!readsInPlace(*m_property, AccessMode::Shown)
        || !writesInPlace(*m_property, AccessMode::Shown))
        return {};
    return fieldOf(*m_property, m_object);
}

namespace {

const detail::ArrayOps& arrayOps(const ContainerAccess& access)
{
    return *detail::shapeOf(*access.type()).array;
}

const detail::MapOps& mapOps(const ContainerAccess& access)
{
    return *detail::shapeOf(*access.type()).map;
}

std::size_t sizeOf(const ContainerAccess& access)
{
    std::size_t size = 0;
    access.read(
        [&](const void* container) { size = detail::containerSize({container, *access.type()}); });
    return size;
}

bool isKey(const ContainerAccess& access, ObjectRef key)
{
    return access.type() && key && key.type() == access.type()->keyType();
}

bool containsKey(const ContainerAccess& access, ObjectRef key)
{
    bool found = false;
    if (isKey(access, key))
        access.read([&](const void* map) { found = mapOps(access).find(map, key.address()); });
    return found;
}

std::vector<Value> keysOf(const ContainerAccess& access, const void* map)
{
    std::vector<Value> keys;
    mapOps(access).forEach(map, nullptr, [&](const void* key, const void*) {
        keys.push_back(detail::copyKey(*access.type(), key));
        return true;
    });
    return keys;
}

std::vector<Value> keysOf(const ContainerAccess& access)
{
    std::vector<Value> keys;
    access.read([&](const void* map) { keys = keysOf(access, map); });
    return keys;
}

bool insertKey(const ContainerAccess& access, void* map, ObjectRef key)
{
    const detail::MapOps& ops = mapOps(access);
    if (!ops.insert || ops.find(map, key.address()))
        return false;
    detail::insertEntry({map, *access.type()}, detail::copyKey(*access.type(), key.address()));
    return true;
}

bool removeKey(const ContainerAccess& access, ObjectRef key)
{
    return isKey(access, key) && access.write([&](void* map) {
        const detail::MapOps& ops = mapOps(access);
        const bool removes = ops.erase && ops.find(map, key.address());
        if (removes)
            ops.erase(map, key.address());
        return removes;
    });
}

bool removeAllKeys(const ContainerAccess& access)
{
    return access.write([&](void* map) {
        const auto erase = mapOps(access).erase;
        if (!erase)
            return false;
        for (const Value& key : keysOf(access, map))
            erase(map, key.ref().address());
        return true;
    });
}

} // namespace

ScriptArrayHelper::ScriptArrayHelper(const Property& property, ObjectRef container)
    : ScriptArrayHelper(ContainerAccess(TypeKind::Array, &property, container))
{
}

ScriptArrayHelper::ScriptArrayHelper(ContainerAccess access)
    : m_access(access)
{
    if (const ObjectRef array = access.fixedPlace(); array && !array.isConst()) {
        m_find = arrayOps(access).find;
        m_elementType = array.type()->elementType();
    }
}

ScriptArrayHelper ScriptArrayHelper::fromValue(ObjectRef array)
{
    return ScriptArrayHelper(ContainerAccess(TypeKind::Array, nullptr, array));
}

std::size_t ScriptArrayHelper::size() const
{
    return sizeOf(m_access);
}

ObjectRef ScriptArrayHelper::reachElement(std::size_t index) const
{
    const ObjectRef array = m_access.inPlace();
    if (!array)
        return {};
    const detail::Shape& shape = detail::shapeOf(*array.type());
    const detail::ArrayOps& ops = *shape.array;
    if (!ops.at || index >= ops.size(array.address()))
        return {};
    if (array.isConst())
        return {ops.at(array.address(), index, nullptr), *shape.element};
    return {ops.mutableAt(array.address(), index, nullptr), *shape.element};
}

Value ScriptArrayHelper::value(std::size_t index) const
{
    Value copy;
    m_access.read([&](const void* array) {
        Value temporary;
        if (index < arrayOps(m_access).size(array))
            copy = Value::copyOf(detail::readElement({array, *m_access.type()}, index, temporary));
    });
    return copy;
}

bool ScriptArrayHelper::setValue(std::size_t index, ObjectRef value)
{
    return m_access.write([&](void* array) {
        if (!value || value.type() != m_access.type()->elementType()
            || index >= arrayOps(m_access).size(array))
            return false;
        return detail::changeElement({array, *m_access.type()}, index, [&](ObjectRef element) {
            detail::assignValue(*value.type(), element.address(), value.address());
            return true;
        });
    });
}

std::size_t ScriptArrayHelper::addValue()
{
    const std::size_t index = size();
    return insertValues(index) ? index : npos;
}

bool ScriptArrayHelper::insertValues(std::size_t index, std::size_t count)
{
    return m_access.write([&](void* array) {
        const detail::ArrayOps& ops = arrayOps(m_access);
        if (!ops.insert || index > ops.size(array))
            return false;
        // What a script's function makes here is paid for when it is made again as an edit.
        if (count > 1 && detail::EditBudget::isOpen())
            detail::EditBudget::check(
                detail::defaultFootprintOf(*m_access.type()->elementType()).times(count));
        for (std::size_t i = 0; i < count; ++i)
            detail::insertElement({array, *m_access.type()}, index + i);
        return true;
    });
}

bool ScriptArrayHelper::removeValues(std::size_t index, std::size_t count)
{
    return m_access.write([&](void* array) {
        const detail::ArrayOps& ops = arrayOps(m_access);
        if (!ops.erase || index > ops.size(array) || count > ops.size(array) - index)
            return false;
        ops.erase(array, index, count);
        return true;
    });
}

bool ScriptArrayHelper::moveValue(std::size_t from, std::size_t to)
{
    return m_access.write([&](void* array) {
        const detail::ArrayOps& ops = arrayOps(m_access);
        if (!ops.move || from >= ops.size(array) || to >= ops.size(array))
            return false;
        if (from != to)
            ops.move(array, from, to);
        return true;
    });
}

bool ScriptArrayHelper::resize(std::size_t size)
{
    const std::size_t oldSize = this->size();
    if (size == oldSize)
        return isValid();
    return size > oldSize ? insertValues(oldSize, size - oldSize)
                          : removeValues(size, oldSize - size);
}

ScriptMapHelper::ScriptMapHelper(const Property& property, ObjectRef container)
    : m_access(TypeKind::Map, &property, container)
{
}

ScriptMapHelper::ScriptMapHelper(ContainerAccess access)
    : m_access(access)
{
}

ScriptMapHelper ScriptMapHelper::fromValue(ObjectRef map)
{
    return ScriptMapHelper(ContainerAccess(TypeKind::Map, nullptr, map));
}

std::size_t ScriptMapHelper::size() const
{
    return sizeOf(m_access);
}

bool ScriptMapHelper::contains(ObjectRef key) const
{
    return containsKey(m_access, key);
}

std::vector<Value> ScriptMapHelper::keys() const
{
    return keysOf(m_access);
}

ObjectRef ScriptMapHelper::valuePtr(ObjectRef key) const
{
    const ObjectRef map = m_access.inPlace();
    if (!map || !isKey(m_access, key))
        return {};
    const Type& mapped = *map.type()->valueType();
    if (map.isConst())
        return {mapOps(m_access).find(map.address(), key.address()), mapped};
    return {mapOps(m_access).mutableFind(map.address(), key.address()), mapped};
}

Value ScriptMapHelper::value(ObjectRef key) const
{
    Value copy;
    if (isKey(m_access, key)) {
        m_access.read([&](const void* map) {
            copy = Value::copyOf(
                {mapOps(m_access).find(map, key.address()), *m_access.type()->valueType()});
        });
    }
    return copy;
}

bool ScriptMapHelper::addPair(ObjectRef key, ObjectRef value)
{
    if (!isKey(m_access, key) || (value && value.type() != m_access.type()->valueType()))
        return false;
    return m_access.write([&](void* map) {
        insertKey(m_access, map, key);
        return detail::changeEntry({map, *m_access.type()}, key.address(), [&](ObjectRef entry) {
            if (entry && value)
                detail::assignValue(*value.type(), entry.address(), value.address());
            return static_cast<bool>(entry);
        });
    });
}

bool ScriptMapHelper::removePair(ObjectRef key)
{
    return removeKey(m_access, key);
}

bool ScriptMapHelper::clear()
{
    return removeAllKeys(m_access);
}

ScriptSetHelper::ScriptSetHelper(const Property& property, ObjectRef container)
    : m_access(TypeKind::Set, &property, container)
{
}

ScriptSetHelper::ScriptSetHelper(ContainerAccess access)
    : m_access(access)
{
}

ScriptSetHelper ScriptSetHelper::fromValue(ObjectRef set)
{
    return ScriptSetHelper(ContainerAccess(TypeKind::Set, nullptr, set));
}

std::size_t ScriptSetHelper::size() const
{
    return sizeOf(m_access);
}

bool ScriptSetHelper::contains(ObjectRef element) const
{
    return containsKey(m_access, element);
}

std::vector<Value> ScriptSetHelper::elements() const
{
    return keysOf(m_access);
}

bool ScriptSetHelper::addElement(ObjectRef element)
{
    return isKey(m_access, element)
        && m_access.write([&](void* set) { return insertKey(m_access, set, element); });
}

bool ScriptSetHelper::removeElement(ObjectRef element)
{
    return removeKey(m_access, element);
}

bool ScriptSetHelper::clear()
{
    return removeAllKeys(m_access);
}

} // namespace inspeqt
