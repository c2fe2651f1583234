#pragma once

#include <inspeqt/objectref.h>

#include <functional>

namespace inspeqt {

class Value;

namespace detail {
struct TargetData;

template <class T>
concept KeepsObjectElsewhere = SmartPointer<T> || std::is_same_v<std::remove_const_t<T>, Value>;
} // namespace detail

struct NamedTarget;

/// What a metadata provider is asked about. It is good only during the call.
struct MetadataQuery
{
    /// From the target's object, as in `lights[2].power`; empty for the object itself.
    std::string_view path;
    /// The target's object.
    ObjectRef object;
    /// The declared type at the path.
    const Type& type;
    /// Null for an element, an entry and the object itself.
    const Property* property = nullptr;
};

/// An object to inspect, and what is known of its lifetime. Copies are cheap, and share the guard,
/// the defaults and the metadata provider, whenever those are set.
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
        requires(!std::is_same_v<std::remove_const_t<T>, ObjectRef>)
    static Target borrow(T& object)
    {
        static_assert(!std::is_pointer_v<T>, "borrow *pointer, not the pointer");
        static_assert(!detail::KeepsObjectElsewhere<T>, "borrow *pointer or value.ref()");
        return Target(std::addressof(object), nullptr);
    }
    /// A temporary would be gone at once.
    template <class T>
        requires(!std::is_same_v<T, ObjectRef>)
    static Target borrow(const T&& object) = delete;
    /// The same for an object whose type is known only at run time.
    static Target borrow(ObjectRef object) { return {object, nullptr}; }

    /// For an object that moves, or comes and goes. `find` returns a `T*` or an ObjectRef, and is
    /// asked at each use, undo too. Null means absent for now: the object has no rows and its undo
    /// records wait, until it is found again.
    ///     Target::resolve([&pool, id] { return pool.find(id); });
    static Target resolve(std::function<ObjectRef()> find);

    /// Several targets as one object, such as the components of an entity. Each name is a section
    /// in the panel and the first step of a path, as in `light.power`. A selection of groups shows
    /// the names that all have. `list` is asked at each use, so the set may change at any time; a
    /// part that is absent is left out, and its undo records wait for it to return.
    static Target group(std::function<std::vector<NamedTarget>()> list);
    /// The same with parts that never change.
    static Target group(std::vector<NamedTarget> parts);

    /// Ends every borrow of the object and of its members, those in undo records too. Call it
    /// before the object is destroyed or moved; its destructor is a good place.
    template <class T>
    static void forget(const T& object)
    {
        static_assert(!detail::KeepsObjectElsewhere<T>, "forget *pointer or value.ref()");
        if constexpr (std::is_pointer_v<T> || std::is_same_v<T, ObjectRef>)
            forgetObject(object);
        else
            forgetObject(std::addressof(object));
    }

    /// The same object as a template for others, which `EditDefaultsOnly` and its kin ask about.
    Target asTemplate() const;
    /// True for what asTemplate() returns.
    bool isTemplate() const;

    /// Makes reset, its arrow and the modified filter follow the same path in another object, such
    /// as a prefab, as that is at the time. A path that it lacks has its usual default. For a group
    /// give a group, or give each part its own. `Target()` ends this.
    void setDefaults(const Target& defaults);

    /// Every read and write of the object happens inside `guard`, which must call its argument
    /// once before it returns. So do the calls of a resolver, a group's list, a metadata provider,
    /// accessors and hooks, none of which may take the same lock. A guard is never entered inside
    /// another, nor held across a signal, an undo sink, a listener or the event loop. A group's
    /// guard stands in for those of its parts.
    ///     target.setGuard([&](const auto& work) { std::scoped_lock lock(mutex); work(); });
    void setGuard(std::function<void(const std::function<void()>& work)> guard);
    /// The same for a mutex, which must outlive the target and its undo records. Targets that are
    /// given one mutex are edited together, under one lock.
    template <class Mutex>
        requires requires(Mutex& mutex) { mutex.unlock(); }
    void setGuard(Mutex& mutex)
    {
        const auto guard = [&mutex](const std::function<void()>& work) {
            mutex.lock();
            work(); // Never throws.
            mutex.unlock();
        };
        setGuard(guard, std::addressof(mutex));
    }

    /// What `provider` returns for a path overrides the specifiers declared there, for the panel
    /// and for edits. It is asked at each use; the panel shows a new answer at its next refresh.
    /// The value `false` turns a flag off. Each entry named `Option` is one of the only values that
    /// may be given, and they are shown as a list.
    ///     target.setMetadataProvider([&](const MetadataQuery& query) {
    ///         return query.path == "speed" ? Metadata({{"ClampMax", limit}}) : Metadata();
    ///     });
    void setMetadataProvider(std::function<Metadata(const MetadataQuery&)> provider);

    /// False once the object is gone, and while it is absent.
    bool isAlive() const;
    /// Null unless isAlive(). Use it at once; do not keep it. The guard does not cover that use.
    ObjectRef object() const;

    /// Whether both stand for the same living object, or are copies of one Target.
    bool operator==(const Target& other) const;

private:
    friend struct detail::TargetData;
    Target(ObjectRef object, const std::shared_ptr<const void>& owner);
    static void forgetObject(ObjectRef object);
    void setGuard(std::function<void(const std::function<void()>&)> guard, const void* lock);

    std::shared_ptr<const detail::TargetData> d;
};

/// One part of a Target::group(). Of two with one name, the first counts.
struct NamedTarget
{
    std::string name;
    Target target;
};

} // namespace inspeqt
