#pragma once

#include <inspeqt/detail/thunks.h>

namespace inspeqt {

namespace detail {
struct FunctionDraft;

template <Receiver Kind, class R, class... P>
Signature<Receiver::None, R, P...> withoutReceiver(Signature<Kind, R, P...>);

/// The Signature of a function, a member function, or a lambda with no `auto` parameter.
template <class Callable>
auto callableSignature()
{
    if constexpr (std::is_class_v<Callable>)
        return decltype(withoutReceiver(signatureOf(&Callable::operator())))();
    else
        return SignatureOf<Callable>();
}

template <class R, class Object, class... P>
auto withReceiver(Signature<Receiver::None, R, Object&, P...>)
    -> Signature<std::is_const_v<Object> ? Receiver::Const : Receiver::Mutable, R, P...>;
template <Receiver Kind, class R, class... P>
    requires(Kind != Receiver::None)
Signature<Kind, R, P...> withReceiver(Signature<Kind, R, P...>);
} // namespace detail

/// Reflects a function that cannot be annotated. Specifiers are written as in an annotation.
/// Copies describe the same function.
///     Result r = FunctionBuilder("scale", &scale, "Pure")
///                    .parameter("value")
///                    .parameter("factor").defaultValue(2.0)
///                    .registerFunction();
class IQ_REFLECTION_EXPORT FunctionBuilder
{
public:
    /// A free or static function, or a lambda.
    template <class Callable>
    FunctionBuilder(std::string_view name, Callable callable, std::string_view specifiers = {})
        : FunctionBuilder(calling<void, decltype(detail::callableSignature<Callable>())>(
              name, std::move(callable), specifiers))
    {
        static_assert(!std::is_member_pointer_v<Callable>, "use TypeBuilder::function()");
    }

    /// A function with a thunk of its own, which wildcards need.
    ///     FunctionBuilder::custom<int(Wildcard& array, const Wildcard& item)>(
    ///         "push", &execPush, "ArrayParm = array, ArrayTypeDependentParams = item");
    template <class Declaration>
    static FunctionBuilder custom(std::string_view name, Thunk thunk,
                                  std::string_view specifiers = {})
    {
        return {name, recordOf<detail::SignatureOf<Declaration*>>(), thunk, nullptr, specifiers};
    }

    /// Names the next parameter. Those that get no name are "arg1", "arg2" and so on.
    FunctionBuilder& parameter(std::string_view name, std::string_view specifiers = {});
    /// The default argument of the parameter last named. `Wildcard()` lets a call leave one out.
    template <class T>
    FunctionBuilder& defaultValue(T value)
    {
        if constexpr (std::is_null_pointer_v<T> || std::is_same_v<T, std::nullopt_t>)
            return setDefault({});
        else if constexpr (detail::BorrowedText<T>)
            return setDefault(Value::of(detail::ownedText(value)));
        else
            return setDefault(Value::of(std::move(value)));
    }

    /// Makes it a global function, in place of any other of its name. It fails, and registers
    /// nothing, if a specifier, a name or a default is wrong.
    [[nodiscard]] Result registerFunction();

private:
    template <class>
    friend class TypeBuilder;
    friend struct detail::FunctionDraft;
    FunctionBuilder(std::string_view name, const detail::SignatureRecord& signature, Thunk thunk,
                    std::shared_ptr<void> callable, std::string_view specifiers);

    template <class Signature>
    static const detail::SignatureRecord& recordOf()
    {
        return Signature::template Records<FunctionBuilder>::record;
    }

    template <class Owner, class Signature, class Callable>
    static FunctionBuilder calling(std::string_view name, Callable callable,
                                   std::string_view specifiers)
    {
        const Thunk thunk = [](void* context, Frame& frame, void* result) {
            Signature::template callOn<Owner>(
                detail::as<Callable>(detail::FrameAccess::callable(frame)), context, frame, result);
        };
        return {name, recordOf<Signature>(), thunk, std::make_shared<Callable>(std::move(callable)),
                specifiers};
    }

    FunctionBuilder& setDefault(Value value);

    std::shared_ptr<detail::FunctionDraft> d;
};

} // namespace inspeqt
