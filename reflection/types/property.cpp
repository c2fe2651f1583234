// Property, and how one is published.

#include "base/failure.h"
#include "base/names.h"
#include "types/access.h"
#include "types/adaptation.h"
#include "types/copy.h"
#include "types/ownthread.h"
#include "types/specifierkeys.h"

namespace inspeqt {

Metadata detail::makeMetadata(std::initializer_list<Specifier> specifiers)
{
    std::vector<Metadata::Entry> entries;
    for (const auto& [key, value] : specifiers)
        entries.push_back({std::string(key), std::string(value)});
    return Metadata(std::move(entries));
}

void detail::TypeData::addProperty(std::unique_ptr<PropertyData> property, const Type& type)
{
    ownProperties.push_back(&PropertyData::publish(std::move(property), type, *self));
}

std::unique_ptr<detail::PropertyData> detail::PropertyData::make(std::string_view name,
                                                                 Metadata metadata)
{
    auto data = std::make_unique<PropertyData>();
    data->name = name;
    data->metadata = std::move(metadata);
    return data;
}

const Property& detail::PropertyData::publish(std::unique_ptr<PropertyData> data, const Type& type,
                                              const Type& owner)
{
    if (std::string named = tidyCategory(data->metadata.value(keys::Category)); !named.empty())
        data->category = std::move(named);
    else if (!data->counted)
        data->category = unqualified(owner.name());
    data->isTransient = data->metadata.flag(keys::Transient);
    bindToOwnThread(*data, owner);

    auto* property = new Property;
    property->m_type = &type;
    property->m_owner = &owner;
    property->m_offset = data->offset;
    property->m_readsField = data->offset != noOffset && !data->hasGetter();
    property->m_writesField = data->offset != noOffset && !data->hooks.set && !data->isConst;
    property->d = data.release();
    return *property;
}

void detail::PropertyData::destroy(const Property& property)
{
    delete property.d;
    delete &property;
}

const std::string& Property::name() const
{
    return d->name;
}

std::string Property::displayName() const
{
    const std::string_view given = d->metadata.value(keys::DisplayName);
    return given.empty() ? detail::inWords(d->name) : std::string(given);
}

const std::string& Property::category() const
{
    return d->category;
}

const Metadata& Property::metadata() const
{
    return d->metadata;
}

bool Property::hasGetter() const
{
    return d->hasGetter();
}

bool Property::hasSetter() const
{
    return static_cast<bool>(d->hooks.set);
}

bool Property::isWritable() const
{
    return d->isWritable();
}

void* Property::fieldAddress(ObjectRef container, const Type* type, std::size_t index) const
{
    void* owner = container.castTo(*m_owner).address();
    if (!owner || !d->hasAddress() || detail::isProxy(*m_type))
        return nullptr;
    void* address = d->address(owner);
    if (index == 0 && (!type || type == m_type))
        return address;
    const detail::ArrayOps* array = detail::shapeOf(*m_type).array;
    const bool isCArray = array && m_type->name().ends_with(']');
    if (!isCArray || (type && type != m_type->elementType()) || index >= array->size(address))
        return nullptr;
    return array->mutableAt(address, index, nullptr);
}

bool Property::read(void* container, const Type* type, void* value) const
{
    void* owner = type ? ObjectRef(container, *type).castTo(*m_owner).address() : nullptr;
    if (!owner)
        return false;
    Value temporary;
    const ObjectRef found =
        detail::readProperty(*this, owner, detail::AccessMode::Shown, temporary);
    const detail::Lifecycle& lifecycle = detail::lifecycle(*m_type);
    if (temporary.isValid() && lifecycle.moveConstruct && !detail::shapeOf(*m_type).dynamic) {
        lifecycle.destroy(value);
        lifecycle.moveConstruct(value, found.address());
        return true;
    }
    if (m_type->kind() == TypeKind::Opaque && !lifecycle.copyAssign)
        return false;
    try {
        detail::assignValue(*m_type, value, found.address());
    } catch (const detail::Failure&) {
        return false;
    }
    return true;
}

Value Property::getValueInContainer(ObjectRef container) const
{
    void* owner = container.castTo(*m_owner).address();
    if (!owner)
        return {};
    Value temporary;
    const ObjectRef found =
        detail::readProperty(*this, owner, detail::AccessMode::Shown, temporary);
    if (temporary.isValid())
        return temporary;
    return Value::copyOf(found);
}

bool Property::write(void* container, const Type* type, ObjectRef value) const
{
    void* owner = type ? ObjectRef(container, *type).castTo(*m_owner).address() : nullptr;
    if (!owner || value.type() != m_type || !d->isWritable())
        return false;
    try {
        if (!detail::writesInPlace(*this, detail::AccessMode::Stored)) {
            Value copy = detail::copyForSetter(*this, value);
            detail::writeProperty(*this, owner, detail::AccessMode::Stored, copy);
        } else if (m_type->kind() != TypeKind::Opaque || detail::lifecycle(*m_type).copyAssign) {
            detail::assignValue(*m_type, d->address(owner), value.address());
        } else {
            return false;
        }
    } catch (const detail::Failure&) {
        return false;
    }
    return true;
}

bool Property::setValueInContainer(ObjectRef container, const Value& value) const
{
    return !container.isConst() && write(container.address(), container.type(), value.ref());
}

} // namespace inspeqt
