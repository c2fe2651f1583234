#pragma once

#include "formats/json/jsontree.h"
#include "values/path.h"

#include <inspeqt/result.h>

namespace inspeqt::detail {

/// Where the reading of a typed file is, and the problems that it has met.
class ReadingLog
{
public:
    enum class Severity { Warning, Fault };

    /// The first is at `path`, and the second one step below.
    void report(Severity severity, JsonValue json, const std::string& cause);
    void reportAt(PathStep step, Severity severity, JsonValue json, const std::string& cause);
    void reportRepeat(PathStep step, JsonValue json);
    std::size_t faultCount() const { return m_faultCount; }
    /// Makes warnings of the faults within a value.
    void excuse(JsonValue json);
    /// The first fault, and as warnings all else, in the order of the text.
    Result outcome() const;

    Path path;

private:
    struct Problem
    {
        Severity severity;
        Result report;
    };

    std::multimap<std::size_t, Problem> m_problems;
    std::size_t m_faultCount = 0;
};

} // namespace inspeqt::detail
