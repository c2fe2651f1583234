// Value: owns one instance of any type, inline if it is small.

#include "base/failure.h"
#include "types/adaptation.h"
#include "types/copy.h"
#include "types/typedata.h"

namespace inspeqt {

Value::Value(const Type& type)
{
    if (const auto construct = detail::lifecycle(type).construct)
        *this = detail::constructValue(type, [construct](void* storage) { construct(storage); });
}

Value::Value(const Value& other)
    : Value(copyOf(other.ref()))
{
}

Value::Value(Value&& other) noexcept
{
    take(other);
}

Value& Value::operator=(const Value& other)
{
    if (this != &other)
        *this = Value(other);
    return *this;
}

Value& Value::operator=(Value&& other) noexcept
{
    if (this != &other) {
        release();
        take(other);
    }
    return *this;
}

Value::~Value()
{
    release();
}

Value Value::copyOf(ObjectRef object)
{
    if (!object)
        return {};
    const Type& type = *object.type();
    if (detail::isCloned(type)) {
        Value clone;
        clone.m_address = detail::TypeData::of(type).adaptation->clone(object.address());
        clone.m_type = &detail::declaredTypeOf(type);
        return clone;
    }
    if (detail::lifecycle(type).copyConstruct)
        return detail::ownCopyOf(object);
    Value value(type);
    try {
        if (value.isValid())
            detail::assignValue(type, value.m_address, object.address());
    } catch (const detail::Failure&) {
        return {};
    }
    return value;
}

Value detail::constructValue(const Type& type, FunctionRef<void(void*)> construct)
{
    const bool isSmall = type.size() <= sizeof(Value::m_inline)
        && type.alignment() <= alignof(std::max_align_t) && detail::lifecycle(type).moveConstruct;
    Value value;
    value.m_address =
        isSmall ? value.m_inline : ::operator new(type.size(), std::align_val_t(type.alignment()));
    try {
        construct(value.m_address);
    } catch (...) {
        if (!isSmall)
            ::operator delete(value.m_address, std::align_val_t(type.alignment()));
        throw;
    }
    value.m_type = &detail::declaredTypeOf(type);
    return value;
}

ObjectRef Value::ref()
{
    return m_type ? ObjectRef(m_address, *m_type) : ObjectRef();
}

ObjectRef Value::ref() const
{
    return m_type ? ObjectRef(static_cast<const void*>(m_address), *m_type) : ObjectRef();
}

bool Value::operator==(const Value& other) const
{
    return m_type == other.m_type
        && (!m_type || detail::valuesEqual(*m_type, m_address, other.m_address));
}

void Value::take(Value& other) noexcept
{
    m_type = other.m_type;
    if (m_type && other.m_address == other.m_inline) {
        m_address = m_inline;
        detail::lifecycle(*m_type).moveConstruct(m_address, other.m_address);
        other.release();
    } else {
        m_address = other.m_address;
        other.m_type = nullptr;
    }
}

void Value::release() noexcept
{
    if (!m_type)
        return;
    if (const auto destroy = detail::lifecycle(*m_type).destroy) {
        destroy(m_address);
        if (m_address != m_inline)
            ::operator delete(m_address, std::align_val_t(m_type->alignment()));
    } else {
        detail::TypeData::of(*m_type).adaptation->deleteClone(m_address);
    }
    m_type = nullptr;
}

} // namespace inspeqt
