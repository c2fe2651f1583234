#pragma once

#include <inspeqt/annotations.h>
#include <inspeqt/function.h>
#include <inspeqt/propertyhandle.h>

namespace inspeqt {

namespace detail {
class ArgumentSource;
struct FrameAccess;
} // namespace detail

/// What every reflected function is called through. `context` is the object, as the declaring
/// class. `result` is a default value of the return type, to assign to; null if there is none.
using Thunk = void (*)(void* context, Frame& frame, void* result);

/// One call, as its thunk sees it. The count and the types of the arguments, those that depend on a
/// wildcard too, have been checked. A thunk that asks for something else than it declared gets an
/// exception, which it should let pass: the call then fails with a message that says so.
///     IQ_DEFINE_FUNCTION(Tools::execResize)
///     {
///         IQ_GET_WILDCARD(array);
///         IQ_GET(int, size);
///         IQ_FINISH;
///         IQ_RESULT(bool) = ScriptArrayHelper::fromValue(array).resize(size);
///     }
class IQ_REFLECTION_EXPORT Frame
{
public:
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;

    /// The function that is being called.
    const Function& function() const { return m_function; }
    /// As the declaring class; null for a static function.
    ObjectRef object() const;
    /// The same as a T; it throws if the object is none.
    template <class T>
    T& object() const
    {
        return checked<T>(object(), "the object");
    }

    /// Goes on to the next argument, which the `mostRecent` calls then tell of.
    void stepCompiledIn();
    /// The same, for an argument of a known type. Only that of an out parameter may be written.
    template <class T>
    T& stepCompiledIn()
    {
        stepCompiledIn();
        return checked<T>(mostRecentValue(), nullptr);
    }
    /// Checks that every argument has been taken.
    void finish() const;

    /// The argument with its own type, const unless the parameter is a reference that is not. Null
    /// for a wildcard with a default argument that was left out.
    ObjectRef mostRecentValue();
    /// The property that a script or a parameter block gave as the argument. For an element, a
    /// literal or a C++ variable, a property of that type whose container is the value itself.
    /// Null where mostRecentValue() is.
    const Property* mostRecentProperty() const;
    /// The address of mostRecentValue().
    void* mostRecentPropertyAddress();
    /// The object that holds mostRecentProperty().
    ObjectRef mostRecentPropertyContainer();
    /// A handle to the argument. Its edits keep what they remove for undo, and cost no copy of the
    /// argument, which a script must take before it lets a thunk write through the address. Use one
    /// or the other for an argument. Invalid for one that was left out.
    PropertyHandle mostRecentHandle();

    /// The return value, to assign to.
    template <class T>
    T& result() const
    {
        return checked<T>(result(), "the return value");
    }
    /// Null if the function returns nothing.
    ObjectRef result() const;

    /// Makes the call fail once the thunk returns. A script then takes back all that it did.
    void fail(std::string cause);
    /// Fails the call if `outcome` is a failure. Returns whether it is a success.
    bool check(const Result& outcome);

private:
    friend struct detail::FrameAccess;
    Frame(const Function& function, void* context, std::span<const ObjectRef> arguments,
          void* result, detail::ArgumentSource* source)
        : m_function(function)
        , m_context(context)
        , m_arguments(arguments)
        , m_result(result)
        , m_source(source)
    {
    }
    ~Frame() = default;

    /// With no `role`, the value is the most recent argument.
    template <class T>
    T& checked(ObjectRef value, const char* role) const
    {
        T* typed = value ? value.as<T>() : nullptr;
        if (!typed)
            refuse(value, typeOf<T>(), role);
        return *typed;
    }
    [[noreturn]] void refuse(ObjectRef value, const Type& wanted, const char* role) const;
    std::size_t mostRecentIndex() const;

    const Function& m_function;
    void* m_context;
    std::span<const ObjectRef> m_arguments;
    void* m_result;
    detail::ArgumentSource* m_source;
    std::size_t m_next = 0;
    Result m_outcome;
};

} // namespace inspeqt

// For the body of IQ_DEFINE_FUNCTION. Arguments are taken in order.

/// Declares `name` as the next argument, to read.
#define IQ_GET(Type, name) Type const& name = frame.stepCompiledIn<Type const>()
/// Declares `name` as the next argument, that of an out parameter.
#define IQ_GET_REF(Type, name) auto& name = frame.stepCompiledIn<Type>() // NOLINT(*-parentheses)
/// Declares `name` as the ObjectRef to the next argument; see Frame::mostRecentValue().
#define IQ_GET_WILDCARD(name)                                                                      \
    const ::inspeqt::ObjectRef name = (frame.stepCompiledIn(), frame.mostRecentValue())
/// Declares `name` as the PropertyHandle to the next argument; see Frame::mostRecentHandle().
#define IQ_GET_HANDLE(name)                                                                        \
    const ::inspeqt::PropertyHandle name = (frame.stepCompiledIn(), frame.mostRecentHandle())
/// Follows the last argument.
#define IQ_FINISH frame.finish()
/// The pointer to the object.
#define IQ_THIS(...) (&frame.object<__VA_ARGS__>())
/// The return value, to assign to.
#define IQ_RESULT(...) frame.result<__VA_ARGS__>()
/// Its address, as a `void*`.
#define IQ_RESULT_PARAM iqResult
