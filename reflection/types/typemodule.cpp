// TypeModule: withdraws a plugin's types from the registry, and brings them back.

#include "base/scopedvalue.h"
#include "types/registrydata.h"

#include <inspeqt/typemodule.h>

#include <algorithm>

namespace inspeqt {
namespace detail {
namespace {

/// Whether a rebuilt library cannot have changed the type, other than through the types that it
/// holds. The host may keep such a descriptor, so it must stay the only one.
bool isSharedWithHost(const Type& type)
{
    const TypeData& data = TypeData::of(type);
    const std::string& name = type.name();
    const bool isQtClass = name.size() > 1 && name[0] == 'Q' && name[1] >= 'A' && name[1] <= 'Z';
    const bool isBuiltIn = data.shape.number && type.kind() != TypeKind::Enum
        && name.find_first_of(":<ABCDEFGHIJKLMNOPQRSTUVWXYZ") == std::string::npos;
    return data.isRegistered || isBuiltIn || isQtClass || name.starts_with("std::")
        || name.starts_with("inspeqt::") || name.ends_with('*') || name.ends_with(']');
}

void markRetired(const ModuleData& module)
{
    for (const Type* type : module.registered)
        TypeData::edit(*type).isRetired = true;
    for (const Type* type : module.created)
        TypeData::edit(*type).isRetired |= !isSharedWithHost(*type);
    for (bool grew = true; std::exchange(grew, false);) {
        for (const auto& [info, type] : registry().byPointerType) {
            TypeData& data = TypeData::edit(*type);
            if (!data.isRetired && holdsRetiredType(data.shape))
                grew = data.isRetired = true;
        }
    }
}

/// Calls `visit` with each table of `from` and its twin in `to`.
template <class Visit>
void forEachTable(TypeIndex& from, TypeIndex& to, Visit visit)
{
    visit(from.byPointerType, to.byPointerType);
    visit(from.byDynamicType, to.byDynamicType);
    visit(from.byMetaObject, to.byMetaObject);
    visit(from.bySourceName, to.bySourceName);
    visit(from.byName, to.byName);
}

void notifyListeners(const ModuleData& module)
{
    advanceGeneration();
    for (const auto& listener : module.listeners)
        listener(!module.withdrawn);
}

} // namespace

ModuleData*& ModuleData::current()
{
    thread_local ModuleData* module = nullptr;
    return module;
}

bool holdsRetiredType(const Shape& shape)
{
    const auto isRetired = [](const Type* held) { return held && TypeData::of(*held).isRetired; };
    return isRetired(shape.element) || isRetired(shape.key)
        || std::any_of(shape.parts.begin(), shape.parts.end(), isRetired);
}

void addModuleListener(std::function<void(bool isRegistered)> listener)
{
    if (ModuleData* module = ModuleData::current())
        module->listeners.push_back(std::move(listener));
}

} // namespace detail

using detail::registry;
using detail::TypeData;

TypeModule::TypeModule(const std::function<void()>& load)
    : d(std::make_shared<detail::ModuleData>())
{
    try {
        const detail::ScopedValue loading(detail::ModuleData::current(), d.get());
        load();
    } catch (...) {
        unregisterTypes();
        throw;
    }
}

std::vector<const Type*> TypeModule::types() const
{
    return d ? d->registered : std::vector<const Type*>();
}

void TypeModule::unregisterTypes()
{
    const std::lock_guard lock(registry().mutex);
    if (!d || d->withdrawn)
        return;
    detail::markRetired(*d);
    detail::forEachTable(registry(), d->withdrawn.emplace(), [](auto& live, auto& withdrawn) {
        for (auto entry = live.begin(); entry != live.end();) {
            if (TypeData::of(*entry->second).isRetired)
                withdrawn.insert(live.extract(entry++));
            else
                ++entry;
        }
    });
    for (const detail::TypeMap* table :
         {&d->withdrawn->byPointerType, &d->withdrawn->byDynamicType})
        registry().retired.insert(table->begin(), table->end());
    std::erase_if(registry().registered,
                  [](const Type* type) { return TypeData::of(*type).isRetired; });
    detail::notifyListeners(*d);
}

Result TypeModule::registerTypes()
{
    const std::lock_guard lock(registry().mutex);
    if (!d || !d->withdrawn)
        return {};
    for (const auto& [name, type] : d->withdrawn->byName) {
        if (registry().byName.contains(name))
            return Result::failure("another type has taken the name " + std::string(name));
    }
    detail::forEachTable(*d->withdrawn, registry(), [](auto& withdrawn, auto& live) {
        for (const auto& [key, type] : withdrawn) {
            TypeData::edit(*type).isRetired = false;
            live.erase(key);
            live.emplace(key, type);
        }
    });
    for (const Type* type : d->registered) {
        TypeData::edit(*type).isRetired = false;
        registry().registered.push_back(type);
    }
    d->withdrawn.reset();
    detail::notifyListeners(*d);
    return {};
}

} // namespace inspeqt
