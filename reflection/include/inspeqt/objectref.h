#pragma once

#include <inspeqt/detail/describe.h>

#ifdef IQ_QT_LIB
#include <inspeqt/detail/qtanchor.h>
#endif

#ifndef Q_MOC_RUN
#include <atomic>
#endif

namespace inspeqt {

/// The descriptor of T. A class that nothing has reflected is TypeKind::Opaque; if it is registered
/// later, the same descriptor is completed.
template <class T>
inline const Type& typeOf()
{
    // A guarded static would be too large for compilers to inline.
    static constinit std::atomic<const Type*> known = nullptr;
    const Type* type = known.load(std::memory_order_acquire);
    if (!type) [[unlikely]] {
        type = &detail::describe<std::remove_cvref_t<T>>();
        known.store(type, std::memory_order_release);
    }
    return *type;
}

/// An address with its type. It owns nothing, and is meant to be passed, not kept.
class IQ_REFLECTION_EXPORT ObjectRef
{
public:
    /// No object.
    ObjectRef() = default;
    /// No object.
    ObjectRef(std::nullptr_t) {}

    /// The object as its static type; see mostDerived().
    template <class T>
        requires std::is_object_v<T>
    ObjectRef(T* object)
        : m_address(detail::unconst(object))
        , m_type(&typeOf<T>())
        , m_isConst(std::is_const_v<T>)
    {
    }

    /// `address` must be that of a `type` itself, not of a class derived from it.
    ObjectRef(void* address, const Type& type)
        : m_address(address)
        , m_type(&type)
    {
    }
    /// The same for an object that must not be written.
    ObjectRef(const void* address, const Type& type)
        : m_address(detail::unconst(address))
        , m_type(&type)
        , m_isConst(true)
    {
    }

    /// False where the address is null.
    explicit operator bool() const { return m_address != nullptr; }
    /// Null for a default ObjectRef.
    const Type* type() const { return m_type; }
    /// Must not be written through when isConst().
    void* address() const { return m_address; }
    /// True if it was made from a pointer to const.
    bool isConst() const { return m_isConst; }

    /// The same object as its most derived reflected class.
    ObjectRef mostDerived() const;
    /// The same object as a base or as a derived class; null if it is no such thing.
    ObjectRef castTo(const Type& type) const;

    /// Null if the object is no T, or is const while T is not.
    template <class T>
    T* as() const
    {
        if (m_isConst && !std::is_const_v<T>)
            return nullptr;
        const Type& wanted = typeOf<T>();
        return static_cast<T*>(m_type == &wanted ? m_address : castTo(wanted).m_address);
    }

private:
    ObjectRef moved(void* address, const Type& type) const;

    void* m_address = nullptr;
    const Type* m_type = nullptr;
    bool m_isConst = false;
};

} // namespace inspeqt
