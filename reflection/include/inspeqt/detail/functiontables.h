#pragma once

// What generated code needs for IQ_FUNCTION. Nothing else includes this.

#include <inspeqt/detail/thunks.h>

namespace inspeqt::detail {

/// Registers functions that stand in a namespace.
IQ_REFLECTION_EXPORT void registerFunctions(const FunctionRecord* functions);

/// The class's native event of this name; null unless an override is bound to it somewhere.
IQ_REFLECTION_EXPORT const Function* overriddenEvent(const Type& type, std::string_view name);

/// Throws what the call throws, and a `std::runtime_error` if it fails otherwise.
IQ_REFLECTION_EXPORT void fireEvent(const Function& event, const void* object,
                                    std::initializer_list<ObjectRef> arguments, void* result);

/// Each picks a function from its overloads by its parameters. `Declaration` is `void(P...)`.
template <class Declaration>
struct Overload;
template <class... P>
struct Overload<void(P...)>
{
    template <class R>
    static constexpr auto plain(R (*pointer)(P...))
    {
        return pointer;
    }
    template <class R, class C>
    static constexpr auto plain(R (C::*pointer)(P...))
    {
        return pointer;
    }
    template <class R, class C>
    static constexpr auto plain(R (C::*pointer)(P...) &)
    {
        return pointer;
    }
    template <class R, class C>
    static constexpr auto constant(R (C::*pointer)(P...) const)
    {
        return pointer;
    }
    template <class R, class C>
    static constexpr auto constant(R (C::*pointer)(P...) const&)
    {
        return pointer;
    }
};

template <class Owner, auto Pointer, class R, class... P>
inline constexpr R (*shortcutEntry)(void*, P...) =
    []([[maybe_unused]] void* context, P... arguments) {
        if constexpr (std::is_member_function_pointer_v<decltype(Pointer)>)
            return (as<Owner>(context).*Pointer)(arguments...);
        else
            return Pointer(arguments...);
    };

/// Empty unless the function takes and returns only numbers, bools and enums.
template <class Owner, auto Pointer>
constexpr Shortcut shortcutOf()
{
    return []<Receiver Kind, class R, class... P>(Signature<Kind, R, P...>) -> Shortcut {
        if constexpr (hasShortcut<R, P...>)
            return {&typeid(R(P...)), &shortcutEntry<Owner, Pointer, R, P...>};
        else
            return {};
    }(SignatureOf<decltype(Pointer)>());
}

/// The body of a native event, where an override may be bound.
template <class Signature, class... Arguments>
typename Signature::Return fire(const Function& event, const void* object, Arguments&... arguments)
{
    using Return = typename Signature::Return;
    static_assert(std::is_void_v<Return> || std::is_same_v<Return, Result>
                      || std::is_same_v<typename ReturnOf<Return>::Stored, Return>,
                  "a NativeEvent returns nothing, or a value with a default constructor");
    const auto call = [&](void* result) {
        fireEvent(event, object, {ObjectRef(asArgument(arguments))...}, result);
    };
    if constexpr (std::is_void_v<Return>) {
        call(nullptr);
    } else if constexpr (std::is_same_v<Return, Result>) {
        try {
            call(nullptr);
            return {};
        } catch (const std::exception& error) {
            return Result::failure(error.what());
        }
    } else {
        Return result{};
        call(std::addressof(result));
        return result;
    }
}

} // namespace inspeqt::detail
