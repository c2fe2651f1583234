#pragma once

#include <inspeqt/detail/calling.h>
#include <inspeqt/property.h>

namespace inspeqt {

class Target;

namespace detail {
struct FunctionData;
struct ParameterBlockData;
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

/// Describes one reflected function. Like a Type, it is never freed.
///
/// Calls from here are the raw layer: no clamps, no undo and no notification; <inspeqt/script.h>
/// adds those. No call throws. A failure names the function, and the parameter or the cause.
class IQ_REFLECTION_EXPORT Function
{
public:
    Function(const Function&) = delete;
    Function& operator=(const Function&) = delete;

    /// As it is declared.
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
    /// True for a const member function.
    bool isConst() const;

    /// In order, as properties of parameterType(). A wildcard's type is ObjectRef, and so is that
    /// of a parameter whose own type has no default constructor.
    PropertyList parameters() const;
    /// True for one of parameters() that is a reference which the function may write.
    bool isOut(const Property& parameter) const;
    /// True for one that takes any type.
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
            if constexpr (detail::hasShortcut<Return, std::decay_t<Arguments>...>) {
                if (takesShortcut(object, typeid(Return(std::decay_t<Arguments>...))))
                    return takeShortcut<Return>(object, result, arguments...);
            }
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

    /// A signature that another library has named is not known by its address, and goes the long
    /// way.
    bool takesShortcut(ObjectRef object, const std::type_info& signature) const
    {
        return m_shortcut.signature == &signature
            && (!m_receiver
                || (object.type() == m_receiver && object
                    && !(object.isConst() && m_changesReceiver)));
    }
    template <class Return, class... Arguments>
    Result takeShortcut(ObjectRef object, [[maybe_unused]] ObjectRef result,
                        Arguments... arguments) const
    {
        const auto entry = *static_cast<Return (*const*)(void*, Arguments...)>(m_shortcut.entry);
        try {
            if constexpr (std::is_void_v<Return>)
                entry(object.address(), arguments...);
            else
                detail::as<Return>(result.address()) = entry(object.address(), arguments...);
        } catch (...) {
            return currentFailure();
        }
        return {};
    }
    Result currentFailure() const;

    const detail::FunctionData* d = nullptr;
    detail::Shortcut m_shortcut;
    const Type* m_receiver = nullptr;
    bool m_changesReceiver = false;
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

    /// What it was made for.
    const Function& function() const;
    /// The struct, for processEvent(). It lives as long as a copy of the block does.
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

/// Calls a function with the members of a struct, and writes back its out parameters and
/// `returnValue`. The struct is a ParameterBlock's, or any reflected one whose properties have the
/// parameters' names. A native event runs its override, if one is bound.
IQ_REFLECTION_EXPORT Result processEvent(ObjectRef object, const Function& function,
                                         ObjectRef parameters = {});

/// Function::call() by name: a function of the object's most derived class, or else a global one.
///     CallResult<int> answer = callFunction<int>(&lamp, "twice", 21);
///     Result added = callFunction(nullptr, "arrayAdd", lamp.ids, 42);
template <class Return = void, class... Arguments>
auto callFunction(ObjectRef object, std::string_view name, Arguments&&... arguments)
{
    return detail::TypedCall<Return>::run([&](ObjectRef result) {
        return [&](std::initializer_list<ObjectRef> list) {
            return detail::invokeFunction(object, name, {list.begin(), list.size()}, result);
        }({ObjectRef(detail::asArgument(arguments))...});
    });
}

} // namespace inspeqt
