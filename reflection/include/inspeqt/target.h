#pragma once

#include <inspeqt/objectref.h>

namespace inspeqt {

namespace detail {
struct TargetData;
} // namespace detail

/// An object to inspect, and what is known of its lifetime. Copies are cheap.
///
/// An object is shown as its most derived reflected class. A const object is read-only.
class IQ_REFLECTION_EXPORT Target
{
public:
    /// No object.
    Target() = default;

    /// Holds the object weakly; it is kept alive only during a call.
    template <class T>
    Target(const std::shared_ptr<T>& object)
        : Target(object.get(), object)
    {
    }

    /// Trusts the caller to keep the object alive and in place until forget(). A QObject is
    /// tracked instead, in a program that links Inspeqt::Qt.
    template <class T>
    static Target borrow(T& object)
    {
        return Target(std::addressof(object), nullptr);
    }
    template <class T>
    static Target borrow(const T&& object) = delete;
    /// For an object whose type is known only at run time.
    static Target borrowRef(ObjectRef object) { return {object, nullptr}; }

    /// Ends every borrow of the object and of its members, those in undo records too. Call it
    /// before the object is destroyed or moved; its destructor is a good place.
    template <class T>
    static void forget(const T& object)
    {
        if constexpr (std::is_pointer_v<T> || std::is_same_v<T, ObjectRef>)
            forgetObject(object);
        else
            forgetObject(std::addressof(object));
    }

    /// The same object as a template for others, which `EditDefaultsOnly` and its kin ask about.
    Target asTemplate() const;
    bool isTemplate() const;

    bool isAlive() const;
    /// Null once the object is gone. Use it at once; do not keep it.
    ObjectRef object() const;

    /// Whether both stand for the same living object, or are copies of one Target.
    bool operator==(const Target& other) const;

private:
    friend struct detail::TargetData;
    Target(ObjectRef object, const std::shared_ptr<const void>& owner);
    static void forgetObject(ObjectRef object);

    std::shared_ptr<const detail::TargetData> d;
};

} // namespace inspeqt
