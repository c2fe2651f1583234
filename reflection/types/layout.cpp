#include "types/layout.h"

#include "types/adaptation.h"
#include "types/registrydata.h"

#include <algorithm>
#include <mutex>

namespace inspeqt::detail {
namespace {

/// One object's own version of a property keeps that property's place.
void extend(std::vector<const Property*>& list, const std::vector<const Property*>& own)
{
    std::unordered_map<std::string_view, std::size_t> places;
    for (std::size_t i = 0; i < list.size(); ++i)
        places[list[i]->name()] = i;
    for (const Property* property : own) {
        if (const auto place = places.find(property->name()); place != places.end())
            list[place->second] = property;
        else
            list.push_back(property);
    }
}

void collectProperties(const Type& type, std::vector<const Type*>& seen,
                       std::vector<const Property*>& list)
{
    if (std::find(seen.begin(), seen.end(), &type) != seen.end())
        return;
    seen.push_back(&type);
    const TypeData& data = TypeData::of(type);
    if (data.adaptation && !data.counted)
        return;
    for (const Base& base : data.bases)
        collectProperties(*base.type, seen, list);
    if (data.extended && isQObject(type))
        return extend(list, data.ownProperties);
    // A class that declares a Q_PROPERTY again means the same property.
    const auto inherited = static_cast<std::ptrdiff_t>(list.size());
    list.insert(list.end(), data.ownProperties.begin(), data.ownProperties.end());
    const auto isReplaced = [&](const Property* earlier) {
        return std::ranges::any_of(data.ownProperties, [&](const Property* later) {
            return (PropertyData::of(*earlier).isForeign || PropertyData::of(*later).isForeign)
                && earlier->name() == later->name();
        });
    };
    if (data.isForeign)
        list.erase(std::remove_if(list.begin(), list.begin() + inherited, isReplaced),
                   list.begin() + inherited);
}

const Type* dynamicStructOf(const Type& type)
{
    const TypeData& data = TypeData::of(type);
    if (data.adaptation && !data.counted)
        return type.kind() == TypeKind::Struct ? &type : nullptr;
    for (const Base& base : data.bases) {
        if (const Type* found = dynamicStructOf(*base.type))
            return found;
    }
    return nullptr;
}

const Layout& rebuild(const Type& type, std::uint64_t generation)
{
    static std::mutex mutex;
    const std::lock_guard lock(mutex);

    std::vector<const Type*> seen;
    std::vector<const Property*> list;
    collectProperties(type, seen, list);
    std::atomic<const Layout*>& current = TypeData::of(type).layout;
    const Type* dynamicStruct = dynamicStructOf(type);
    if (const Layout* old = current.load();
        old && *old->properties == list && old->dynamicStruct == dynamicStruct) {
        old->generation = generation;
        return *old;
    }

    const auto made = std::make_shared<Layout>();
    TypeData::of(type).layouts.push_back(made);
    Layout& layout = *made;
    layout.dynamicStruct = dynamicStruct;
    layout.generation = generation;
    layout.byKey = NameTable<Property>(list.size());
    for (auto later = list.rbegin(); later != list.rend(); ++later) {
        const Property* property = *later;
        if (!layout.byKey.insert(property->name(), property)) {
            std::string& key = layout.shadowed[property];
            key = property->declaringType().name() + "::" + property->name();
            layout.byKey.insert(key, property);
        }
    }
    layout.properties = std::make_shared<const std::vector<const Property*>>(std::move(list));
    current.store(&layout);
    return layout;
}

} // namespace

const Layout& layoutOf(const Type& type)
{
    const std::uint64_t generation = currentGeneration.load(std::memory_order_acquire);
    const Layout* layout = TypeData::of(type).layout.load(std::memory_order_acquire);
    return layout && layout->generation == generation ? *layout : rebuild(type, generation);
}

const std::string& memberKey(const Type& type, const Property& property)
{
    const Layout& layout = layoutOf(type);
    const auto found = layout.shadowed.find(&property);
    return found == layout.shadowed.end() ? property.name() : found->second;
}

const Property* findStoredProperty(const Type& type, std::string_view name)
{
    if (const Property* property = type.findProperty(name))
        return property;
    for (const Property& property : type.properties()) {
        if (hasFormerName(property.metadata(), name))
            return &property;
    }
    return nullptr;
}

void* upcast(void* object, const Type& type, const Type& base)
{
    if (type == base || (TypeData::of(base).isBaseOfAllStructs && type.inherits(base)))
        return object;
    for (const Base& direct : TypeData::of(type).bases) {
        if (void* found = upcast(direct.casts.upcast(object), *direct.type, base))
            return found;
    }
    return nullptr;
}

bool isDynamicStruct(const Type& type)
{
    return type.kind() == TypeKind::Struct && layoutOf(type).dynamicStruct;
}

ObjectRef identified(ObjectRef value)
{
    if (!value || !isDynamicStruct(*value.type()))
        return value;
    const Type& declared = declaredTypeOf(*value.type());
    const Type& dynamic = *layoutOf(declared).dynamicStruct;
    const Type& type = TypeData::of(dynamic).adaptation->identify(
        upcast(value.address(), declared, dynamic), declared);
    return value.isConst() ? constRef({value.address(), type}) : ObjectRef(value.address(), type);
}

const void* dataIdentityOf(ObjectRef value)
{
    const Type& declared = declaredTypeOf(*value.type());
    const Type& dynamic = isDynamicStruct(declared) ? *layoutOf(declared).dynamicStruct : declared;
    const Adaptation* adaptation = TypeData::of(dynamic).adaptation;
    return adaptation ? adaptation->dataIdentityOf(upcast(value.address(), declared, dynamic))
                      : nullptr;
}

bool isQObject(const Type& type)
{
    return shapeOf(type).objectBase || (shapeOf(type).dynamic && type.name() == "QObject");
}

} // namespace inspeqt::detail

const inspeqt::Property* inspeqt::Type::findProperty(std::string_view name) const
{
    return detail::layoutOf(*this).byKey.find(name);
}
