// Binds overrides to NativeEvents, and finds the one that applies to a call.

#include "base/failure.h"
#include "edit/targets/targetdata.h"
#include "script/calls.h"
#include "script/scriptmachine.h"
#include "values/text/scalartext.h"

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
    /// The event's class in `object`; null for a class, and for an object that may move.
    const void* address = nullptr;
    std::uint64_t serial = 0;
};

namespace {

using OverridePtr = std::shared_ptr<OverrideData>;

/// The overrides of one event. No user code may run under its lock, so none is destroyed there.
struct Overrides
{
    std::mutex mutex;
    std::uint64_t lastSerial = 0;
    std::unordered_multimap<const void*, OverridePtr> byAddress;
};

Overrides& overridesOf(const FunctionData& event)
{
    static std::mutex mutex;
    static auto* const byEvent = new std::unordered_map<const FunctionData*, Overrides>;
    const std::lock_guard lock(mutex);
    return (*byEvent)[&event];
}

std::atomic<std::ptrdiff_t> boundCount = 0;

void addOverride(const OverridePtr& data)
{
    Overrides& all = overridesOf(*data->event);
    const std::lock_guard lock(all.mutex);
    data->serial = ++all.lastSerial;
    all.byAddress.emplace(data->address, data);
    ++data->event->overrideCount;
    ++boundCount;
}

void removeOverride(const OverridePtr& data)
{
    Overrides& all = overridesOf(*data->event);
    const std::lock_guard lock(all.mutex);
    const auto [first, last] = all.byAddress.equal_range(data->address);
    const auto found =
        std::find_if(first, last, [&](const auto& entry) { return entry.second == data; });
    if (found == last)
        return;
    all.byAddress.erase(found);
    --data->event->overrideCount;
    --boundCount;
}

/// Those that may apply to the object, the newest first.
std::vector<OverridePtr> candidatesFor(const FunctionData& event, const void* context)
{
    std::vector<OverridePtr> found;
    Overrides& all = overridesOf(event);
    const std::lock_guard lock(all.mutex);
    for (const void* address : {context, static_cast<const void*>(nullptr)}) {
        for (auto [entry, last] = all.byAddress.equal_range(address); entry != last; ++entry)
            found.push_back(entry->second);
    }
    std::ranges::sort(found, std::greater(), &OverrideData::serial);
    return found;
}

OverridePtr findOverride(const FunctionData& event, void* context)
{
    const Type& type = *ObjectRef(context, *event.owner).mostDerived().type();
    OverridePtr best;
    for (const OverridePtr& data : candidatesFor(event, context)) {
        if (data->type) {
            if (type.inherits(*data->type) && (!best || !best->type->inherits(*data->type)))
                best = data;
        } else if (const TargetData& target = *TargetData::of(data->object); target.isGone()) {
            removeOverride(data);
        } else if (const ObjectRef object = target.current();
                   object && object.castTo(*event.owner).address() == context) {
            return data;
        }
    }
    return best;
}

/// Null, with the reason in `status`, if it cannot be bound.
OverridePtr bindOverride(OverrideData data, std::string_view name, Result& status)
{
    status = tryRun([&] {
        const Type* type = data.type ? data.type : data.object.object().type();
        if (!type)
            throw Failure("there is no object");
        const Function* function = type->findFunction(name);
        if (!function)
            throw Failure(ResultKind::NotFound, type->name() + " has no function " + excerpt(name));
        if (!FunctionData::of(*function).isEvent)
            throw Failure(function->name() + " is not a NativeEvent");
        data.event = &FunctionData::of(*function);
        if (!data.type && !TargetData::of(data.object)->find)
            data.address = data.object.object().castTo(*data.event->owner).address();
        if (data.type && data.type != data.event->owner && !shapeOf(*data.event->owner).dynamic)
            throw Failure(data.event->owner->name() + " has no virtual function, so "
                          + function->name() + " cannot tell which objects are a " + type->name());
        if (const Result parsed = data.script ? data.script->status() : Result(); !parsed)
            throw Failure(parsed);
        if (!data.script && !data.handler)
            throw Failure("the handler is empty");
    });
    if (!status)
        return nullptr;
    auto bound = std::make_shared<OverrideData>(std::move(data));
    addOverride(bound);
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
    const ScopedValue<int> depth = enterCall();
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
        throw Failure(ResultKind::NotFound,
                      "its override asks for " + excerpt(name) + ", which is no parameter");
    const ObjectRef value =
        FrameAccess::given(m_frame)[static_cast<std::size_t>(parameter - event.parameters.data())];
    return parameter->passing == Passing::In ? constRef(value) : value;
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
        throw Failure(ResultKind::ReadOnly,
                      "its override writes " + std::string(name) + ", which is no out parameter");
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
        removeOverride(bound);
}

} // namespace inspeqt
