#include "formats/schema/validator.h"

#include "base/failure.h"
#include "formats/schema/branches.h"
#include "formats/schema/evaluation.h"
#include "formats/schema/schemasecrets.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

/// Subschemas within subschemas, over all of a value: four for each level that JSON may have.
constexpr std::size_t deepestEvaluation = 4 * maxDepth;
/// A result that took this many steps is kept. No work is then repeated but in small pieces, and
/// so no schema takes exponential time.
constexpr std::size_t stepsWorthKeeping = 48;
/// With this many kept, a result that took fewer steps is not worth its memory.
constexpr std::size_t mostCheapResults = std::size_t{1} << 20;
constexpr std::size_t shallowLevels = 2;

Result resultOf(const Problem& problem, bool isSecret, std::size_t publicDepth)
{
    const Path path = problem.path();
    const std::string& cause = problem.violation().causeFor(isSecret);
    const bool isUnchecked = problem.violation().kind == Violation::Kind::Unchecked;
    const bool isCut = publicDepth < path.size();
    const bool isDuplicate = problem.violation().kind == Violation::Kind::Duplicate;
    const ResultKind kind = isDuplicate ? ResultKind::Duplicate : ResultKind::Other;
    return Result::failure(isUnchecked ? ResultKind::Unchecked : kind,
                           pathText(std::span(path).first(isCut ? publicDepth : path.size())),
                           isCut && !isUnchecked ? "inside it, " + cause : cause);
}

/// Appends the sorted problems at and under `value`, which is `depth` steps from the root.
void report(std::span<const Problem> problems, std::size_t depth, JsonView value,
            const SecretNodes& nodes, std::vector<Result>& results)
{
    const bool isSecret = nodes.answer().mayHoldSecret;
    for (; !problems.empty() && (!isSecret || problems[0].depth() == depth);
         problems = problems.subspan(1))
        results.push_back(resultOf(problems[0], isSecret, CountRange::unlimited));
    std::size_t position = 0;
    for (const JsonView child : problems.empty() ? JsonView() : value) {
        const auto end = std::ranges::find_if(
            problems, [&](const Problem& each) { return each.positionAt(depth) != position; });
        const std::span<const Problem> own(problems.begin(), end);
        problems = problems.subspan(own.size());
        if (!own.empty()) {
            const auto get = [&] { return child; };
            const bool isMember = value.kind() == JsonKind::Object;
            const SecretNodes inner =
                isMember ? nodes.member(child.key(), get) : nodes.element(position, get);
            const bool isKeySecret =
                isMember && nodes.answer().isSecret && !inner.answer().isDeclared;
            if (!isKeySecret)
                report(own, depth + 1, child, inner, results);
            for (std::size_t i = 0; isKeySecret && i < own.size(); ++i)
                results.push_back(resultOf(own[i], true, depth));
        }
        ++position;
    }
}

} // namespace

std::size_t Validator::KeyHash::operator()(const Key& key) const
{
    const std::hash<const void*> hash;
    return hash(key.identity) + 1'000'003 * (hash(key.node) + key.options);
}

Validator::Query Validator::rootQuery(JsonView value)
{
    m_callMemo = Memo();
    m_standIns.clear();
    m_depth = 0;
    m_matcher.refillReserve();
    Query parent;
    parent.isPristine = true;
    return childQuery(value, 0, parent);
}

Validator::Query Validator::childQuery(JsonView child, std::size_t position, const Query& parent)
{
    const JsonValue text = child.pristine();
    Query query{child};
    query.identity = text ? text.spelling().data() : &m_standIns[{parent.identity, position}];
    query.isPristine = static_cast<bool>(text);
    query.isInEditedParent = !parent.isPristine;
    query.collectsProblems = parent.collectsProblems;
    query.levelsLeft = parent.levelsLeft - (parent.levelsLeft == CountRange::unlimited ? 0 : 1);
    return query;
}

