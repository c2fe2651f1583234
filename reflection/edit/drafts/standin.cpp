#include "edit/drafts/standin.h"

#include "base/failure.h"
#include "types/copy.h"
#include "types/layout.h"
#include "types/specifierkeys.h"
#include "types/typefactory.h"
#include "values/children.h"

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
    TypeData& data = newTypeStoredAs<Fields>(original.name(), TypeKind::Struct);
    data.metadata = original.metadata();
    data.hasNullDefault = true;
    for (const Property& property : original.properties()) {
        if (!lifecycle(property.type()).construct || property.type().kind() == TypeKind::Opaque)
            continue;
        auto field = PropertyData::make(memberKey(original, property), specifiersOf(property));
        field->hooks.address = [index = data.ownProperties.size()](void* fields) {
            return as<Fields>(fields)[index].ref().address();
        };
        data.addProperty(std::move(field), property.type());
    }
    data.lifecycle.construct.bind([&data](void* storage) {
        Fields fields;
        for (const Property* property : data.ownProperties)
            fields.emplace_back(property->type());
        ::new (storage) Fields(std::move(fields));
    });
    return *data.self;
}

} // namespace

Value standInFor(ObjectRef object, const Type& like)
{
    Value standIn(
        madeOnce(Retained<Type>(&like), [&]() -> const Type& { return makeStandInType(like); }));
    for (const Property& field : standIn.type()->properties()) {
        const Property* property = object.type()->findProperty(field.name());
        const bool isGone = !property || property->type() != field.type();
        if (isGone && isDynamicStruct(*object.type()))
            throw Failure(ResultKind::Conflict, field.name(),
                          "the source has lost it, or it has another type; make a new draft");
        if (isGone)
            continue;
        Value temporary;
        const ObjectRef value = memberValue(object, *property, AccessMode::Stored, temporary);
        assignValue(field.type(), PropertyData::of(field).address(standIn.ref().address()),
                    value.address());
    }
    return standIn;
}

} // namespace inspeqt::detail
