#pragma once

#include <inspeqt/functionbuilder.h>

namespace inspeqt {

namespace detail {
/// The part of TypeBuilder that does not depend on the type.
class IQ_REFLECTION_EXPORT TypeDraft
{
public:
    TypeDraft(const Type& type, std::string_view name, std::string_view specifiers);
    void addBase(const BaseRecord& base);
    /// The hooks stay at their address for as long as the draft lives.
    PropertyHooks& addProperty(const PropertyRecord& record, std::string_view name,
                               std::string_view specifiers);
    void addEnumerator(std::string_view name, std::int64_t value, std::string_view specifiers);
    void setDefault(std::function<void(void* storage)> construct);
    Result commit();

private:
    struct Data;
    std::shared_ptr<Data> d;
};

/// Commits the draft and gives its type the functions, unless one of them is wrong.
IQ_REFLECTION_EXPORT Result commitType(TypeDraft& draft, const Type& type,
                                       std::span<const FunctionBuilder> functions);
} // namespace detail

/// Gives one property of a TypeBuilder its accessors and hooks. Each is a member function, or any
/// callable that takes the owner first. Valid until the type is registered.
template <class Owner, class T>
class PropertyBuilder
{
public:
    /// `T (const Owner&)`, or one that returns a reference.
    template <class Getter>
    PropertyBuilder& getter(Getter get)
    {
        m_binder.getter(std::move(get));
        return *this;
    }
    /// `void (Owner&, T)`; it may return bool or Result to refuse.
    template <class Setter>
    PropertyBuilder& setter(Setter set)
    {
        m_binder.setter(std::move(set));
        return *this;
    }
    /// `void (Owner&)`, called after a change inside the property.
    template <class Hook>
    PropertyBuilder& onChanged(Hook hook)
    {
        m_binder.onChanged(std::move(hook));
        return *this;
    }
    /// `std::string (const Owner&, const T&)`; a message refuses the value. It may return bool or
    /// Result instead.
    template <class Validator>
    PropertyBuilder& validator(Validator validate)
    {
        m_binder.validator(std::move(validate));
        return *this;
    }
    /// Returns a range of strings, which the panel offers as the choices.
    template <class Provider>
    PropertyBuilder& options(Provider provide)
    {
        m_binder.options(std::move(provide));
        return *this;
    }

private:
    template <class>
    friend class TypeBuilder;
    explicit PropertyBuilder(detail::PropertyHooks& hooks)
        : m_binder(hooks)
    {
    }

    detail::HookBinder<Owner, T> m_binder;
};

/// Reflects a class or an enum that cannot be annotated: third-party code, or an instance of a
/// class template. Specifiers are written as in an annotation. Types may be registered in any
/// order.
///     TypeBuilder<Range<float>> range("FloatRange");
///     range.field("low", &Range<float>::low, "ClampMin = 0");
///     range.property("span", &Range<float>::span).setter(&Range<float>::setSpan);
///     Result r = range.registerType();
template <class T>
class TypeBuilder
{
public:
    /// `name` is what files and findType() know the type by.
    explicit TypeBuilder(std::string_view name, std::string_view specifiers = {})
        : m_draft(detail::internDescribed<T, TypeBuilder>(), name, specifiers)
    {
    }

    /// Inherits the properties and functions of a base, which may be registered later.
    template <class Base>
        requires(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>)
    void base()
    {
        m_draft.addBase(detail::baseRecord<T, Base, TypeBuilder>());
    }

    /// What a new element holds, and a reset goes back to, in place of `T()`: for a class whose
    /// constructor leaves no useful value, such as a quaternion.
    void defaultValue(const T& value)
        requires(std::is_class_v<T> && detail::claimsCopy<T>())
    {
        m_draft.setDefault([value](void* storage) { ::new (storage) T(value); });
    }

