#pragma once

#include <inspeqt/metadata.h>

#include <cstddef>
#include <cstdint>
#include <iterator>

namespace inspeqt {

class Function;
class Property;

namespace detail {
struct TypeData;
} // namespace detail

/// What generic code branches on.
enum class TypeKind {
    Opaque, ///< Nothing describes it. It has a read-only row and is not saved.
    Bool,
    Integer,
    Real,
    String,
    Enum,
    Struct,
    Array,
    Map,
    Set,
    Optional,
    Variant,
    Pointer,
};

/// How a pointer holds what it points at.
enum class Ownership { Borrowed, Unique, Shared, Weak };

/// One named value of an enum.
struct Enumerator
{
    std::string name;
    std::int64_t value = 0; ///< An unsigned value above INT64_MAX keeps its bits.
    Metadata metadata;

    /// `DisplayName`, or else the name in words.
    IQ_REFLECTION_EXPORT std::string displayName() const;
};

/// A list of properties. It stays valid for as long as it is kept.
class PropertyList
{
public:
    /// Yields `const Property&`. It is good for as long as its list is.
    class Iterator
    {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = Property;
        using difference_type = std::ptrdiff_t;
        using pointer = const Property*;
        using reference = const Property&;

        Iterator() = default;
        explicit Iterator(const Property* const* position)
            : m_position(position)
        {
        }
        reference operator*() const { return **m_position; }
        pointer operator->() const { return *m_position; }
        Iterator& operator++()
        {
            ++m_position;
            return *this;
        }
        Iterator operator++(int) { return Iterator(m_position++); }
        bool operator==(const Iterator&) const = default;

    private:
        const Property* const* m_position = nullptr;
    };

    /// A list is a range, in order of declaration.
    Iterator begin() const { return Iterator(m_items->data()); }
    Iterator end() const { return Iterator(m_items->data() + m_items->size()); }
    std::size_t size() const { return m_items->size(); }
    bool empty() const { return m_items->empty(); }
    /// `index` must be below size().
    const Property& operator[](std::size_t index) const { return *(*m_items)[index]; }

private:
    friend class Function;
    friend class Type;
    explicit PropertyList(std::shared_ptr<const std::vector<const Property*>> items)
        : m_items(std::move(items))
    {
    }

    std::shared_ptr<const std::vector<const Property*>> m_items;
};

/// Describes one type. There is one Type for each in a process, and it is never freed, so
/// addresses may be kept and compared. Get it from typeOf<T>() or findType().
///
/// The exception is a handle's contentType() for a dynamic struct, such as a PropertyBag. That Type
/// and its properties last until the struct's members change, or for as long as properties() is
/// kept.
class IQ_REFLECTION_EXPORT Type
{
public:
    Type(const Type&) = delete;
    Type& operator=(const Type&) = delete;

    /// Qualified, as in "scene::Lamp".
    const std::string& name() const;
    /// `DisplayName`, or else the unqualified name in words.
    std::string displayName() const;
    /// Opaque until something has described the type.
    TypeKind kind() const { return m_kind; }
    /// Its specifiers. A doc comment is here as `ToolTip`.
    const Metadata& metadata() const;
    /// `sizeof`; 0 while the type has only been seen incomplete.
    std::size_t size() const;
    /// `alignof`; 0 where size() is.
    std::size_t alignment() const;

    /// Every property, the bases' first. A base that is inherited twice counts once.
    PropertyList properties() const;
    /// The same without those of the bases.
    PropertyList ownProperties() const;
    /// The properties of a category and its subcategories: "Light" includes "Light|Shadow".
    PropertyList propertiesIn(std::string_view category) const;
    /// Null if there is none. Of two properties with one name, the later is found by that name and
    /// the earlier as "Base::name".
    const Property* findProperty(std::string_view name) const;

    /// Every function, the bases' first. A function hides those of its name in the bases.
    std::vector<const Function*> functions() const;
    /// Null if there is none.
    const Function* findFunction(std::string_view name) const;

    /// The direct bases, in order.
    std::vector<const Type*> bases() const;
    /// True for the type itself, and for its bases at any depth.
    bool inherits(const Type& base) const;

    /// What an array, a set, an optional or a pointer holds; else null.
    const Type* elementType() const;
    /// A map's key or a set's element; else null.
    const Type* keyType() const;
    /// A map's value; else null.
    const Type* valueType() const;
    /// A variant's types, in order.
    std::span<const Type* const> alternatives() const;

    /// An enum's names, in order of declaration, aliases included.
    std::span<const Enumerator> enumerators() const;
    /// True for an enum with `Flags`.
    bool isFlags() const;

    /// A type equals only itself.
    bool operator==(const Type& other) const { return this == &other; }

private:
    friend struct detail::TypeData;
    explicit Type(detail::TypeData* data)
        : d(data)
    {
    }
    ~Type() = default;

    detail::TypeData* d;
    TypeKind m_kind = TypeKind::Opaque;
};

/// The reflected struct or enum with this name or `FormerName`. An unqualified name does where it
/// is unambiguous. Null if there is none.
IQ_REFLECTION_EXPORT const Type* findType(std::string_view name);

/// Every reflected struct and enum, in order of registration.
IQ_REFLECTION_EXPORT std::vector<const Type*> registeredTypes();

} // namespace inspeqt