ValidationResult Validator::evaluate(const SchemaNode* node, const Query& query)
{
    while (node->isAlias)
        node = node->allOf.front();
    const std::size_t start = m_steps++;
    const bool isContainer = isContainerKind(query.value.kind());
    const Key key{query.identity, node,
                  4 * (query.levelsLeft + 1) + (query.collectsProblems ? 2 : 0)
                      + (query.tracksChildren ? 1 : 0)};
    Memo& memo = query.isPristine && isContainer ? m_pristineMemo : m_callMemo;
    const auto found = memo.find(key);
    ValidationResult result = found == memo.end() ? ValidationResult() : found->second;
    if (found != memo.end())
        return result;

    if (++m_depth > deepestEvaluation)
        throw Failure(
            ResultKind::TooLarge,
            "the document cannot be checked: the schema and the values together nest too deeply");
    Evaluation(*this, *node, query, result).run();
    --m_depth;
    if (std::vector<Problem>& all = result.problems; all.size() > m_mostProblems)
        all.erase(all.begin() + static_cast<std::ptrdiff_t>(m_mostProblems) + 1, all.end());
    result.byPlace.clear();
    // The next edit is likely near the last, and will ask about the same neighbours.
    if (m_steps - start >= stepsWorthKeeping
        || (&memo == &m_pristineMemo && query.isInEditedParent && memo.size() < mostCheapResults)) {
        memo.emplace(key, result);
        m_steps = start + 1;
    }
    return result;
}

std::vector<Result> Validator::problems(const SchemaNode& node, JsonView value)
{
    Query query = rootQuery(value);
    query.collectsProblems = true;
    ValidationResult result = evaluate(&node, query);
    bool isCut = isFull(result);
    std::vector<Problem> problems = std::move(result.problems);
    problems.insert(problems.end(), result.unchecked.begin(), result.unchecked.end());
    for (; problems.size() > m_mostProblems; problems.pop_back())
        isCut = true;
    std::ranges::stable_sort(problems, &Problem::isBefore);
    std::vector<Result> results;
    report(problems, 0, value, SecretNodes(node, *this, [&] { return value; }), results);
    if (isCut)
        results.push_back(Result::failure(ResultKind::Omitted, {},
                                          "there are more problems than these "
                                              + std::to_string(problems.size())));
    return results;
}

bool Validator::accepts(const SchemaNode& node, JsonView value)
{
    return evaluate(&node, rootQuery(value)).isValid;
}

/// Its cost does not depend on the value's size. Unless it is certain, only a failure is final.
ValidationResult Validator::evaluateShallow(const SchemaNode& node, JsonView value)
{
    Query query = rootQuery(value);
    query.levelsLeft = shallowLevels;
    return evaluate(&node, query);
}

ValidationResult Validator::evaluateLazily(const SchemaNode& node, JsonView value)
{
    ValidationResult result = evaluateShallow(node, value);
    return result.isValid && !result.isCertain ? evaluate(&node, rootQuery(value)) : result;
}

bool Validator::fits(const SchemaNode& node, JsonView value)
{
    return evaluateLazily(node, value).isValid;
}

bool Validator::surelyFits(const SchemaNode& node, JsonView value)
{
    const ValidationResult result = evaluateLazily(node, value);
    return result.isValid && result.isCertain;
}

std::size_t Validator::branchFor(const SchemaNodes& branches, JsonView value)
{
    std::vector<std::size_t> possible;
    for (std::size_t i = 0; i < branches.size(); ++i) {
        const ValidationResult result = evaluateShallow(*branches[i], value);
        if (result.isValid)
            possible.push_back(i);
        if (result.isValid && result.isCertain)
            break;
    }
    if (possible.size() == 1)
        return possible.front();
    for (const std::size_t i : possible) {
        if (accepts(*branches[i], value))
            return i;
    }
    Query query = rootQuery(value);
    query.collectsProblems = true;
    std::vector<ValidationResult> results;
    for (const SchemaNode* branch : branches)
        results.push_back(evaluate(branch, query));
    return nearestBranch(results);
}

} // namespace inspeqt::detail::schema
