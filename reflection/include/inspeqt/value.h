#pragma once

#include <inspeqt/objectref.h>

namespace inspeqt {

class Value;

namespace detail {
/// `construct` must make a `type` in the storage that it is given, or throw.
IQ_REFLECTION_EXPORT Value constructValue(const Type& type, FunctionRef<void(void*)> construct);
} // namespace detail

/// Owns one value of any reflected type. Numbers, strings and other small values are kept inline.
///
/// A struct that is not trivially copyable is copied property by property, so that a copy has the
/// defaults in members that are not reflected. A move keeps them.
class IQ_REFLECTION_EXPORT Value
{
public:
    /// An invalid value.
    Value() = default;
    /// A default-constructed value; invalid if the type has no default constructor.
    explicit Value(const Type& type);
    /// A copy is deep, and is invalid where copyOf() would be.
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    /// Takes the value with T's own copy or move constructor.
    template <class T>
    static Value of(T&& value)
    {
        using Plain = std::remove_cvref_t<T>;
        return detail::constructValue(detail::describeOwned<Plain>(), [&value](void* storage) {
            ::new (storage) Plain(std::forward<T>(value));
        });
    }
    /// Invalid if the object can be neither copied nor default-constructed.
    static Value copyOf(ObjectRef object);

    /// False where it holds nothing, as after a move.
    bool isValid() const { return m_type != nullptr; }
    /// Null when invalid.
    const Type* type() const { return m_type; }
    /// The value in place, until this object is moved, assigned or destroyed.
    ObjectRef ref();
    ObjectRef ref() const;

    /// Null if the value is of another type.
    template <class T>
    T* as()
    {
        return ref().as<T>();
    }
    template <class T>
    const T* as() const
    {
        return ref().as<const T>();
    }

    /// Value text; empty when invalid.
    std::string text() const;

    /// Compares property by property. Unlike with `==` on reals, nan equals nan and 0 is not -0.
    bool operator==(const Value& other) const;

private:
    friend Value detail::constructValue(const Type&, detail::FunctionRef<void(void*)>);
    void take(Value& other) noexcept;
    void release() noexcept;

    const Type* m_type = nullptr;
    void* m_address = nullptr;
    alignas(std::max_align_t) unsigned char m_inline[32];
};

} // namespace inspeqt
