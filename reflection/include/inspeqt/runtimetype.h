#pragma once

// Types that are made while the program runs. They have the same descriptors, specifiers and
// editors as compiled ones and, like those, are never freed. `Value(type)` makes an instance.

#include <inspeqt/result.h>
#include <inspeqt/value.h>

#include <functional>

namespace inspeqt {

namespace detail {
struct RuntimeField;
struct RuntimeStruct;
struct PendingType;
} // namespace detail

/// Gives one field of a RuntimeStructBuilder its default and its hooks. Valid for as long as the
/// builder is. `owner` is the instance that the field belongs to.
class IQ_REFLECTION_EXPORT RuntimeFieldBuilder
{
public:
    /// What a new instance holds; it must be of the field's type.
    RuntimeFieldBuilder& defaultValue(Value value);
    /// The same, as value text.
    RuntimeFieldBuilder& defaultText(std::string_view text);
    /// Adds a specifier whose value needs no quoting, such as a label that a user has typed.
    RuntimeFieldBuilder& specifier(std::string_view key, std::string_view value);

    /// Called after a change inside the field.
    RuntimeFieldBuilder& onChanged(std::function<void(ObjectRef owner)> hook);
    /// A failure refuses the value.
    RuntimeFieldBuilder&
    validator(std::function<Result(ObjectRef owner, ObjectRef value)> validate);
    /// Lists the choices that the panel offers.
    RuntimeFieldBuilder& options(std::function<std::vector<std::string>(ObjectRef owner)> provide);

private:
    friend class RuntimeStructBuilder;
    explicit RuntimeFieldBuilder(detail::RuntimeField& field)
        : d(&field)
    {
    }

    detail::RuntimeField* d;
};

/// Makes a struct. Specifiers are written as in an annotation.
///     RuntimeStructBuilder door("Door");
///     door.field("speed", typeOf<float>(), "ClampMin = 0, Units = m/s").defaultText("1.5");
///     door.field("keys", arrayOf(typeOf<std::string>()));
///     if (door.registerType())
///         Value instance(door.type());
class IQ_REFLECTION_EXPORT RuntimeStructBuilder
{
public:
    /// `name` is what files and findType() know the type by.
    explicit RuntimeStructBuilder(std::string_view name, std::string_view specifiers = {});

    /// The type. It is opaque until it is built, but arrayOf() and its kin take it at once, so a
    /// struct can hold others of its own kind.
    const Type& type() const;

    /// Inherits from a reflected struct, compiled or not, that has a default constructor.
    void base(const Type& base);
    /// The name may be any text. The type must have a default constructor.
    RuntimeFieldBuilder field(std::string_view name, const Type& type,
                              std::string_view specifiers = {});
    /// The same for a C++ type.
    template <class T>
    RuntimeFieldBuilder field(std::string_view name, std::string_view specifiers = {})
    {
        return field(name, detail::describeOwned<T>(), specifiers);
    }

    /// Completes the type. It fails, and leaves the type opaque, if a specifier or a default is
    /// wrong, or a name is used twice. Near misses of known keys come back as warnings.
    [[nodiscard]] Result build();
    /// As build(), and lists the type, for findType(), files and type pickers. It also fails if
    /// another type has the name; a TypeModule can free that.
    [[nodiscard]] Result registerType();

private:
    std::shared_ptr<detail::RuntimeStruct> d;
};

/// Makes an enum, whose values are `std::int64_t`; or flags, with the specifier `Flags`.
class IQ_REFLECTION_EXPORT RuntimeEnumBuilder
{
public:
    /// `name` is what findType() knows the type by.
    explicit RuntimeEnumBuilder(std::string_view name, std::string_view specifiers = {});

    /// The type. It is opaque until it is built.
    const Type& type() const;
    /// A new value is the first enumerator; for flags, none of them.
    void enumerator(std::string_view name, std::int64_t value, std::string_view specifiers = {});

    /// As RuntimeStructBuilder::build().
    [[nodiscard]] Result build();
    /// As RuntimeStructBuilder::registerType().
    [[nodiscard]] Result registerType();

private:
    std::shared_ptr<detail::PendingType> d;
};

// Containers of any type that has a default constructor. The same parts give the same type, which
// is never that of a C++ container: reach the elements by a handle or a script helper.

/// An array that can grow and shrink.
IQ_REFLECTION_EXPORT const Type& arrayOf(const Type& element);
/// A value that may be absent, as it is at first.
IQ_REFLECTION_EXPORT const Type& optionalOf(const Type& element);
/// A set, which is kept sorted: numbers and enums by value, all else by value text.
IQ_REFLECTION_EXPORT const Type& setOf(const Type& element);
/// A map, whose keys are sorted as a set's are.
IQ_REFLECTION_EXPORT const Type& mapOf(const Type& key, const Type& value);

} // namespace inspeqt
