#include "formats/binding/readinglog.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace inspeqt::detail {

namespace {

/// Each takes about 500 bytes until it has been handed over. What is thrown past the limit is no
/// std::runtime_error, which the reader would take for one more.
constexpr std::size_t mostProblems = 1'000'000;

} // namespace

void ReadingLog::report(Severity severity, JsonValue json, const std::string& cause)
{
    if (severity == Severity::Fault)
        ++m_faultCount;
    if (m_problems.size() == mostProblems)
        throw std::length_error("it has more than " + std::to_string(mostProblems)
                                + " unknown keys and other problems");
    const std::string placed = cause + " (line " + std::to_string(json.line()) + ")";
    m_problems.emplace(json.offset(), Problem{severity, Result::failure(pathText(path), placed)});
}

void ReadingLog::reportAt(PathStep step, Severity severity, JsonValue json,
                          const std::string& cause)
{
    path.push_back(std::move(step));
    report(severity, json, cause);
    path.pop_back();
}

void ReadingLog::reportRepeat(PathStep step, JsonValue json)
{
    reportAt(std::move(step), Severity::Fault, json, "it is given twice; remove one");
}

void ReadingLog::excuse(JsonValue json)
{
    for (auto problem = m_problems.lower_bound(json.offset());
         problem != m_problems.end() && problem->first < json.endOffset(); ++problem) {
        if (std::exchange(problem->second.severity, Severity::Warning) == Severity::Fault)
            --m_faultCount;
    }
}

Result ReadingLog::outcome() const
{
    const auto fault = std::ranges::find_if(
        m_problems, [](const auto& entry) { return entry.second.severity == Severity::Fault; });
    Result result = fault == m_problems.end() ? Result() : fault->second.report;
    for (auto problem = m_problems.begin(); problem != m_problems.end(); ++problem) {
        if (problem != fault)
            result.addWarning(problem->second.report.toWarning());
    }
    return result;
}

} // namespace inspeqt::detail
