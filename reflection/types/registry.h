#pragma once

#include "types/typedata.h"

namespace inspeqt::detail {

/// A type's description, as generated code or a TypeBuilder hands it over.
struct Registration
{
    struct Member
    {
        const Type* type = nullptr;
        std::unique_ptr<PropertyData> data;
    };

    const Type* type = nullptr;
    std::string name;
    Metadata metadata;
    std::vector<Base> bases;
    std::vector<Member> members;
    std::vector<Enumerator> enumerators;
};

/// False, with nothing changed, if the type is already registered.
bool publish(Registration registration);

/// Goes up whenever a type is registered or completed. Whatever is derived from types may be cached
/// against it.
IQ_REFLECTION_EXPORT std::uint64_t registryGeneration();

void advanceGeneration();

/// The type whose `typeid` this is, if it is polymorphic and known.
const Type* findDynamicType(const std::type_info& info);

/// The type, and the registered classes that derive from it.
IQ_REFLECTION_EXPORT std::vector<const Type*> familyOf(const Type& base);

} // namespace inspeqt::detail
