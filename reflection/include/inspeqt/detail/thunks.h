#pragma once

// Turns a C++ signature into a record and a thunk.

#include <inspeqt/detail/generated.h>
#include <inspeqt/frame.h>

#include <tuple>

namespace inspeqt::detail {

enum class Passing : unsigned char {
    In,
    Out,      ///< A reference that is not const.
    Consumed, ///< It cannot be copied, so the function moves from the argument.
};

struct ParameterShape
{
    const Type& (*type)() = nullptr;
    Passing passing = Passing::In;
};

enum class Receiver : unsigned char { None, Mutable, Const };

struct SignatureRecord
{
    std::span<const ParameterShape> parameters;
    const Type& (*result)() = nullptr; ///< Null for `void` and Result.
    Receiver receiver = Receiver::None;
};

struct ParameterRecord
{
    const char* name = nullptr;
    const SpecifierRecord* specifiers = nullptr;
    Value (*makeDefault)() = nullptr;
};

/// Lists of these end with a null name.
struct FunctionRecord
{
    const char* name = nullptr;
    const SpecifierRecord* specifiers = nullptr;
    const SignatureRecord* signature = nullptr;
    const ParameterRecord* parameters = nullptr;
    Thunk thunk = nullptr;
    Shortcut shortcut = {};
};

struct IQ_REFLECTION_EXPORT FrameAccess
{
    /// Every argument, each of its parameter's type.
    static const ObjectRef* arguments(Frame& frame)
    {
        if (frame.m_source)
            prepareOutArguments(frame);
        return frame.m_arguments.data();
    }
    static void prepareOutArguments(Frame& frame);
    /// What a builder was given to call.
    static void* callable(const Frame& frame);

    static std::span<const ObjectRef> given(const Frame& frame) { return frame.m_arguments; }
    /// Whatever `body` throws passes through.
    template <class Body>
    static Result run(const Function& function, void* context, std::span<const ObjectRef> arguments,
                      void* result, ArgumentSource* source, const Body& body)
    {
        Frame frame(function, context, arguments, result, source);
        body(frame);
        return std::move(frame.m_outcome);
    }
};

template <class T>
concept BorrowedText = std::is_same_v<T, std::string_view> || std::is_same_v<T, const char*>;

template <class Text>
std::string ownedText(Text text)
{
    if constexpr (std::is_pointer_v<Text>)
        return text ? text : "";
    else
        return std::string(text);
}

template <class T, class Tag>
const Type& describeArgument()
{
    if constexpr (isUsable<T, Tag>())
        return describeOwned<T, Tag>();
    else
        return describe<T, Tag>();
}

template <class Declared>
struct ParameterOf
{
    using Plain = std::remove_cvref_t<Declared>;
    static constexpr bool isOut =
        std::is_lvalue_reference_v<Declared> && !std::is_const_v<std::remove_reference_t<Declared>>;
    static constexpr bool isText = BorrowedText<Plain> && !isOut;
    using Stored = std::conditional_t<isText, std::string, Plain>;

    static constexpr Passing passing()
    {
        if constexpr (std::is_lvalue_reference_v<Declared>)
            return isOut ? Passing::Out : Passing::In;
        else
            return claimsCopy<Plain>() ? Passing::In : Passing::Consumed;
    }

    static decltype(auto) from(ObjectRef argument)
    {
        Stored& value = *static_cast<Stored*>(argument.address());
        if constexpr (isText && std::is_pointer_v<Plain>)
            return value.c_str();
        else if constexpr (passing() == Passing::Consumed)
            return std::move(value);
        else if constexpr (isOut)
            return static_cast<Stored&>(value);
        else if constexpr (std::is_rvalue_reference_v<Declared>)
            return Stored(value);
        else
            return static_cast<const Stored&>(value);
    }

    /// A default argument; invalid if it cannot be kept.
    static Value keep([[maybe_unused]] Declared value)
    {
        if constexpr (isText)
            return Value::of(ownedText(value));
        else if constexpr (!std::is_lvalue_reference_v<Declared>)
            return Value::of(std::move(value));
        else if constexpr (claimsCopy<Plain>())
            return Value::of(value);
        else
            return {};
    }
};

template <class Declared>
struct ReturnOf
{
    using Plain = std::remove_cvref_t<Declared>;

