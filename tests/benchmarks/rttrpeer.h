#pragma once

#include "report.h"
#include "subjects.h"

namespace bench {

inline constexpr int repeats = 200'000;

/// The time of one `work(i)`.
template <class Work>
Trial each(Work work)
{
    return [work] {
        const Seconds time = timed([&] {
            for (int i = 0; i < repeats; ++i)
                keep(work(i));
        });
        return time / repeats;
    };
}

inline const std::string propertyNames[] = {"name",     "power", "health", "isVisible",
                                            "position", "scale", "mass",   "samples"};

struct AccessTrials
{
    Trial getAndSet;
    Trial find;
    Trial element;
    Trial call;
};

/// The actor must have 1,024 samples of 7.
AccessTrials rttrTrials(Actor& actor);

} // namespace bench
