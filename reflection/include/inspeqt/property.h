#pragma once

#include <inspeqt/value.h>

namespace inspeqt {

namespace detail {
struct PropertyData;
} // namespace detail

/// Describes one reflected member. Like its Type, it is never freed.
///
/// This is the raw layer: no clamps, no read-only specifiers, no undo and no notification, and an
/// accessor's exception reaches the caller. PropertyHandle adds all that. The container is an
/// object of the declaring class or of one derived from it.
class IQ_REFLECTION_EXPORT Property
{
public:
    Property(const Property&) = delete;
    Property& operator=(const Property&) = delete;

    /// The member's name without a leading `m_` or a trailing `_`.
    const std::string& name() const;
    /// `DisplayName`, or else the name in words.
    std::string displayName() const;
    /// `Category`, or else the declaring type's unqualified name.
    const std::string& category() const;
    /// Its specifiers. A doc comment is here as `ToolTip`.
    const Metadata& metadata() const;
    /// The declared type, without `const`.
    const Type& type() const { return *m_type; }
    /// The class in which it is declared, which may be a base of the one that lists it.
    const Type& declaringType() const { return *m_owner; }

    /// As Type::elementType(), for a property that is a container.
    const Type* elementType() const { return m_type->elementType(); }
    /// As Type::keyType().
    const Type* keyType() const { return m_type->keyType(); }
    /// As Type::valueType().
    const Type* valueType() const { return m_type->valueType(); }

    /// Whether reads go through a function.
    bool hasGetter() const;
    /// Whether writes go through a function.
    bool hasSetter() const;
    /// False for a const member, and for a getter with neither field nor setter.
    bool isWritable() const;

    /// The field's address, past any accessor. For a C array, T may be the element's type, and
    /// `index` chooses one. Null for a wrong T, container or index, and where there is no address:
    /// for a bit-field, or a property with no field.
    template <class T = void>
    T* containerPtrToValuePtr(ObjectRef container, std::size_t index = 0) const
    {
        if (container.isConst() && !std::is_const_v<T>)
            return nullptr;
        if constexpr (std::is_void_v<T>)
            return fieldAddress(container, nullptr, index);
        else
            return static_cast<T*>(fieldAddress(container, &typeOf<T>(), index));
    }
    /// The same in a const object.
    template <class T = void, class Container>
        requires std::is_const_v<Container>
    const T* containerPtrToValuePtr(Container* container, std::size_t index = 0) const
    {
        return containerPtrToValuePtr<const T>(ObjectRef(container), index);
    }

    /// Reads through the getter, if there is one. False if T or the container is of a wrong type.
    template <class T>
    bool getValueInContainer(ObjectRef container, T& value) const
    {
        if (m_type != &typeOf<T>())
            return false;
        if constexpr (std::is_scalar_v<T>) {
            if (m_readsField && container.type() == m_owner && container) {
                value = *static_cast<const T*>(field(container));
                return true;
            }
        }
        return read(container.address(), container.type(), &value);
    }
    /// A copy of what the getter gives; invalid if the container is of a wrong type.
    Value getValueInContainer(ObjectRef container) const;

    /// Writes through the setter, if there is one. False if a type is wrong, the container or the
    /// member is const, the value does not fit a bit-field, or the setter refuses.
    template <class T>
    bool setValueInContainer(ObjectRef container, const T& value) const
    {
        if constexpr (std::is_scalar_v<T>) {
            if (m_writesField && m_type == &typeOf<T>() && container.type() == m_owner && container
                && !container.isConst()) {
                *static_cast<T*>(field(container)) = value;
                return true;
            }
        }
        return !container.isConst() && write(container.address(), container.type(), &value);
    }
    /// The same with a type that is known only at run time.
    bool setValueInContainer(ObjectRef container, const Value& value) const;

private:
    friend struct detail::PropertyData;
    Property() = default;
    ~Property() = default;

    void* field(ObjectRef container) const
    {
        return static_cast<char*>(container.address()) + m_offset;
    }
    void* fieldAddress(ObjectRef container, const Type* type, std::size_t index) const;
    /// The container comes in parts, so that the quick way need not keep it in memory.
    bool read(void* container, const Type* type, void* value) const;
    bool write(void* container, const Type* type, ObjectRef value) const;

    const detail::PropertyData* d = nullptr;
    const Type* m_type = nullptr;
    const Type* m_owner = nullptr;
    std::size_t m_offset = 0;
    bool m_readsField = false;
    bool m_writesField = false;
};

} // namespace inspeqt
