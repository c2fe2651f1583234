#pragma once

#include "formats/json/jsontree.h"
#include "values/path.h"

#include <inspeqt/result.h>

namespace inspeqt::detail {

/// The current path while a typed file is read, and the problems found so far.
class ReadingLog
{
public:
    enum class Severity { Warning, Error };

    /// Records a problem at `path`, with the line of `json`. Throws LoadAborted past a million.
    void report(Severity severity, JsonValue json, const std::string& cause,
                Result::Kind kind = Result::Kind::InvalidText);
    /// The same, one step below `path`.
    void reportAt(PathStep step, Severity severity, JsonValue json, const std::string& cause,
                  Result::Kind kind = Result::Kind::InvalidText);
    void reportRepeat(PathStep step, JsonValue json);

    std::size_t errorCount() const { return m_errorCount; }
    /// Turns the errors inside this value into warnings.
    void demoteErrors(JsonValue json);
    /// Returns the first error as the failure, and every other problem as a warning, in text order.
    Result outcome() const;

    Path path;

private:
    struct Problem
    {
        Severity severity;
        Result::Warning report;
    };

    /// By offset in the text.
    std::multimap<std::size_t, Problem> m_problems;
    std::size_t m_errorCount = 0;
};

} // namespace inspeqt::detail
