#include "formats/binding/readinglog.h"

#include "formats/binding/jsonreading.h"

#include <algorithm>
#include <utility>

namespace inspeqt::detail {

namespace {

/// Each takes about 500 bytes until it has been handed over.
constexpr std::size_t mostProblems = 1'000'000;

} // namespace

void ReadingLog::report(Severity severity, JsonValue json, const std::string& cause,
                        ResultKind kind)
{
    if (severity == Severity::Error)
        ++m_errorCount;
    if (m_problems.size() == mostProblems)
        throw LoadAborted(ResultKind::TooLarge,
                          "it has more than " + std::to_string(mostProblems)
                              + " unknown keys and other problems");
    const std::string placed = cause + " (line " + std::to_string(json.line()) + ")";
    m_problems.emplace(json.offset(), Problem{severity, {pathText(path), placed, kind}});
}

void ReadingLog::reportAt(PathStep step, Severity severity, JsonValue json,
                          const std::string& cause, ResultKind kind)
{
    path.push_back(std::move(step));
    report(severity, json, cause, kind);
    path.pop_back();
}

void ReadingLog::reportRepeat(PathStep step, JsonValue json)
{
    reportAt(std::move(step), Severity::Error, json, "it is given twice; remove one",
             ResultKind::Duplicate);
}

void ReadingLog::demoteErrors(JsonValue json)
{
    for (auto problem = m_problems.lower_bound(json.offset());
         problem != m_problems.end() && problem->first < json.endOffset(); ++problem) {
        if (std::exchange(problem->second.severity, Severity::Warning) == Severity::Error)
            --m_errorCount;
    }
}

Result ReadingLog::outcome() const
{
    const auto error = std::ranges::find_if(
        m_problems, [](const auto& entry) { return entry.second.severity == Severity::Error; });
    Result result;
    if (error != m_problems.end()) {
        const auto& [where, cause, kind] = error->second.report;
        result = Result::failure(kind, where, cause);
    }
    for (auto problem = m_problems.begin(); problem != m_problems.end(); ++problem) {
        if (problem != error)
            result.addWarning(problem->second.report);
    }
    return result;
}

} // namespace inspeqt::detail
