#include "document/problems.h"

namespace app {

std::size_t countOf(const Problems& problems)
{
    std::size_t count = 0;
    for (const Problem& problem : problems)
        count += problem.count;
    return count;
}

Problems problemsIn(std::vector<inspeqt::Result> failures)
{
    Problems problems;
    problems.reserve(failures.size());
    for (inspeqt::Result& each : failures) {
        problems.push_back({each.toWarning()});
        each = {}; // So that a long list is not held twice.
    }
    return problems;
}

Problems problemsIn(const inspeqt::Result& result)
{
    Problems problems;
    if (!result)
        problems.push_back({result.toWarning()});
    for (const inspeqt::Result::Warning& warning : result.warningDetails())
        problems.push_back({warning});
    return problems;
}

} // namespace app
