#pragma once

// What the core asks of a dynamic type besides its shape, and how its descriptors are kept.
//
// A value of such a type is an object of the host's, or a proxy for something inside one that has
// no address. Proxies last for one call: see CallScope. The type of a dynamic struct has no
// properties; identified() gives an extension of it that has, and which is freed when unused.

#include "base/counted.h"
#include "types/typedata.h"

#include <utility>

namespace inspeqt::detail {

/// Each `object` is the address of a value of the type that has this adaptation.
class Adaptation
{
public:
    Adaptation() = default;
    Adaptation(const Adaptation&) = delete;
    Adaptation& operator=(const Adaptation&) = delete;
    virtual ~Adaptation() = default;

    /// Returns `type`, which is this struct or derives from it, with the members that it has now.
    virtual const Type& identify(void* object, const Type& type) const = 0;
    /// Invalid if the member has none.
    virtual Value defaultOf(void* object, const std::string& member) const = 0;
    /// Writes back a copy of a map's value, or of a holder's content if `key` is null.
    virtual void store(void* object, const void* key, ObjectRef value) const = 0;
    /// Returns an address that is the same for all the objects that stand for the same data.
    virtual const void* identityOf(void* object) const = 0;
    /// See DynamicValue::identity(). It holds only until the next write.
    virtual const void* dataIdentityOf(void* object) const = 0;
    /// Returns a copy as a value of the dynamic type, for an object that cannot be copied itself.
    virtual Value detachedCopyOf(void* object) const = 0;

    bool isProxy = false;
    /// Set for an abstract class whose objects can be copied to the heap, where a Value keeps them.
    void* (*clone)(const void* object) = nullptr;
    void (*deleteClone)(void* object) = nullptr;
};

inline bool isDynamic(const Type& type)
{
    return TypeData::of(type).adaptation != nullptr;
}

inline bool isProxy(const Type& type)
{
    return isDynamic(type) && TypeData::of(type).adaptation->isProxy;
}

inline bool isCloned(const Type& type)
{
    return isDynamic(type) && TypeData::of(type).adaptation->clone;
}

/// Null unless the value is dynamic, and tells its identity.
const void* dataIdentityOf(ObjectRef value);

/// True while this thread's innermost write puts back what was there before.
bool& isRestoringValues();

/// Whether a container or a holder gives only copies of its children of this type.
inline bool givesCopies(const Type& parent, const Type& child)
{
    return isDynamic(parent) && parent.kind() != TypeKind::Struct && !isProxy(child);
}

/// Returns the type as it is declared, without the members of one dynamic struct.
inline const Type& declaredTypeOf(const Type& type)
{
    const TypeData& data = TypeData::of(type);
    return data.counted ? *data.bases.front().type : type;
}

/// Whether the two, which may be null, differ at most in the members of a dynamic struct.
inline bool isSameType(const Type* a, const Type* b)
{
    return a == b || (a && b && declaredTypeOf(*a) == declaredTypeOf(*b));
}

/// Whether it is a dynamic struct, or derives from one.
IQ_REFLECTION_EXPORT bool isDynamicStruct(const Type& type);
/// Returns a dynamic struct with the members that it has now, and any other value as it is.
IQ_REFLECTION_EXPORT ObjectRef identified(ObjectRef value);

inline bool isDynamicMember(const Property& property)
{
    return PropertyData::of(property).counted != nullptr;
}

/// Orders properties so that a dynamic member is the same whatever its specifiers.
struct MemberOrder
{
    bool operator()(const Property* a, const Property* b) const
    {
        const bool isFirstDynamic = a && isDynamicMember(*a);
        if (isFirstDynamic != (b && isDynamicMember(*b)))
            return isFirstDynamic;
        if (!isFirstDynamic)
            return std::less()(a, b);
        return a->type() == b->type() ? a->name() < b->name() : std::less()(&a->type(), &b->type());
    }
};

inline bool isSameMember(const Property* a, const Property* b)
{
    return a == b
        || (a && b && isDynamicMember(*a) && isDynamicMember(*b) && a->type() == b->type()
            && a->name() == b->name());
}

/// A pointer to a Type or a Property that may be kept for any time. A plain one to a dynamic
/// struct's is good only for the present call.
template <class Descriptor>
class Retained
{
public:
    Retained() = default;
    Retained(const Descriptor* descriptor)
        : m_descriptor(descriptor)
    {
        if (const Counted* counted = count())
            counted->retain();
    }
    Retained(const Retained& other)
        : Retained(other.m_descriptor)
    {
    }
    Retained(Retained&& other) noexcept
        : m_descriptor(other.count() ? std::exchange(other.m_descriptor, nullptr)
                                     : other.m_descriptor)
    {
    }
    Retained& operator=(Retained other) noexcept
    {
        std::swap(m_descriptor, other.m_descriptor);
        return *this;
    }
    ~Retained()
    {
        if (const Counted* counted = count())
            counted->release();
    }

    const Descriptor* get() const { return m_descriptor; }
    operator const Descriptor*() const { return m_descriptor; }
    const Descriptor* operator->() const { return m_descriptor; }

private:
    const Counted* count() const
    {
        using Data = std::conditional_t<std::is_same_v<Descriptor, Type>, TypeData, PropertyData>;
        return m_descriptor ? Data::of(*m_descriptor).counted : nullptr;
    }

    const Descriptor* m_descriptor = nullptr;
};

} // namespace inspeqt::detail

/// Each converts to the other, so the algorithms of std::ranges have to be told which to compare.
template <class Descriptor>
struct std::common_type<inspeqt::detail::Retained<Descriptor>, const Descriptor*>
{
    using type = const Descriptor*;
};
template <class Descriptor>
struct std::common_type<const Descriptor*, inspeqt::detail::Retained<Descriptor>>
{
    using type = const Descriptor*;
};
