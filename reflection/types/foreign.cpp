#include "types/foreign.h"

#include "types/layout.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// The annotation wins. Foreign accessors fill in where it has none, so that signals are still
/// sent.
const Property& merged(const Property& annotated, const Property& foreign)
{
    auto data = std::make_unique<PropertyData>(PropertyData::of(annotated));
    const PropertyData& other = PropertyData::of(foreign);
    data->notifies = other.notifies;
    data->isConstant = other.isConstant;
    data->metadata = data->metadata.withFallback(other.metadata);
    if (annotated.type() == foreign.type()) {
        if (!data->hasGetter())
            data->hooks.getValue = other.hooks.getValue;
        if (!data->hooks.set)
            data->hooks.set = other.hooks.set;
        data->reset = other.reset;
        data->differsFromReset = other.differsFromReset;
    }
    return PropertyData::publish(std::move(data), annotated.type(), annotated.declaringType());
}

} // namespace

std::shared_ptr<const Lifetime> trackedLifetime(ObjectRef object)
{
    const ForeignTypes* foreign = foreignTypes();
    if (!foreign || !object || !isQObject(*object.type()))
        return nullptr;
    return foreign->track(upcast(object.address(), *object.type(), *foreign->objectType));
}

void addMissing(Lifecycle& to, const Lifecycle& from)
{
    const auto add = [&](auto member) {
        if (!(to.*member))
            to.*member = from.*member;
    };
    add(&Lifecycle::construct);
    add(&Lifecycle::usesGlobalNew);
    add(&Lifecycle::create);
    add(&Lifecycle::destroy);
    add(&Lifecycle::copyConstruct);
    add(&Lifecycle::copyAssign);
    add(&Lifecycle::moveConstruct);
    add(&Lifecycle::moveAssign);
    add(&Lifecycle::copyWhole);
    add(&Lifecycle::isTrivial);
}

void mergeForeignProperties(TypeData& data)
{
    std::vector<const Property*>& all = data.ownProperties;
    for (const Property*& property : all) {
        if (!PropertyData::of(*property).isForeign)
            continue;
        const auto twin = std::find_if(all.begin(), all.end(), [&](const Property* other) {
            return other && !PropertyData::of(*other).isForeign
                && other->name() == property->name();
        });
        if (twin == all.end())
            continue;
        data.formerProperties.insert(data.formerProperties.end(), {*twin, property});
        *twin = &merged(**twin, *std::exchange(property, nullptr));
    }
    std::erase(all, nullptr);
}

void addForeignDescription(Registration description)
{
    const auto lock = lockRegistry();
    const Type& type = *description.type;
    TypeData& data = TypeData::edit(type);
    data.metadata = data.metadata.withFallback(description.metadata);
    if (data.enumerators.empty())
        data.enumerators = std::move(description.enumerators);
    for (const Base& base : description.bases) {
        if (type.inherits(*base.type))
            continue;
        std::erase_if(data.bases,
                      [&](const Base& known) { return base.type->inherits(*known.type); });
        data.bases.insert(data.bases.begin(), base);
    }
    for (Registration::Member& member : description.members) {
        member.data->isForeign = true;
        data.addProperty(std::move(member.data), *member.type);
    }
    mergeForeignProperties(data);
    if (type.kind() == TypeKind::Opaque)
        data.setKind(TypeKind::Struct);
    advanceGeneration();
}

} // namespace inspeqt::detail
