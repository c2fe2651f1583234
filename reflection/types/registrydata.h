#pragma once

// The registry's tables. All are read and written under its mutex.

#include "types/registry.h"
#include "types/rtti.h"

#include <mutex>

namespace inspeqt::detail {

using TypeMap = std::unordered_map<const std::type_info*, const Type*, SameType, SameType>;

/// The ways to find a type.
struct TypeIndex
{
    TypeMap byPointerType;
    TypeMap byDynamicType;
    /// These two let a C++ type and one that is made at run time find each other.
    std::unordered_map<const void*, const Type*> byMetaObject;
    std::unordered_map<std::string, const Type*> bySourceName;
    std::unordered_map<std::string, const Type*> byName;
};

struct Registry : TypeIndex
{
    /// Describing a type describes its bases, so one thread may come in twice.
    std::recursive_mutex mutex;
    std::vector<const Type*> registered;
    /// The types of unregistered modules, by the address of the type_info. Its name would lead to
    /// a newer type, with another layout.
    std::unordered_map<const std::type_info*, const Type*> retired;
    std::vector<std::function<void()>> listeners;
    std::vector<const Type* (*)(std::string_view)> finders;
    std::vector<std::string> problems;
};

Registry& registry();
/// What registryGeneration() gives.
extern std::atomic<std::uint64_t> currentGeneration;

/// The state of a TypeModule.
struct ModuleData
{
    /// The module that this thread is loading, if any.
    static ModuleData*& current();

    std::vector<const Type*> registered;
    /// Every descriptor that was made while it loaded.
    std::vector<const Type*> created;
    std::vector<std::function<void(bool isRegistered)>> listeners;
    /// Its entries in the registry's tables; set while the module is unregistered.
    std::optional<TypeIndex> withdrawn;
};

/// Whether the shape holds a type of an unregistered module.
bool holdsRetiredType(const Shape& shape);

} // namespace inspeqt::detail
