#pragma once

// Calls a reflected function with bound arguments, through its thunk or its override.

#include "script/binding.h"

namespace inspeqt::detail {

/// What a frame can learn of its arguments beyond their values.
class ArgumentSource
{
public:
    struct SourceProperty
    {
        const Property* property = nullptr;
        ObjectRef container;
    };

    virtual ~ArgumentSource() = default;
    /// Empty unless the argument is the value of a property.
    virtual SourceProperty sourcePropertyOf(std::size_t index) const = 0;
    /// Called before a thunk gets a way to write the argument. It may replace the argument.
    virtual void prepareWrite(std::size_t /*index*/) {}
    /// Empty where edits should go straight to the argument's address.
    virtual std::optional<PropertyHandle> handleTo(std::size_t /*index*/) { return std::nullopt; }
};

enum class Dispatch { Overridable, Default };

/// Scripts and overrides that call each other deeper than this are stopped.
inline constexpr int maxCallDepth = 64;
inline constexpr std::string_view tooDeep = "calls nest deeper than 64 levels";

/// The address of the declaring class in the object; null for a static function. Throws Failure.
void* contextFor(const FunctionData& function, ObjectRef object);

/// Calls the function, and returns its result; of a Value, the content. Throws what the function
/// throws, and Failure if that fails.
Value callBound(const FunctionData& function, void* context, std::span<const ObjectRef> arguments,
                ArgumentSource* source = nullptr, Dispatch dispatch = Dispatch::Overridable);
/// The same into a default value of the return type.
void callInto(const FunctionData& function, void* context, std::span<const ObjectRef> arguments,
              void* result, ArgumentSource* source = nullptr,
              Dispatch dispatch = Dispatch::Overridable);

/// Returns the exception being handled as a failure, with the function's name as its path.
Result callFailure(const FunctionData& function);

/// Runs the override of an event. Returns false if none applies to the object.
bool runOverride(const FunctionData& event, void* context, Frame& frame);

/// The value in a parameter block's member: what a Value holds, or what an ObjectRef refers to.
ObjectRef contentOfSlot(ObjectRef slot);

} // namespace inspeqt::detail
