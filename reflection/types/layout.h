#pragma once

// A type's properties with those of its bases, and casts between the two.

#include "base/nametable.h"
#include "types/typedata.h"

#include <unordered_map>

namespace inspeqt::detail {

/// The cached list of a type's properties, the inherited ones included.
struct Layout
{
    /// The last registryGeneration() at which it was found up to date.
    mutable std::atomic<std::uint64_t> generation = 0;
    std::shared_ptr<const std::vector<const Property*>> properties;
    NameTable<Property> byKey;
    /// The dynamic struct that the type is or derives from, if any.
    const Type* dynamicStruct = nullptr;
    /// "Base::name" for each property whose name a later one has taken.
    std::unordered_map<const Property*, std::string> shadowed;
};

const Layout& layoutOf(const Type& type);

/// The name by which paths and files know a property of this type.
IQ_REFLECTION_EXPORT const std::string& memberKey(const Type& type, const Property& property);

/// As Type::findProperty, and then by `FormerName`.
IQ_REFLECTION_EXPORT const Property* findStoredProperty(const Type& type, std::string_view name);

/// Returns the address of the `base` inside an object of type `type`; null if there is none.
IQ_REFLECTION_EXPORT void* upcast(void* object, const Type& type, const Type& base);

/// Whether the class derives from QObject, or is it.
IQ_REFLECTION_EXPORT bool isQObject(const Type& type);

} // namespace inspeqt::detail
