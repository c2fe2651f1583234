#pragma once

#include <cstddef>
#include <functional>

namespace bench {

struct HeapUse
{
    std::size_t allocations = 0;
    /// The most that was in use at one time, above what was at the start.
    double peakMegabytes = 0;
    /// What is still in use at the end.
    double keptKilobytes = 0;
};

/// What `work` takes from malloc on this thread, Qt's own containers included.
HeapUse heapUseOf(const std::function<void()>& work);

} // namespace bench
