#include "document/outofmemory.h"

#include <QScopeGuard>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>

namespace app {

using inspeqt::Result;

namespace {

constexpr const char* cause = "there is not enough memory";

/// Ready in advance, for there will be no memory to make it.
char lastSubject[4096] = "inspeqt";
std::terminate_handler nextTerminateHandler = nullptr;
std::atomic<unsigned> failedAllocations = 0;

[[noreturn]] void exitWithMessage()
{
    std::fputs(lastSubject, stderr);
    std::fputs(": ", stderr);
    std::fputs(cause, stderr);
    std::fputs("\n", stderr);
    std::fflush(stderr);
    std::_Exit(1);
}

[[noreturn]] void countAndThrow()
{
    ++failedAllocations;
    throw std::bad_alloc();
}

bool isHandlingOutOfMemory()
{
    try {
        if (std::current_exception())
            throw;
        return false;
    } catch (const std::bad_alloc&) {
        return true;
    } catch (...) {
        return false;
    }
}

} // namespace

void exitOnUncaughtOutOfMemory()
{
    nextTerminateHandler = std::set_terminate([] {
        if (isHandlingOutOfMemory())
            exitWithMessage();
        if (nextTerminateHandler)
            nextTerminateHandler();
        std::abort();
    });
}

void exitOnOutOfMemory(const QString& subject)
{
    if (!subject.isEmpty())
        qstrncpy(lastSubject, qPrintable(subject), sizeof lastSubject);
    std::set_new_handler(exitWithMessage);
}

Result withinMemory(const std::function<Result()>& work)
{
    // Made first, while there may be room for it.
    Result exhausted = Result::failure(Result::Kind::OutOfMemory, {}, cause);
    const std::new_handler outer = std::get_new_handler();
    std::set_new_handler(outer ? outer : countAndThrow);
    const auto restoring = qScopeGuard([outer] { std::set_new_handler(outer); });
    const unsigned before = failedAllocations;
    try {
        Result outcome = work();
        return failedAllocations == before ? outcome : exhausted;
    } catch (const std::bad_alloc&) {
        return exhausted;
    }
}

} // namespace app
