#pragma once

// A QObject is read and written on the thread that it lives in. Inspeqt::Qt does the switching.

#include "types/typedata.h"

#include <inspeqt/detail/functionref.h>

#include <optional>

namespace inspeqt::detail {

enum class ThreadUse { Read, Write };

/// Runs `work` on the thread of the QObject at `object`, or throws Failure without running it.
using ThreadSwitch = void (*)(void* object, ThreadUse use, FunctionRef<void()> work);
IQ_REFLECTION_EXPORT void setThreadSwitch(ThreadSwitch run);

/// Runs `work` on the object's thread; at once unless it is a QObject.
void onOwnThread(ObjectRef object, ThreadUse use, FunctionRef<void()> work);
/// Makes the accessors and hooks of a QObject's property run on the object's thread.
void bindToOwnThread(PropertyData& data, const Type& owner);

/// While one lives, each thread that has run work for this one waits for more and does nothing
/// else. So an edit sees none of that thread's own changes, and may use plain fields in place.
class IQ_REFLECTION_EXPORT ThreadHold
{
public:
    ThreadHold();
    ThreadHold(const ThreadHold&) = delete;
    ThreadHold& operator=(const ThreadHold&) = delete;
    ~ThreadHold();

    /// Holds the object's thread, and runs `work` on this one. Where that fails because a thread
    /// did not answer, the exception is a `Declined`.
    template <class Declined>
    void use(ObjectRef object, FunctionRef<void()> work) const
    {
        if (const std::optional<std::string> refusal = tryUse(object, work))
            throw Declined(*refusal);
    }

    static bool isActive();
    /// `release` is called when this thread's outermost hold ends.
    static void releaseWith(void (*release)());
    /// Throws Failure, because a thread did not answer.
    [[noreturn]] static void refuse(Result::Kind kind, const char* cause);

private:
    static std::optional<std::string> tryUse(ObjectRef object, FunctionRef<void()> work);
};

} // namespace inspeqt::detail
