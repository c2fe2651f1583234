#pragma once

// Undo writes a value several times over, and should warn of each loss only once.

#include <inspeqt/result.h>

#include <algorithm>

namespace inspeqt::detail {

/// Adds the warning unless the result has it already.
inline void warnOnce(Result& result, const Result::Warning& warning)
{
    const std::vector<Result::Warning>& given = result.warningDetails();
    if (std::find(given.begin(), given.end(), warning) == given.end())
        result.addWarning(warning);
}

inline void warnOnce(Result& result, const std::vector<Result::Warning>& warnings)
{
    for (const Result::Warning& warning : warnings)
        warnOnce(result, warning);
}

} // namespace inspeqt::detail