    static auto stored()
    {
        if constexpr (std::is_void_v<Plain> || std::is_same_v<Plain, Result>)
            return std::type_identity<void>();
        else if constexpr (BorrowedText<Plain>)
            return std::type_identity<std::string>();
        else if constexpr (std::is_lvalue_reference_v<Declared> && !isCopied())
            return std::type_identity<std::remove_reference_t<Declared>*>();
        else if constexpr (std::is_default_constructible_v<Plain>
                           && std::is_move_assignable_v<Plain>)
            return std::type_identity<Plain>();
        else
            return std::type_identity<Value>();
    }
    /// A reference to a class that is not const stands for that very object.
    static constexpr bool isCopied()
    {
        if constexpr (!Complete<Plain, Declared> || std::is_void_v<Plain>)
            return false; // NOLINT(bugprone-branch-clone)
        else if constexpr (std::is_class_v<Plain> && !HasTraits<Plain>
                           && (std::is_polymorphic_v<Plain> || std::is_same_v<Declared, Plain&>))
            return false;
        else
            return !std::is_array_v<Plain> && claimsCopy<Plain>();
    }
    using Stored = typename decltype(stored())::type;

    template <class Returned>
    static void store(Frame& frame, [[maybe_unused]] void* result, Returned&& value)
    {
        if constexpr (std::is_same_v<Plain, Result>)
            frame.check(value);
        else if constexpr (BorrowedText<Plain>)
            as<Stored>(result) = ownedText(value);
        else if constexpr (std::is_same_v<Stored, Plain>)
            as<Stored>(result) = std::forward<Returned>(value);
        else if constexpr (std::is_same_v<Stored, Value>)
            as<Value>(result) = Value::of(std::forward<Returned>(value));
        else
            as<Stored>(result) = std::addressof(value);
    }
};

template <Receiver Kind, class R, class... Parameters>
struct Signature
{
    using Return = R;
    template <std::size_t Index>
    using Declared = std::tuple_element_t<Index, std::tuple<Parameters...>>;
    template <std::size_t Index>
    using Parameter = ParameterOf<Declared<Index>>;
    static constexpr std::size_t count = sizeof...(Parameters);
    static constexpr Receiver receiver = Kind;

    template <class Tag>
    struct Records
    {
        static constexpr ParameterShape parameters[] = {
            {&describeArgument<typename ParameterOf<Parameters>::Stored, Tag>,
             ParameterOf<Parameters>::passing()}...,
            {}};
        static constexpr auto result() -> const Type& (*)()
        {
            if constexpr (std::is_void_v<typename ReturnOf<R>::Stored>)
                return nullptr;
            else
                return &describeOwned<typename ReturnOf<R>::Stored, Tag>;
        }
        static constexpr SignatureRecord record = {{parameters, count}, result(), Kind};
    };

    /// Calls `callable`, with `object` first if there is one.
    template <class Callable, std::size_t... Indexes, class... Object>
    static void call(Callable&& callable, Frame& frame, [[maybe_unused]] void* result,
                     std::index_sequence<Indexes...>, Object&... object)
    {
        [[maybe_unused]] const ObjectRef* arguments = FrameAccess::arguments(frame);
        const auto make = [&]() -> decltype(auto) {
            if constexpr (std::is_member_function_pointer_v<std::remove_cvref_t<Callable>>)
                return ((object, ...)
                        .*callable)(ParameterOf<Parameters>::from(arguments[Indexes])...);
            else
                return callable(object..., ParameterOf<Parameters>::from(arguments[Indexes])...);
        };
        if constexpr (std::is_void_v<R>)
            make();
        else
            ReturnOf<R>::store(frame, result, make());
    }

    template <class Owner, class Callable>
    static void callOn(Callable&& callable, [[maybe_unused]] void* context, Frame& frame,
                       void* result)
    {
        if constexpr (Kind == Receiver::None)
            call(callable, frame, result, std::index_sequence_for<Parameters...>());
        else
            call(callable, frame, result, std::index_sequence_for<Parameters...>(),
                 as<Owner>(context));
    }
};

// These only name the Signature of a pointer to a function, which may be `noexcept`.
template <class R, class... P>
Signature<Receiver::None, R, P...> signatureOf(R (*)(P...));
template <class R, class C, class... P>
Signature<Receiver::Mutable, R, P...> signatureOf(R (C::*)(P...));
template <class R, class C, class... P>
Signature<Receiver::Mutable, R, P...> signatureOf(R (C::*)(P...) &);
template <class R, class C, class... P>
Signature<Receiver::Const, R, P...> signatureOf(R (C::*)(P...) const);
template <class R, class C, class... P>
Signature<Receiver::Const, R, P...> signatureOf(R (C::*)(P...) const&);

template <class Pointer>
using SignatureOf = decltype(signatureOf(Pointer()));

template <class Owner, auto Pointer>
void thunkOf(void* context, Frame& frame, void* result)
{
    SignatureOf<decltype(Pointer)>::template callOn<Owner>(Pointer, context, frame, result);
}

} // namespace inspeqt::detail
