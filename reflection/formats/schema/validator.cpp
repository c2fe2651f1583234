#include "formats/schema/validator.h"

#include "base/failure.h"
#include "formats/schema/branches.h"
#include "formats/schema/evaluation.h"
#include "formats/schema/secrecy.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

/// Rules within rules, over all the levels of a value: four for each level that JSON may have.
constexpr std::size_t deepestEvaluation = 4 * maxDepth;
/// A verdict that took this many steps is kept. No work is then repeated but in small pieces, and
/// so no schema takes exponential time.
constexpr std::size_t stepsWorthKeeping = 48;
/// With this many kept, a verdict that took fewer steps is not worth its memory.
constexpr std::size_t mostCheapVerdicts = std::size_t{1} << 20;
constexpr std::size_t levelsAtAGlance = 2;

Result resultOf(const Problem& problem, bool isSecret, std::size_t publicDepth)
{
    const Path path = problem.path();
    const std::string& cause = problem.fault().causeFor(isSecret);
    const bool isUnchecked = problem.fault().kind == Fault::Kind::Unchecked;
    const bool isCut = publicDepth < path.size();
    return Result::failure(isUnchecked ? ResultKind::Unchecked : ResultKind::Other,
                           pathText(std::span(path).first(isCut ? publicDepth : path.size())),
                           isCut && !isUnchecked ? "inside it, " + cause : cause);
}

/// Puts in words the sorted problems at and under `value`, which is `depth` steps from the root.
void report(std::span<const Problem> problems, std::size_t depth, JsonView value,
            const SecretRules& rules, std::vector<Result>& results)
{
    const bool isSecret = rules.answer().mayHoldSecret;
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
            const SecretRules inner =
                isMember ? rules.member(child.key(), get) : rules.element(position, get);
            const bool isKeySecret =
                isMember && rules.answer().isSecret && !inner.answer().isDeclared;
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
    return hash(key.identity) + 1'000'003 * (hash(key.rule) + key.manner);
}

Validator::Question Validator::begin(JsonView value)
{
    m_passing = Memo();
    m_standIns.clear();
    m_depth = 0;
    m_matcher.refillReserve();
    Question parent;
    parent.isPristine = true;
    return about(value, 0, parent);
}

Validator::Question Validator::about(JsonView child, std::size_t position, const Question& parent)
{
    const JsonValue text = child.pristine();
    Question question{child};
    question.identity = text ? text.spelling().data() : &m_standIns[{parent.identity, position}];
    question.isPristine = static_cast<bool>(text);
    question.isInEditedParent = !parent.isPristine;
    question.explains = parent.explains;
    question.reach = parent.reach - (parent.reach == CountRange::unlimited ? 0 : 1);
    return question;
}

Verdict Validator::evaluate(const Rule* rule, const Question& question)
{
    while (rule->isAlias)
        rule = rule->allOf.front();
    const std::size_t start = m_steps++;
    const bool isContainer = isContainerKind(question.value.kind());
    const Key key{question.identity, rule,
                  4 * (question.reach + 1) + (question.explains ? 2 : 0)
                      + (question.tracksChildren ? 1 : 0)};
    Memo& memo = question.isPristine && isContainer ? m_lasting : m_passing;
    const auto found = memo.find(key);
    Verdict verdict = found == memo.end() ? Verdict() : found->second;
    if (found != memo.end())
        return verdict;

    if (++m_depth > deepestEvaluation)
        throw Failure(
            ResultKind::TooLarge,
            "the document cannot be checked: the schema and the values together nest too deeply");
    Evaluation(*this, *rule, question, verdict).run();
    --m_depth;
    if (std::vector<Problem>& all = verdict.problems; all.size() > m_mostProblems)
        all.erase(all.begin() + static_cast<std::ptrdiff_t>(m_mostProblems) + 1, all.end());
    verdict.byPlace.clear();
    // The next edit is likely near the last, and will ask about the same neighbours.
    if (m_steps - start >= stepsWorthKeeping
        || (&memo == &m_lasting && question.isInEditedParent && memo.size() < mostCheapVerdicts)) {
        memo.emplace(key, verdict);
        m_steps = start + 1;
    }
    return verdict;
}

std::vector<Result> Validator::problems(const Rule& rule, JsonView value)
{
    Question question = begin(value);
    question.explains = true;
    Verdict verdict = evaluate(&rule, question);
    bool isCut = isFull(verdict);
    std::vector<Problem> problems = std::move(verdict.problems);
    problems.insert(problems.end(), verdict.unchecked.begin(), verdict.unchecked.end());
    for (; problems.size() > m_mostProblems; problems.pop_back())
        isCut = true;
    std::ranges::stable_sort(problems, &Problem::isBefore);
    std::vector<Result> results;
    report(problems, 0, value, SecretRules(rule, *this, [&] { return value; }), results);
    if (isCut)
        results.push_back(Result::failure(ResultKind::Omitted, {},
                                          "there are more problems than these "
                                              + std::to_string(problems.size())));
    return results;
}

bool Validator::accepts(const Rule& rule, JsonView value)
{
    return evaluate(&rule, begin(value)).isValid;
}

/// Its cost does not depend on the value's size. Unless it is certain, only a refusal is final.
Verdict Validator::glance(const Rule& rule, JsonView value)
{
    Question question = begin(value);
    question.reach = levelsAtAGlance;
    return evaluate(&rule, question);
}

Verdict Validator::judge(const Rule& rule, JsonView value)
{
    Verdict verdict = glance(rule, value);
    return verdict.isValid && !verdict.isCertain ? evaluate(&rule, begin(value)) : verdict;
}

bool Validator::fits(const Rule& rule, JsonView value)
{
    return judge(rule, value).isValid;
}

bool Validator::surelyFits(const Rule& rule, JsonView value)
{
    const Verdict verdict = judge(rule, value);
    return verdict.isValid && verdict.isCertain;
}

std::size_t Validator::branchFor(const Rules& branches, JsonView value)
{
    std::vector<std::size_t> possible;
    for (std::size_t i = 0; i < branches.size(); ++i) {
        const Verdict verdict = glance(*branches[i], value);
        if (verdict.isValid)
            possible.push_back(i);
        if (verdict.isValid && verdict.isCertain)
            break;
    }
    if (possible.size() == 1)
        return possible.front();
    for (const std::size_t i : possible) {
        if (accepts(*branches[i], value))
            return i;
    }
    Question question = begin(value);
    question.explains = true;
    std::vector<Verdict> verdicts;
    for (const Rule* branch : branches)
        verdicts.push_back(evaluate(branch, question));
    return nearestBranch(verdicts);
}

} // namespace inspeqt::detail::schema
