// Counts by standing in front of glibc's allocator.

#include "heap.h"

#include <algorithm>
#include <malloc.h>

namespace {

struct Counts
{
    std::size_t allocations = 0;
    std::ptrdiff_t bytes = 0;
    std::ptrdiff_t peak = 0;
};

thread_local Counts* counts = nullptr;

void* noteTaken(void* block)
{
    if (counts && block) {
        ++counts->allocations;
        counts->bytes += static_cast<std::ptrdiff_t>(malloc_usable_size(block));
        counts->peak = std::max(counts->peak, counts->bytes);
    }
    return block;
}

void* noteReturned(void* block)
{
    if (counts && block)
        counts->bytes -= static_cast<std::ptrdiff_t>(malloc_usable_size(block));
    return block;
}

} // namespace

// NOLINTBEGIN: the names are the C library's
extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);
void __libc_free(void* block);

void* malloc(std::size_t size) noexcept
{
    return noteTaken(__libc_malloc(size));
}

void* calloc(std::size_t count, std::size_t size) noexcept
{
    return noteTaken(__libc_calloc(count, size));
}

void* realloc(void* block, std::size_t size) noexcept
{
    return noteTaken(__libc_realloc(noteReturned(block), size));
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept
{
    return noteTaken(__libc_memalign(alignment, size));
}

void free(void* block) noexcept
{
    __libc_free(noteReturned(block));
}
}
// NOLINTEND

bench::HeapUse bench::heapUseOf(const std::function<void()>& work)
{
    Counts own;
    counts = &own;
    work();
    counts = nullptr;
    return {own.allocations, static_cast<double>(own.peak) / 1e6,
            static_cast<double>(own.bytes) / 1e3};
}
