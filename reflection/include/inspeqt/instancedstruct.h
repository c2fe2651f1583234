#pragma once

#include <inspeqt/value.h>

namespace inspeqt {

/// Holds one value of any reflected struct, or nothing. The structs need no common base and no
/// virtual function. As a property it has a type picker, which `BaseStruct` limits, and is saved
/// with its "$type".
///     IQ_PROPERTY(BaseStruct = Effect)
///     InstancedStruct onHit = InstancedStruct::of(Burn{.seconds = 3});
///
/// A copy is deep. Content that came through of() is copied by its own copy constructor, and any
/// other as a Value is. A move leaves the content at its address.
class IQ_REFLECTION_EXPORT InstancedStruct
{
public:
    /// Empty.
    InstancedStruct() noexcept;
    /// A default-constructed value; empty if the type is no struct or has no default constructor.
    explicit InstancedStruct(const Type& type);
    /// Takes the value; empty if that is no struct.
    explicit InstancedStruct(Value value);
    InstancedStruct(const InstancedStruct& other);
    InstancedStruct(InstancedStruct&& other) noexcept;
    InstancedStruct& operator=(const InstancedStruct& other);
    InstancedStruct& operator=(InstancedStruct&& other) noexcept;
    ~InstancedStruct();

    /// Takes the value with T's own copy or move constructor.
    template <class T>
        requires std::is_class_v<std::remove_cvref_t<T>>
    static InstancedStruct of(T&& value)
    {
        using Plain = std::remove_cvref_t<T>;
        Copier copy = nullptr;
        if constexpr (detail::claimsCopy<Plain>())
            copy = [](void* to, const void* from) { ::new (to) Plain(detail::as<Plain>(from)); };
        return {Value::of(std::forward<T>(value)), copy};
    }

    /// False when empty.
    explicit operator bool() const { return d != nullptr; }
    /// Null when empty.
    const Type* type() const { return ref().type(); }
    /// The content in place; null when empty.
    ObjectRef ref();
    ObjectRef ref() const;
    /// Destroys the content.
    void reset();

    /// Null unless the content is a T, or derives from T.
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

    /// Compares as Value does.
    bool operator==(const InstancedStruct& other) const;

private:
    using Copier = void (*)(void* storage, const void* value);
    struct Data;
    InstancedStruct(Value value, Copier copy);

    std::unique_ptr<Data> d;
};

/// To reflection it is an owning pointer to a base that every struct has.
template <>
struct IQ_REFLECTION_EXPORT TypeTraits<InstancedStruct>
{
    static constexpr TypeKind kind = TypeKind::Pointer;
    static constexpr Ownership ownership = Ownership::Unique;
    using Element = std::monostate;
    static void fillShape(detail::Shape& shape);
};

} // namespace inspeqt
