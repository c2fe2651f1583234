#pragma once

// Gives addresses to the children of a DynamicValue, which is all that the rest of the core knows.

#include "types/adaptation.h"

#include <inspeqt/dynamic.h>

#include <map>

namespace inspeqt::detail {

/// One place in the host's data. Its address stays for as long as its parent does, and each walk
/// that passes fills it again.
struct Proxy
{
    /// Returns the proxy of a child, by its name, key or index.
    Proxy& child(const std::string& name);
    /// Takes in what the host has given for a value of this type, and returns that value's address;
    /// null if there is none. Throws Failure if it is of another type.
    void* fill(DynamicChild given, const Type& type);

    /// Set for a value of a dynamic type.
    std::shared_ptr<DynamicValue> value = {};
    /// The copy of a plain value, or of a holder's plain content.
    Value plain = {};
    /// Set once the map that it is in has been listed.
    std::unique_ptr<Value> key = {};
    std::map<std::string, std::unique_ptr<Proxy>> children = {};
};

/// A dynamic type: how its values are reached, and the tables that its shape points at.
class DynamicType final : public Adaptation
{
public:
    static const DynamicType& of(const Type& type)
    {
        return static_cast<const DynamicType&>(*TypeData::of(type).adaptation);
    }

    const Type& identify(void* object, const Type& type) const override;
    Value defaultOf(void* object, const std::string& member) const override;
    void store(void* object, const void* key, ObjectRef value) const override;
    const void* identityOf(void* object) const override;
    const void* dataIdentityOf(void* object) const override;
    Value detachedCopyOf(void* object) const override;

    std::shared_ptr<DynamicValue> valueAt(const void* object) const;
    /// The proxy that owns those of the object's children.
    Proxy& proxyAt(const void* object) const;
    /// Points `shape` at tables for its kind.
    void fillShape(Shape& shape);

    const Type* self = nullptr;
    /// These two are set unless its values are proxies.
    const Type* like = nullptr;
    DynamicOpener open;
    KeyOrder order = KeyOrder::Fixed;

private:
    void bindArray();
    void bindMapReading();
    void bindMapChanges();
    void bindHolder();
    std::string keyText(const void* key) const;
    const void* keyOf(Proxy& entry, const std::string& key) const;
    void* entry(const void* map, const std::string& key) const;

    ArrayOps m_array;
    MapOps m_map;
    HolderOps m_holder;
};

/// Throws the host's refusal as a Failure.
void checkAccepted(const Result& answer);
/// Returns the plain value that the host has given; null if it gave none. Throws Failure if it is
/// of another type.
ObjectRef plainChild(DynamicChild& given, const Type& type);

} // namespace inspeqt::detail
