#include "script/calls.h"

#include "base/failure.h"
#include "types/ownthread.h"
#include "values/text/scalartext.h"

#include <inspeqt/detail/functiontables.h>

namespace inspeqt {
namespace detail {
namespace {

Result runFrame(const FunctionData& function, void* context, std::span<const ObjectRef> arguments,
                void* result, ArgumentSource* source, Dispatch dispatch)
{
    return FrameAccess::run(*function.self, context, arguments, result, source, [&](Frame& frame) {
        const auto call = [&] {
            if (dispatch == Dispatch::Default
                || function.overrideCount.load(std::memory_order_relaxed) == 0
                || !runOverride(function, context, frame))
                function.thunk(context, frame, result);
        };
        // An event is fired by the object's own code, from where that runs.
        if (!context || function.isEvent || !shapeOf(*function.owner).dynamic)
            return call();
        onOwnThread({context, *function.owner},
                    function.receiver == Receiver::Const ? ThreadUse::Read : ThreadUse::Write,
                    call);
    });
}

/// Whether the call needs no default, no conversion and no cast, and so no allocation.
bool fitsExactly(const FunctionData& function, ObjectRef object,
                 std::span<const ObjectRef> arguments, ObjectRef result)
{
    if (arguments.size() != function.parameters.size() || function.hasWildcards
        || result.type() != function.result || result.isConst() || (result.type() && !result))
        return false;
    if (function.receiver != Receiver::None
        && (object.type() != function.owner || !object
            || (object.isConst() && function.receiver == Receiver::Mutable)))
        return false;
    const Parameter* parameter = function.parameters.data();
    for (const ObjectRef& argument : arguments) {
        if (argument.type() != parameter->type || !argument
            || (argument.isConst() && parameter->passing != Passing::In))
            return false;
        ++parameter;
    }
    return true;
}

/// As far as it can, it refuses before the function has done anything.
void checkResultFits(const FunctionData& function, ObjectRef result)
{
    if (!result || result.type() == &typeOf<Value>())
        return;
    if (result.isConst())
        throw Failure("the place for its result is const");
    if (!function.result)
        throw Failure("it returns nothing, not " + result.type()->name());
    const Type& type = *function.result;
    const bool isKnown = !isHolder(type) && type != typeOf<Value>() && type != *result.type();
    if (isKnown && !tryRun([&] { convertedCopy(Value(type).ref(), *result.type(), {}); }))
        throw Failure("it returns " + type.name() + ", not " + result.type()->name());
}

void invokeConverting(const FunctionData& first, ObjectRef object,
                      std::span<const ObjectRef> arguments, ObjectRef result)
{
    const auto provide = [&](std::size_t index, const Type*) {
        return std::optional(GivenArgument{arguments[index]});
    };
    const FunctionData& function = chooseOverload(first, arguments.size(), provide);
    void* context = contextFor(function, object);
    const Binding binding(function, arguments.size(), provide);
    checkResultFits(function, result);
    if (result && result.type() == function.result)
        return callInto(function, context, binding.arguments, result.address());
    storeResult(result, callBound(function, context, binding.arguments), "the result");
}

} // namespace

void* contextFor(const FunctionData& function, ObjectRef object)
{
    if (function.receiver == Receiver::None)
        return nullptr;
    const ObjectRef owner = object.castTo(*function.owner);
    if (!owner)
        throw Failure("it needs an object of type " + function.owner->name() + ", not "
                      + (object ? object.type()->name() : "null"));
    if (object.isConst() && function.receiver == Receiver::Mutable)
        throw Failure(ResultKind::ReadOnly, "it may change its object, which is const");
    return owner.address();
}

void callInto(const FunctionData& function, void* context, std::span<const ObjectRef> arguments,
              void* result, ArgumentSource* source, Dispatch dispatch)
{
    if (const Result outcome = runFrame(function, context, arguments, result, source, dispatch);
        !outcome)
        throw Failure(outcome.kind(), outcome.message());
}

Value callBound(const FunctionData& function, void* context, std::span<const ObjectRef> arguments,
                ArgumentSource* source, Dispatch dispatch)
{
    Value returned = function.result ? Value(*function.result) : Value();
    callInto(function, context, arguments, returned.ref().address(), source, dispatch);
    if (function.result == &typeOf<Value>())
        return std::move(as<Value>(returned.ref().address()));
    return returned;
}

Result callFailure(const FunctionData& function)
{
    const Result failed = currentFailure({});
    // Every level of an endless recursion would otherwise add its name. Only the text can tell,
    // because an override may pass a failure on as text.
    if (failed.cause().ends_with(tooDeep))
        return Result::failure(ResultKind::TooLarge, function.name, std::string(tooDeep));
    return Result::failure(failed.kind(), function.name, failed.message());
}

void fireEvent(const Function& event, const void* object,
               std::initializer_list<ObjectRef> arguments, void* result)
{
    callInto(FunctionData::of(event), unconst(object), {arguments.begin(), arguments.size()},
             result);
}

} // namespace detail

using namespace detail;

Result Function::invoke(ObjectRef object, std::span<const ObjectRef> arguments,
                        ObjectRef result) const
{
    try {
        if (!fitsExactly(*d, object, arguments, result)) {
            invokeConverting(*d, object, arguments, result);
            return {};
        }
        Result outcome = runFrame(*d, d->receiver == Receiver::None ? nullptr : object.address(),
                                  arguments, result.address(), nullptr, Dispatch::Overridable);
        if (!outcome)
            outcome = Result::failure(outcome.kind(), d->name, outcome.message());
        return outcome;
    } catch (...) {
        return callFailure(*d);
    }
}

Result Function::currentFailure() const
{
    return callFailure(*d);
}

Result detail::invokeFunction(ObjectRef object, std::string_view name,
                              std::span<const ObjectRef> arguments, ObjectRef result)
{
    const ObjectRef whole = object.mostDerived();
    const Function* function = whole.type() ? whole.type()->findFunction(name) : nullptr;
    if (!function)
        function = findFunction(name);
    if (function)
        return function->invoke(whole, arguments, result);
    return Result::failure(ResultKind::NotFound, {},
                           (whole.type() ? whole.type()->name() + " has no" : "there is no")
                               + " function " + excerpt(name));
}

} // namespace inspeqt
