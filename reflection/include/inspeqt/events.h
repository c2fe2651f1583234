#pragma once

#include <inspeqt/function.h>
#include <inspeqt/target.h>

#include <functional>

namespace inspeqt {

class Frame;
class Script;

namespace detail {
struct OverrideData;
} // namespace detail

/// One call of a native event, as its override sees it. Asking for a parameter that is not there,
/// or for a wrong type, throws; the call then fails with a message that says so.
class IQ_REFLECTION_EXPORT EventCall
{
public:
    EventCall(const EventCall&) = delete;
    EventCall& operator=(const EventCall&) = delete;

    /// The event.
    const Function& function() const;
    /// The object on which it was called.
    ObjectRef object() const;

    /// Const, unless it is an out parameter.
    ObjectRef argument(std::string_view name) const;
    /// The same as a T, to read.
    template <class T>
    const T& argument(std::string_view name) const
    {
        return *static_cast<const T*>(readable(name, typeOf<T>()));
    }
    /// An out parameter, to write.
    template <class T>
    T& outArgument(std::string_view name) const
    {
        return *static_cast<T*>(writable(name, typeOf<T>()));
    }

    /// What the event will return: a default value at first. Null if it returns nothing.
    ObjectRef result() const;
    /// Converts as Function::call() does.
    template <class T>
    void setResult(T value)
    {
        giveResult(detail::asArgument(value));
    }

    /// Runs `name_Implementation`, with the call's own arguments unless others are given. What that
    /// returns becomes result(). If it fails or throws, so does this.
    template <class... Arguments>
    void callDefault(Arguments&&... arguments)
    {
        runDefault({ObjectRef(detail::asArgument(arguments))...});
    }
    /// Makes the call fail once the override returns.
    void fail(std::string cause);

private:
    friend struct detail::OverrideData;
    explicit EventCall(Frame& frame)
        : m_frame(frame)
    {
    }
    ~EventCall() = default;

    const void* readable(std::string_view name, const Type& type) const;
    void* writable(std::string_view name, const Type& type) const;
    void giveResult(ObjectRef value);
    void runDefault(std::initializer_list<ObjectRef> arguments);

    Frame& m_frame;
};

/// Binds an override to a native event for as long as it lives. An object's own override comes
/// before its class's, a derived class's before a base's, and a newer one before an older.
///     EventOverride armour(Target::borrow(knight), "damageTaken", [](EventCall& call) {
///         call.callDefault(call.argument<int>("hit") / 2);
///     });
///     EventOverride all(typeOf<Unit>(), "damageTaken", Script("hits += 1; callDefault()"));
class IQ_REFLECTION_EXPORT EventOverride
{
public:
    /// Runs in place of the event's own body.
    using Handler = std::function<void(EventCall&)>;

    /// Binds nothing.
    EventOverride() = default;
    /// For one object. It ends with the object, as far as the Target can tell.
    [[nodiscard]] EventOverride(const Target& object, std::string_view event, Handler handler);
    /// For every object of a class, and of those derived from it.
    [[nodiscard]] EventOverride(const Type& type, std::string_view event, Handler handler);
    /// A script knows the parameters by name, and `callDefault()`. Its last value is returned.
    [[nodiscard]] EventOverride(const Target& object, std::string_view event, const Script& script);
    /// The same for every object of a class.
    [[nodiscard]] EventOverride(const Type& type, std::string_view event, const Script& script);
    /// The binding goes with a move.
    EventOverride(EventOverride&& other) noexcept;
    EventOverride& operator=(EventOverride&& other) noexcept;
    ~EventOverride();

    /// Why nothing was bound: there is no such event, or the script does not compile.
    Result status() const { return m_status; }
    /// An override may unbind itself while it runs.
    void unbind();
    /// Leaves the override bound for good.
    void detach() { d.reset(); }

private:
    std::shared_ptr<detail::OverrideData> d;
    Result m_status;
};

} // namespace inspeqt
