#include "scarcememory.h"

#include <atomic>
#include <cstdlib>
#include <new>

#include <dlfcn.h>

namespace {

constexpr std::size_t large = 64 << 10;

std::atomic<int>& countdown()
{
    static const char* given = std::getenv("INSPEQT_TEST_FAILING_ALLOCATION");
    static std::atomic<int> number = given ? std::atoi(given) : 0;
    return number;
}

} // namespace

void failLargeAllocationsFrom(int number)
{
    countdown() = number;
}

void* operator new(std::size_t size)
{
    while (size >= large && countdown() == 1) {
        const std::new_handler handler = std::get_new_handler();
        if (!handler)
            throw std::bad_alloc();
        handler();
    }
    if (size >= large && countdown() > 1)
        --countdown();
    // The one that this replaces does the work, so a sanitizer still sees each allocation.
    static const auto next = reinterpret_cast<void* (*)(std::size_t)>(
        dlsym(RTLD_NEXT, sizeof(std::size_t) == 8 ? "_Znwm" : "_Znwj"));
    return next(size);
}
