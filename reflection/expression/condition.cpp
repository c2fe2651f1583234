#include "expression/condition.h"

#include "base/failure.h"
#include "expression/machine.h"

#include <map>
#include <mutex>

namespace inspeqt::detail {
namespace {

/// Conditions are evaluated for every painted row, so each is compiled once.
std::shared_ptr<const Program> compiledCondition(std::string_view text)
{
    // Types made at run time can bring new conditions without end.
    constexpr std::size_t capacity = 4096;
    static std::mutex mutex;
    static std::map<std::string, std::shared_ptr<const Program>, std::less<>> programs;

    const std::scoped_lock lock(mutex);
    if (const auto found = programs.find(text); found != programs.end())
        return found->second;
    const Expression tree = parseExpression(text);
    refuseUnits(tree);
    if (programs.size() == capacity)
        programs.clear();
    return programs.emplace(text, std::make_shared<const Program>(compile(tree))).first->second;
}

} // namespace

Result evaluateCondition(std::string_view expression, ObjectRef owner, bool& holds)
{
    holds = false;
    try {
        holds = Machine(owner).truth(*compiledCondition(expression));
        return {};
    } catch (const ExpressionError& error) {
        return Result::failure(error.kind(), {}, error.what());
    } catch (...) {
        return currentFailure({});
    }
}

} // namespace inspeqt::detail
