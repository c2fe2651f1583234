#pragma once

#include <inspeqt/detail/describe.h>

#ifdef IQ_QT_LIB
#include <inspeqt/detail/qtanchor.h>
#endif

namespace inspeqt {

/// The descriptor of T. A class that nothing has reflected is TypeKind::Opaque; if it is registered
/// later, the same descriptor is completed.
template <class T>
const Type& typeOf()
{
    return detail::describe<std::remove_cvref_t<T>>();
}

/// An address with its type. It owns nothing, and is meant to be passed, not kept.
class IQ_REFLECTION_EXPORT ObjectRef
{
public:
    ObjectRef() = default;
    ObjectRef(std::nullptr_t) {}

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
    ObjectRef(const void* address, const Type& type)
        : m_address(detail::unconst(address))
        , m_type(&type)
        , m_isConst(true)
    {
    }

    explicit operator bool() const { return m_address != nullptr; }
    /// Null for a default ObjectRef.
    const Type* type() const { return m_type; }
    /// Must not be written through when isConst().
    void* address() const { return m_address; }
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
