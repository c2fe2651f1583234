#include "edit/drafts/standin.h"

#include "types/access.h"
#include "types/copy.h"
#include "types/foreign.h"
#include "types/layout.h"
#include "types/specifierkeys.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

using Fields = std::vector<Value>;

Metadata specifiersOf(const Property& property)
{
    std::vector<Metadata::Entry> entries{{keys::Category, property.category()}};
    if (!property.isWritable())
        entries.push_back({keys::ReadOnly, {}});
    // Only the object itself could list the options.
    std::ranges::copy_if(property.metadata().entries(), std::back_inserter(entries),
                         [](const Metadata::Entry& entry) {
                             return entry.key != keys::Category && entry.key != keys::GetOptions;
                         });
    return Metadata(std::move(entries));
}

const Type& makeStandInType(const Type& original)
{
    TypeData& data = TypeData::edit(TypeData::create());
    data.name = original.name();
    data.metadata = original.metadata();
    data.lendsNoDefaults = true;
    data.shape.size = sizeof(Fields);
    data.shape.alignment = alignof(Fields);
    for (const Property& property : original.properties()) {
        if (!lifecycle(property.type()).construct || property.type().kind() == TypeKind::Opaque)
            continue;
        auto field = std::make_unique<PropertyData>();
        field->name = memberKey(original, property);
        field->metadata = specifiersOf(property);
        field->hooks.address = [index = data.ownProperties.size()](void* fields) {
            return as<Fields>(fields)[index].ref().address();
        };
        data.ownProperties.push_back(
            &PropertyData::publish(std::move(field), property.type(), *data.self));
    }
    data.lifecycle.construct.bind([&data](void* storage) {
        Fields fields;
        for (const Property* property : data.ownProperties)
            fields.emplace_back(property->type());
        ::new (storage) Fields(std::move(fields));
    });
    data.lifecycle.destroy = lifecycleOf<Fields>.destroy;
    data.setKind(TypeKind::Struct);
    return *data.self;
}

const Type& standInType(const Type& original)
{
    static auto* const known = new std::map<const Type*, const Type*>;
    const auto lock = lockRegistry();
    const Type*& type = (*known)[&original];
    if (!type)
        type = &makeStandInType(original);
    return *type;
}

} // namespace

Value standInFor(ObjectRef object, const Type& like)
{
    Value standIn(standInType(like));
    for (const Property& field : standIn.type()->properties()) {
        const Property* property = object.type()->findProperty(field.name());
        if (!property || property->type() != field.type())
            continue;
        Value temporary;
        const ObjectRef value =
            readProperty(*property, ownerAddress(*property, object), AccessMode::Stored, temporary);
        assignValue(field.type(), PropertyData::of(field).address(standIn.ref().address()),
                    value.address());
    }
    return standIn;
}

} // namespace inspeqt::detail
