#pragma once

// Lets a library with a type system of its own, as Qt has, describe types at run time.

#include "types/registry.h"

#include <inspeqt/detail/functionref.h>
#include <inspeqt/result.h>

namespace inspeqt::detail {

/// Tells whether an object that the host owns still exists, and where it is.
class IQ_REFLECTION_EXPORT Lifetime
{
public:
    Lifetime() = default;
    Lifetime(const Lifetime&) = delete;
    Lifetime& operator=(const Lifetime&) = delete;
    virtual ~Lifetime();
    virtual bool isAlive() const = 0;
    /// Returns the object at its present address, which only Target::resolve() and groups can
    /// change; null if it is gone.
    virtual ObjectRef follow(ObjectRef object) const { return isAlive() ? object : ObjectRef(); }
    /// For one part of a group, returns the group with every part that this thread may use now.
    /// Otherwise returns `object`.
    virtual ObjectRef surroundings(ObjectRef object) const { return object; }
};

/// The bindings that one undo step has removed or made. Inspeqt::Qt implements it.
class BindingLog
{
public:
    enum class Pass { Apply, Replay };

    BindingLog() = default;
    BindingLog(const BindingLog&) = delete;
    BindingLog& operator=(const BindingLog&) = delete;
    virtual ~BindingLog() = default;

    /// Notes a QObject's bindings as they are now, for the end of the next pass.
    virtual void watch(void* object) = 0;
    /// Until end(), each QObject that this thread writes to is watched first.
    virtual void begin(Pass pass) = 0;
    /// A replay that has run to its end exchanges the bindings with those from before it.
    virtual void end(bool isComplete, Result& warnings) noexcept = 0;
    virtual bool hasChanged() const = 0;
    /// Whether a new log would do as well.
    virtual bool isUnused() const = 0;
};

/// What the core asks of that library. Each `object` is the address of an `objectType`.
struct ForeignTypes
{
    /// The class whose instances know their own class and can be tracked: QObject.
    const Type* objectType = nullptr;
    /// Completes a type whose Shape has a `metaObject` or an `objectBase`. It runs inside
    /// describe<T>(), so it must not ask for a C++ type that may not have been described yet.
    void (*describe)(const Type& type) = nullptr;
    /// Returns the object as its class, or as an extension of that with the properties that this
    /// one object has. `refine` casts down from its meta-object's class to one that only C++ knows.
    /// The address is null if another thread has just deleted it.
    ObjectRef (*identify)(void* object, FunctionRef<ObjectRef(const Type&)> refine) = nullptr;
    std::shared_ptr<const Lifetime> (*track)(void* object) = nullptr;
    std::unique_ptr<BindingLog> (*makeBindingLog)() = nullptr;
};

/// Installs the foreign library, and has it describe the types that have been seen so far. The
/// record must live for ever.
IQ_REFLECTION_EXPORT void setForeignTypes(const ForeignTypes& foreign);
/// Null until they are set.
const ForeignTypes* foreignTypes();
/// Null unless the object is one that the foreign library tracks.
std::shared_ptr<const Lifetime> trackedLifetime(ObjectRef object);

/// The type with this C++ name, made or completed from a shape that has no `pointerType`. It is the
/// one that typeOf() gives, now or later, unless the sizes or the meta-objects tell the two apart.
IQ_REFLECTION_EXPORT const Type& internNamed(std::string_view name, const Shape& shape);

/// Fills in the functions that `to` lacks.
void addMissing(Lifecycle& to, const Lifecycle& from);

/// Gives a type what the foreign library knows of it, and does not make it one of
/// registeredTypes(). Where an annotation names the same property, the two become one.
IQ_REFLECTION_EXPORT void addForeignDescription(Registration description);

/// Merges each foreign property into the annotated one of the same name, if there is one.
void mergeForeignProperties(TypeData& data);

} // namespace inspeqt::detail
