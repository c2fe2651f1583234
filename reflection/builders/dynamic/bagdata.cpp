#include "builders/dynamic/bagdata.h"

#include "base/failure.h"
#include "base/quotedtext.h"
#include "types/copy.h"
#include "types/specifierkeys.h"
#include "types/typedata.h"

#include <inspeqt/change.h>

#include <algorithm>

namespace inspeqt::detail {

Value wholeCopyOf(ObjectRef value)
{
    Value copy = value ? ownCopyOf(value) : Value();
    return copy.isValid() ? std::move(copy) : Value::copyOf(value);
}

BagData::PropertyPtr BagData::find(std::string_view name) const
{
    const auto found = m_byName.find(name);
    return found == m_byName.end() ? nullptr : found->second;
}

void BagData::put(BagProperty property)
{
    const auto added = std::make_shared<BagProperty>(std::move(property));
    const PropertyPtr old = find(added->member.name);
    m_byName.erase(added->member.name);
    m_byName.emplace(added->member.name, added);
    (old ? *std::ranges::find(properties, old) : properties.emplace_back()) = added;
    reshape();
}

void BagData::remove(const PropertyPtr& property)
{
    m_byName.erase(property->member.name);
    std::erase(properties, property);
    reshape();
}

void BagData::clear()
{
    m_byName.clear();
    const std::vector<PropertyPtr> old = std::exchange(properties, {});
    reshape();
}

void BagData::close()
{
    // A refresh makes copies of bags, whose end must not ask for another refresh.
    m_wasSeen = m_wasSeen && m_target;
    clear();
}

void BagData::reshape()
{
    // Whoever has been told has not looked since.
    if (std::exchange(m_members, std::nullopt))
        announce();
}

void BagData::announce() const
{
    // A view may reach this bag through anything, so its address would not find them all.
    if (m_wasSeen)
        refreshViews();
}

Target BagData::target()
{
    if (!m_target)
        m_target = Target(std::shared_ptr<PropertyBag>(shared_from_this(), &m_alias));
    return *m_target;
}

void BagData::assign(DynamicValue& other)
{
    const auto& source = static_cast<BagData&>(other);
    std::vector<BagProperty> copies;
    for (const PropertyPtr& each : std::vector(source.properties)) {
        BagProperty copy{each->member};
        copy.member.isInPlace = true;
        copy.value = each->get ? each->get() : wholeCopyOf(each->value.ref());
        copy.defaultValue = wholeCopyOf(each->defaultValue.ref());
        if (copy.value.type() != copy.member.type)
            throw Failure(excerpt(copy.member.name) + " cannot be copied");
        if (each->options)
            copy.options = [options = each->options()] { return options; };
        copies.push_back(std::move(copy));
    }
    title = source.title;
    // The other may be inside this one.
    const std::vector<PropertyPtr> old = properties;
    clear();
    for (BagProperty& copy : copies)
        put(std::move(copy));
}

DynamicMembers BagData::members()
{
    m_wasSeen = true;
    if (!m_members) {
        std::vector<DynamicMember> members;
        members.reserve(properties.size());
        for (const PropertyPtr& each : properties) {
            Metadata& metadata = members.emplace_back(each->member).metadata;
            for (const auto& [key, isSet] :
                 {std::pair<const char*, bool>(keys::GetOptions, each->options),
                  std::pair<const char*, bool>(keys::Validator, each->validate),
                  std::pair<const char*, bool>(keys::OnChanged, each->onChanged)}) {
                if (isSet)
                    metadata = metadata.withFallback(makeMetadata({{key}}));
            }
        }
        m_members.emplace(title, std::move(members));
    }
    return *m_members;
}

Value BagData::defaultOf(const std::string& name)
{
    const PropertyPtr property = find(name);
    return property ? wholeCopyOf(property->defaultValue.ref()) : Value();
}

std::vector<std::string> BagData::optionsOf(const std::string& name)
{
    const PropertyPtr property = find(name);
    const auto options = property ? property->options : nullptr;
    return options ? options() : std::vector<std::string>();
}

Result BagData::validate(const std::string& name, ObjectRef value)
{
    const PropertyPtr property = find(name);
    const bool fits = property && property->member.type == value.type();
    const auto validator = fits ? property->validate : nullptr;
    return validator ? validator(value) : Result();
}

void BagData::changed(const std::string& name)
{
    const PropertyPtr property = find(name);
    if (const auto hook = property ? property->onChanged : nullptr)
        hook();
}

DynamicChild BagData::child(const std::string& name)
{
    const PropertyPtr property = find(name);
    if (!property)
        return {};
    return property->get ? DynamicChild(property->get()) : property->value.ref();
}

Result BagData::setChild(const std::string& name, ObjectRef value)
{
    const PropertyPtr property = find(name);
    if (!property || property->member.type != value.type())
        return Result::failure(ResultKind::NotFound, {}, "it is no longer there");
    if (property->member.isReadOnly)
        return Result::failure(ResultKind::ReadOnly, {}, "it has no setter");
    if (property->set)
        return property->set(value);
    if (!assignOwnCopy(property->value.ref(), value))
        assignValue(*value.type(), property->value.ref().address(), value.address());
    return {};
}

} // namespace inspeqt::detail
