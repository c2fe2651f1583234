#include "types/ownthread.h"

#include "base/failure.h"
#include "types/foreign.h"
#include "types/layout.h"

namespace inspeqt::detail {
namespace {

std::atomic<ThreadSwitch> threadSwitch = nullptr;

struct HoldState
{
    int depth = 0;
    void (*release)() = nullptr;
    const char* refusal = nullptr;
};
thread_local HoldState holdState;

template <class Answer, class... Arguments>
void bindHook(std::function<Answer(void*, Arguments...)>& hook, const Type& type, ThreadUse use)
{
    if (!hook)
        return;
    hook = [call = std::move(hook), &type, use](void* owner, Arguments... arguments) {
        if constexpr (std::is_void_v<Answer>) {
            onOwnThread({owner, type}, use, [&] { call(owner, arguments...); });
        } else {
            Answer answer{};
            onOwnThread({owner, type}, use, [&] { answer = call(owner, arguments...); });
            return answer;
        }
    };
}

} // namespace

void setThreadSwitch(ThreadSwitch run)
{
    threadSwitch = run;
}

void onOwnThread(ObjectRef object, ThreadUse use, FunctionRef<void()> work)
{
    const ThreadSwitch run = threadSwitch;
    if (!run || !object || !isQObject(*object.type()))
        return work();
    run(upcast(object.address(), *object.type(), *foreignTypes()->objectType), use, work);
}

void bindToOwnThread(PropertyData& data, const Type& owner)
{
    if (!isQObject(owner))
        return;
    bindHook(data.hooks.getReference, owner, ThreadUse::Read);
    bindHook(data.hooks.getValue, owner, ThreadUse::Read);
    bindHook(data.hooks.validate, owner, ThreadUse::Read);
    bindHook(data.hooks.options, owner, ThreadUse::Read);
    bindHook(data.differsFromReset, owner, ThreadUse::Read);
    bindHook(data.hooks.set, owner, ThreadUse::Write);
    bindHook(data.hooks.changed, owner, ThreadUse::Write);
    bindHook(data.reset, owner, ThreadUse::Write);
}

ThreadHold::ThreadHold()
{
    ++holdState.depth;
}

ThreadHold::~ThreadHold()
{
    HoldState& state = holdState;
    if (--state.depth == 0 && state.release)
        std::exchange(state.release, nullptr)();
}

bool ThreadHold::isActive()
{
    return holdState.depth > 0;
}

void ThreadHold::releaseWith(void (*release)())
{
    holdState.release = release;
}

void ThreadHold::refuse(Result::Kind kind, const char* cause)
{
    holdState.refusal = cause;
    throw Failure(kind, cause);
}

std::optional<std::string> ThreadHold::tryUse(ObjectRef object, FunctionRef<void()> work)
{
    holdState.refusal = nullptr;
    try {
        onOwnThread(object, ThreadUse::Read, [] {});
        work();
    } catch (const Failure&) {
        if (!holdState.refusal)
            throw;
        return holdState.refusal;
    }
    return std::nullopt;
}

} // namespace inspeqt::detail
