#pragma once

// Turns the arguments and the result of a typed call into ObjectRefs.

#include <inspeqt/result.h>
#include <inspeqt/value.h>

namespace inspeqt {
template <class T>
class CallResult;
} // namespace inspeqt

namespace inspeqt::detail {

/// Gives the ObjectRef to an argument of a typed call, for as long as that call lasts.
template <class T>
auto asArgument(T& value)
{
    using Plain = std::remove_cv_t<T>;
    if constexpr (std::is_same_v<Plain, ObjectRef>) {
        return ObjectRef(value);
    } else if constexpr (std::is_same_v<Plain, Value>) {
        return value.ref();
    } else if constexpr (std::is_null_pointer_v<Plain> || std::is_same_v<Plain, std::nullopt_t>) {
        return ObjectRef();
    } else if constexpr (std::is_same_v<std::decay_t<const Plain>, const char*>
                         || std::is_same_v<Plain, std::string_view>) {
        struct Text
        {
            operator ObjectRef() const { return &text; }
            std::string text;
        };
        return Text{std::string(value)};
    } else {
        return ObjectRef(std::addressof(value));
    }
}

template <class Return>
struct TypedCall
{
    template <class Invoke>
    static auto run(const Invoke& invoke)
    {
        if constexpr (std::is_void_v<Return>) {
            return invoke(ObjectRef());
        } else {
            CallResult<Return> outcome;
            if (Result result = invoke(std::addressof(outcome.m_value)); !result)
                static_cast<Result&>(outcome) = std::move(result);
            return outcome;
        }
    }
};

template <class T>
concept PlainNumber =
    std::is_same_v<T, std::remove_cv_t<T>> && (std::is_arithmetic_v<T> || std::is_enum_v<T>);

template <class Return, class... Parameters>
inline constexpr bool hasShortcut =
    (std::is_void_v<Return> || PlainNumber<Return>) && (PlainNumber<Parameters> && ...);

/// The way past the Frame, for a caller who has exactly the function's own signature.
struct Shortcut
{
    const std::type_info* signature = nullptr; ///< That of `Return(Parameters...)`.
    const void* entry = nullptr; ///< Points at a `Return (*)(void* context, Parameters...)`.
};

/// Function::invoke() by name: a function of the object's most derived class, or else a global one.
IQ_REFLECTION_EXPORT Result invokeFunction(ObjectRef object, std::string_view name,
                                           std::span<const ObjectRef> arguments,
                                           ObjectRef result = {});

} // namespace inspeqt::detail
