#pragma once

// What stands behind Type and Property.

#include <inspeqt/detail/generated.h>
#include <inspeqt/property.h>

#include <atomic>

namespace inspeqt::detail {

/// Which face of a property with accessors is meant.
enum class View {
    Shown,  ///< What the panel shows: the getter if there is one.
    Stored, ///< What files hold and edits change: getter and setter if there are both.
    Field,  ///< What copies hold: the field if there is one, past its accessors.
};

struct PropertyData
{
    static const PropertyData& of(const Property& property) { return *property.d; }
    /// Makes the Property, which then lives for ever.
    static const Property& publish(std::unique_ptr<PropertyData> data, const Type& type,
                                   const Type& owner);

    bool hasAddress() const { return offset != noOffset || hooks.address; }
    bool hasField() const { return hasAddress() || hooks.loadBits; }
    bool hasGetter() const { return hooks.getReference || hooks.getValue; }
    bool isWritable() const { return hooks.set || (hasField() && !isConst); }
    void* address(void* owner) const
    {
        return offset != noOffset ? static_cast<char*>(owner) + offset : hooks.address(owner);
    }

    std::string name;
    std::string category;
    Metadata metadata;
    std::size_t offset = noOffset;
    bool isConst = false;
    bool isTransient = false;
    PropertyHooks hooks;
};

struct Base
{
    const Type* type = nullptr;
    BaseRecord casts;
};

struct Layout;

struct TypeData
{
    static const TypeData& of(const Type& type) { return *type.d; }
    static TypeData& edit(const Type& type) { return *type.d; }
    static Type& create();
    void setKind(TypeKind kind);

    Type* self = nullptr;
    std::string name;
    Metadata metadata;
    /// True once annotations or a TypeBuilder have named it.
    bool isRegistered = false;
    Shape shape;
    Lifecycle lifecycle;
    std::vector<const Type*> alternatives;
    std::vector<Base> bases;
    std::vector<const Property*> ownProperties;
    std::vector<Enumerator> enumerators;
    /// What follows from the bases, made on first use and again after a registration.
    mutable std::atomic<const Layout*> layout = nullptr;
};

inline const Shape& shapeOf(const Type& type)
{
    return TypeData::of(type).shape;
}

inline const Lifecycle& lifecycle(const Type& type)
{
    return TypeData::of(type).lifecycle;
}

inline bool isNumber(const Type& type)
{
    return type.kind() == TypeKind::Integer || type.kind() == TypeKind::Real;
}

/// Bools, numbers, strings and enums.
inline bool isScalar(const Type& type)
{
    return isNumber(type) || type.kind() == TypeKind::Bool || type.kind() == TypeKind::String
        || type.kind() == TypeKind::Enum;
}

/// Optionals, variants and pointers.
inline bool isHolder(const Type& type)
{
    return shapeOf(type).holder != nullptr;
}

/// Maps and sets.
inline bool isKeyed(const Type& type)
{
    return shapeOf(type).map != nullptr;
}

/// A pointer that is not the only owner of its pointee.
inline bool isReference(const Type& type)
{
    return type.kind() == TypeKind::Pointer && shapeOf(type).holder->ownership != Ownership::Unique;
}

} // namespace inspeqt::detail
