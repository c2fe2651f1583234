#include "expression/condition.h"

#include "expression/evaluate.h"
#include "types/failure.h"

#include <map>
#include <mutex>

namespace inspeqt::detail {
namespace {

/// Conditions are evaluated for every painted row, so each is parsed once.
std::shared_ptr<const Expression> parsedCondition(std::string_view text)
{
    // Types made at run time can bring new conditions without end.
    constexpr std::size_t capacity = 4096;
    static std::mutex mutex;
    static std::map<std::string, std::shared_ptr<const Expression>, std::less<>> trees;

    const std::scoped_lock lock(mutex);
    if (const auto found = trees.find(text); found != trees.end())
        return found->second;
    auto tree = std::make_shared<const Expression>(parseExpression(text));
    refuseUnits(*tree);
    if (trees.size() == capacity)
        trees.clear();
    trees.emplace(text, tree);
    return tree;
}

} // namespace

Result evaluateCondition(std::string_view expression, ObjectRef owner, bool& holds)
{
    holds = false;
    try {
        holds = evaluateTruth(*parsedCondition(expression), owner);
        return {};
    } catch (...) {
        return currentFailure({});
    }
}

} // namespace inspeqt::detail
