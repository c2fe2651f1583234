#pragma once

#include <inspeqt/property.h>
#include <inspeqt/result.h>

namespace inspeqt {

class Target;

namespace detail {
struct FunctionData;
struct ParameterBlockData;
template <class Return>
struct TypedCall;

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
} // namespace detail

/// The Result of a call, with what the function returned. T may be Value, which takes any type.
template <class T>
class CallResult : public Result
{
public:
    /// A default T after a failure.
    const T& value() const& { return m_value; }
    T value() && { return std::move(m_value); }

private:
    friend struct detail::TypedCall<T>;
    T m_value{};
};

namespace detail {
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
} // namespace detail

/// Describes one reflected function. Like a Type, it is never freed.
///
/// Calls from here are the raw layer: no clamps, no undo and no notification; <inspeqt/script.h>
/// adds those. No call throws. A failure names the function, and the parameter or the cause.
class IQ_REFLECTION_EXPORT Function
{
public:
    Function(const Function&) = delete;
    Function& operator=(const Function&) = delete;

    const std::string& name() const;
    /// `DisplayName`, or else the name in words.
    std::string displayName() const;
    /// `Category`, or else the declaring type's unqualified name.
    const std::string& category() const;
    /// Its specifiers. A doc comment is here as `ToolTip`.
    const Metadata& metadata() const;
    /// Null for a free function.
    const Type* declaringType() const;
    /// Such as "int add(int a, int b = 1) const".
    std::string signature() const;

    /// True where it needs no object.
    bool isStatic() const;
    bool isConst() const;
    bool isNativeEvent() const;

    /// In order, as properties of parameterType(). A wildcard's type is ObjectRef, and so is that
    /// of a parameter whose own type has no default constructor.
    PropertyList parameters() const;
    /// True for one of parameters() that is a reference which the function may write.
    bool isOut(const Property& parameter) const;
    bool isWildcard(const Property& parameter) const;
    /// True where a call may leave it out.
    bool isOptional(const Property& parameter) const;
    /// Null if it returns nothing, or a Result, which becomes the call's own. A function that
    /// returns a Value may return any type.
    const Type* returnType() const;
    /// A struct of the parameters and then `returnValue`, made with the default arguments.
    const Type& parameterType() const;

    /// Returns a Result, or with a `Return` a CallResult. A number or a string converts to a type
    /// that holds it, though a real to no integer. A static function ignores the object.
    ///     CallResult<int> sum = add.call<int>(&counter, 1, 2);
    template <class Return = void, class... Arguments>
    auto call(ObjectRef object, Arguments&&... arguments) const
    {
        return detail::TypedCall<Return>::run([&](ObjectRef result) {
            return invoke(object, listOf({ObjectRef(detail::asArgument(arguments))...}), result);
        });
    }
    /// The same with types that are known only at run time. `result` may be null, or a Value.
    Result invoke(ObjectRef object, std::span<const ObjectRef> arguments,
                  ObjectRef result = {}) const;

private:
    friend struct detail::FunctionData;
    Function() = default;
    ~Function() = default;

    static std::span<const ObjectRef> listOf(std::initializer_list<ObjectRef> arguments)
    {
        return {arguments.begin(), arguments.size()};
    }

    const detail::FunctionData* d = nullptr;
};

/// Owns one value of a function's parameterType(). Copies share it.
///     ParameterBlock block(*add);
///     block.set("a", 2);
///     if (processEvent(&counter, *add, block.ref()))
///         use(*block.returnValue().as<int>());
class IQ_REFLECTION_EXPORT ParameterBlock
{
public:
    /// Each parameter starts as its default argument, or else as its type's default.
    explicit ParameterBlock(const Function& function);

    const Function& function() const;
    ObjectRef ref() const;
    /// For a panel or an EditSession. It lives as long as a copy of the block does.
    Target target() const;

    /// Copies and converts as Function::call() does. A wildcard borrows the value instead.
    template <class T>
    Result set(std::string_view parameter, T&& value) const
    {
        const auto argument = detail::asArgument(value);
        constexpr bool lasts = std::is_same_v<decltype(argument), const ObjectRef>
            && (std::is_lvalue_reference_v<T> || std::is_same_v<T, ObjectRef>);
        return lasts ? lend(parameter, argument) : give(parameter, argument);
    }
    /// Null if there is no such parameter.
    ObjectRef get(std::string_view parameter) const;
    /// Null if the function returns nothing.
    ObjectRef returnValue() const;

private:
    Result lend(std::string_view parameter, ObjectRef value) const;
    Result give(std::string_view parameter, ObjectRef value) const;

    std::shared_ptr<detail::ParameterBlockData> d;
};

/// The global function of this name, or a static one named as "Lamp::create". Null if none.
IQ_REFLECTION_EXPORT const Function* findFunction(std::string_view name);

/// The functions that need neither an object nor a class name, sorted by name.
IQ_REFLECTION_EXPORT std::vector<const Function*> globalFunctions();

/// Calls a function with the members of a struct, and writes back its out parameters and
/// `returnValue`. The struct is a ParameterBlock's, or any reflected one whose properties have the
/// parameters' names. A native event runs its override, if one is bound.
IQ_REFLECTION_EXPORT Result processEvent(ObjectRef object, const Function& function,
                                         ObjectRef parameters = {});

/// Function::invoke() by name: a function of the object's most derived class, or else a global one.
IQ_REFLECTION_EXPORT Result invokeFunction(ObjectRef object, std::string_view name,
                                           std::span<const ObjectRef> arguments,
                                           ObjectRef result = {});

/// Function::call() by name, which is found as by invokeFunction().
///     CallResult<int> answer = callFunction<int>(&lamp, "twice", 21);
///     Result added = callFunction(nullptr, "arrayAdd", lamp.ids, 42);
template <class Return = void, class... Arguments>
auto callFunction(ObjectRef object, std::string_view name, Arguments&&... arguments)
{
    return detail::TypedCall<Return>::run([&](ObjectRef result) {
        return [&](std::initializer_list<ObjectRef> list) {
            return invokeFunction(object, name, {list.begin(), list.size()}, result);
        }({ObjectRef(detail::asArgument(arguments))...});
    });
}

} // namespace inspeqt
