#pragma once

#include <inspeqt/result.h>

#include <algorithm>

namespace inspeqt::detail {

inline void warnOnce(Result& warnings, const std::string& message)
{
    const std::vector<std::string>& given = warnings.warnings();
    if (std::find(given.begin(), given.end(), message) == given.end())
        warnings.addWarning(message);
}

inline void warnOnce(Result& warnings, const std::vector<std::string>& messages)
{
    for (const std::string& message : messages)
        warnOnce(warnings, message);
}

} // namespace inspeqt::detail
