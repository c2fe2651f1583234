#include "edit/targetdata.h"
#include "expression/scalartext.h"
#include "script/calls.h"
#include "script/scriptmachine.h"
#include "types/failure.h"

#include <inspeqt/detail/functiontables.h>
#include <inspeqt/events.h>

#include <algorithm>

namespace inspeqt {
namespace detail {

struct OverrideData
{
    void run(Frame& frame) const
    {
        EventCall call(frame);
        handler(call);
    }

    const FunctionData* event = nullptr;
    /// Null where it is for `object` alone.
    const Type* type = nullptr;
    Target object;
    EventOverride::Handler handler;
    /// Takes the place of the handler.
    std::optional<Script> script;
};

namespace {

using OverridePtr = std::shared_ptr<OverrideData>;

/// The overrides of one event, the oldest first.
struct Overrides
{
    std::vector<OverridePtr> ofClasses;
    std::vector<OverridePtr> ofObjects;

    std::vector<OverridePtr>& listFor(const OverrideData& data)
    {
        return data.type ? ofClasses : ofObjects;
    }
};

struct Bindings
{
    std::mutex mutex;
    /// A list is replaced, not changed, so that no user code runs under the lock.
    std::unordered_map<const FunctionData*, std::shared_ptr<const Overrides>> byEvent;
};

Bindings& bindings()
{
    static auto* const instance = new Bindings;
    return *instance;
}

std::atomic<std::ptrdiff_t> boundCount = 0;

void changeOverrides(const FunctionData& event, FunctionRef<void(Overrides&)> change)
{
    std::shared_ptr<const Overrides> old;
    const std::lock_guard lock(bindings().mutex);
    std::shared_ptr<const Overrides>& current = bindings().byEvent[&event];
    auto next = current ? std::make_shared<Overrides>(*current) : std::make_shared<Overrides>();
    std::erase_if(next->ofObjects,
                  [](const OverridePtr& data) { return TargetData::of(data->object)->isGone(); });
    change(*next);
    const auto count = static_cast<int>(next->ofClasses.size() + next->ofObjects.size());
    boundCount += count - event.overrideCount.exchange(count);
    old = std::exchange(current, std::move(next));
}

OverridePtr findOverride(const FunctionData& event, void* context)
{
    std::shared_ptr<const Overrides> overrides;
    {
        const std::lock_guard lock(bindings().mutex);
        overrides = bindings().byEvent[&event];
    }
    for (auto own = overrides->ofObjects.rbegin(); own != overrides->ofObjects.rend(); ++own) {
        const ObjectRef object = TargetData::of((*own)->object)->current();
        if (object && object.castTo(*event.owner).address() == context)
            return *own;
    }
    const Type& type = *ObjectRef(context, *event.owner).mostDerived().type();
    OverridePtr best;
    for (const OverridePtr& data : overrides->ofClasses) {
        if (type.inherits(*data->type) && (!best || data->type->inherits(*best->type)))
            best = data;
    }
    return best;
}

/// Null, with the reason in `status`, if it cannot be bound.
OverridePtr bindOverride(OverrideData data, std::string_view name, Result& status)
{
    status = guarded([&] {
        const Type* type = data.type ? data.type : data.object.object().type();
        if (!type)
            throw Failure("there is no object");
        const Function* function = type->findFunction(name);
        if (!function)
            throw Failure(type->name() + " has no function " + excerpt(name));
        if (!function->isNativeEvent())
            throw Failure(function->name() + " is not a NativeEvent");
        data.event = &FunctionData::of(*function);
        if (data.type && data.type != data.event->owner && !shapeOf(*data.event->owner).dynamic)
            throw Failure(data.event->owner->name() + " has no virtual function, so "
                          + function->name() + " cannot tell which objects are a " + type->name());
        if (data.script ? !data.script->status() : !data.handler)
            throw Failure(data.script ? data.script->status().message() : "the handler is empty");
    });
    if (!status)
        return nullptr;
    auto bound = std::make_shared<OverrideData>(std::move(data));
    changeOverrides(*bound->event, [&](Overrides& all) { all.listFor(*bound).push_back(bound); });
    return bound;
}

} // namespace

const Function* overriddenEvent(const Type& type, std::string_view name)
{
    const Function* event = boundCount == 0 ? nullptr : type.findFunction(name);
    return event && FunctionData::of(*event).overrideCount > 0 ? event : nullptr;
}

bool runOverride(const FunctionData& event, void* context, Frame& frame)
{
    const OverridePtr found = findOverride(event, context);
    if (!found)
        return false;
    const CallDepth depth;
    FrameAccess::arguments(frame);
    if (found->script)
        runEventScript(*found->script, frame);
    else
        found->run(frame);
    return true;
}

} // namespace detail

using namespace detail;

const Function& EventCall::function() const
{
    return m_frame.function();
}

ObjectRef EventCall::object() const
{
    return m_frame.object().mostDerived();
}

ObjectRef EventCall::argument(std::string_view name) const
{
    const FunctionData& event = FunctionData::of(function());
    const Parameter* parameter = event.findParameter(name);
    if (!parameter)
        throw Failure("its override asks for " + excerpt(name) + ", which is no parameter");
    const ObjectRef value =
        FrameAccess::given(m_frame)[static_cast<std::size_t>(parameter - event.parameters.data())];
    return parameter->passing == Passing::In
        ? ObjectRef(static_cast<const void*>(value.address()), *value.type())
        : value;
}

const void* EventCall::readable(std::string_view name, const Type& type) const
{
    const ObjectRef value = argument(name);
    if (const ObjectRef typed = value.castTo(type))
        return typed.address();
    throw Failure("its override takes " + std::string(name) + " as " + type.name() + ", but it is "
                  + value.type()->name());
}

void* EventCall::writable(std::string_view name, const Type& type) const
{
    if (argument(name).isConst())
        throw Failure("its override writes " + std::string(name) + ", which is no out parameter");
    return unconst(readable(name, type));
}

ObjectRef EventCall::result() const
{
    return m_frame.result();
}

void EventCall::giveResult(ObjectRef value)
{
    if (!result())
        throw Failure("its override gives a result, but it returns nothing");
    assignConverted(result(), value, "the result");
}

void EventCall::runDefault(std::initializer_list<ObjectRef> arguments)
{
    const FunctionData& event = FunctionData::of(function());
    const std::span<const ObjectRef> given =
        arguments.size() == 0 ? FrameAccess::given(m_frame) : std::span(arguments);
    const Binding binding(event, given.size(), [&](std::size_t index, const Type*) {
        return std::optional(GivenArgument{given[index]});
    });
    callInto(event, m_frame.object().address(), binding.arguments, result().address(), nullptr,
             Dispatch::Default);
}

void EventCall::fail(std::string cause)
{
    m_frame.fail(std::move(cause));
}

EventOverride::EventOverride(const Target& object, std::string_view event, Handler handler)
{
    d = bindOverride({nullptr, nullptr, object, std::move(handler), {}}, event, m_status);
}

EventOverride::EventOverride(const Type& type, std::string_view event, Handler handler)
{
    d = bindOverride({nullptr, &type, {}, std::move(handler), {}}, event, m_status);
}

EventOverride::EventOverride(const Target& object, std::string_view event, const Script& script)
{
    d = bindOverride({nullptr, nullptr, object, {}, script}, event, m_status);
}

EventOverride::EventOverride(const Type& type, std::string_view event, const Script& script)
{
    d = bindOverride({nullptr, &type, {}, {}, script}, event, m_status);
}

EventOverride::EventOverride(EventOverride&& other) noexcept = default;

EventOverride& EventOverride::operator=(EventOverride&& other) noexcept
{
    if (this != &other) {
        unbind();
        d = std::move(other.d);
        m_status = other.m_status;
    }
    return *this;
}

EventOverride::~EventOverride()
{
    unbind();
}

void EventOverride::unbind()
{
    if (const OverridePtr bound = std::move(d))
        changeOverrides(*bound->event,
                        [&](Overrides& all) { std::erase(all.listFor(*bound), bound); });
}

} // namespace inspeqt