    /// Lets a duplicate and undo use `T`'s copy constructor, which keeps the members that are not
    /// reflected. An aggregate needs no such call; of another class no trait tells whether its
    /// copy constructor compiles.
    void copyable()
        requires(std::is_class_v<T> && std::is_copy_constructible_v<T>)
    {
        detail::internDescribed<T, TypeBuilder, true>();
    }

    /// A data member: a pointer to it, or a callable that takes a `T&` and returns a reference.
    template <class Member>
    auto field(std::string_view name, Member member, std::string_view specifiers = {})
    {
        using Reference = std::invoke_result_t<Member&, T&>;
        static_assert(std::is_lvalue_reference_v<Reference>, "use property() for a getter");
        using Field = std::remove_cvref_t<Reference>;
        detail::PropertyHooks& hooks =
            add<Field>(name, specifiers, std::is_const_v<std::remove_reference_t<Reference>>);
        hooks.address = [member](void* owner) {
            return detail::unconst(std::addressof(std::invoke(member, detail::as<T>(owner))));
        };
        return PropertyBuilder<T, Field>(hooks);
    }

    /// A property with no field. It is read-only and not saved until it is given a setter.
    template <class Getter>
    auto property(std::string_view name, Getter get, std::string_view specifiers = {})
    {
        using Returned = std::remove_cvref_t<std::invoke_result_t<Getter&, T&>>;
        PropertyBuilder<T, Returned> builder(add<Returned>(name, specifiers, false));
        builder.getter(std::move(get));
        return builder;
    }

    /// A member function, or any callable that takes a `T&` or a `const T&` first. What comes back
    /// names its parameters; registerType() registers it.
    ///     range.function("widen", &Range<float>::widen).parameter("by").defaultValue(1);
    template <class Callable>
    FunctionBuilder function(std::string_view name, Callable callable,
                             std::string_view specifiers = {})
    {
        using Signature = decltype(detail::withReceiver(detail::callableSignature<Callable>()));
        return m_functions.emplace_back(
            FunctionBuilder::calling<T, Signature>(name, std::move(callable), specifiers));
    }

    /// The same for a function that takes no object.
    template <class Callable>
    FunctionBuilder staticFunction(std::string_view name, Callable callable,
                                   std::string_view specifiers = {})
    {
        return m_functions.emplace_back(name, std::move(callable), specifiers);
    }

    /// A function with a thunk of its own. `Pointer` is the type of a pointer to it, such as
    /// `int (T::*)(const Wildcard&)`, or `int (*)(const Wildcard&)` for a static one.
    template <class Pointer>
    FunctionBuilder customFunction(std::string_view name, Thunk thunk,
                                   std::string_view specifiers = {})
    {
        return m_functions.emplace_back(
            FunctionBuilder(name, FunctionBuilder::recordOf<detail::SignatureOf<Pointer>>(), thunk,
                            nullptr, specifiers));
    }

    /// Names one value of an enum.
    template <class Enum = T>
        requires(std::is_enum_v<T> && std::is_same_v<Enum, T>)
    void enumerator(std::string_view name, Enum value, std::string_view specifiers = {})
    {
        m_draft.addEnumerator(name, static_cast<std::int64_t>(value), specifiers);
    }

    /// Publishes the type. It fails, and registers nothing, if a specifier is wrong, a name is used
    /// twice, or the type is already reflected. Near misses of known keys come back as warnings.
    [[nodiscard]] Result registerType()
    {
        return detail::commitType(m_draft, typeOf<T>(), m_functions);
    }

private:
    template <class Field>
    detail::PropertyHooks& add(std::string_view name, std::string_view specifiers, bool isConst)
    {
        detail::PropertyRecord record;
        record.type = &detail::describe<Field, TypeBuilder>;
        record.isConst = isConst;
        return m_draft.addProperty(record, name, specifiers);
    }

    detail::TypeDraft m_draft;
    std::vector<FunctionBuilder> m_functions;
};

} // namespace inspeqt
