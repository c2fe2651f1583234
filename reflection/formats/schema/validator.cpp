#include "formats/schema/validator.h"

#include "formats/schema/evaluation.h"
#include "types/failure.h"

namespace inspeqt::detail::schema {

namespace {

/// Rules within rules, over all the levels of a value: four for each level that JSON may have.
constexpr std::size_t deepestEvaluation = 4 * maxDepth;
/// A verdict that took this many steps is kept. No work is then repeated but in small pieces, and
/// so no schema takes exponential time.
constexpr std::size_t stepsWorthKeeping = 48;
constexpr std::size_t levelsAtAGlance = 2;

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
        throw Failure("it cannot be checked: the schema and the values together nest too deeply");
    Evaluation(*this, *rule, question, verdict).run();
    --m_depth;
    // The next edit is likely near the last, and will ask about the same neighbours.
    if (m_steps - start >= stepsWorthKeeping
        || (&memo == &m_lasting && question.isInEditedParent)) {
        memo.emplace(key, verdict);
        m_steps = start + 1;
    }
    return verdict;
}

std::vector<Result> Validator::problems(const Rule& rule, JsonView value)
{
    Question question = begin(value);
    question.explains = true;
    return toResults(evaluate(&rule, question).problems);
}

bool Validator::accepts(const Rule& rule, JsonView value)
{
    return evaluate(&rule, begin(value)).isValid;
}

bool Validator::seemsToAccept(const Rule& rule, JsonView value)
{
    Question question = begin(value);
    question.reach = levelsAtAGlance;
    return evaluate(&rule, question).isValid;
}

std::size_t Validator::branchFor(const Rules& branches, JsonView value)
{
    Question question = begin(value);
    question.reach = levelsAtAGlance;
    for (std::size_t i = 0; i < branches.size(); ++i) {
        if (evaluate(branches[i], question).isValid)
            return i;
    }
    question.explains = true;
    std::vector<Verdict> verdicts;
    for (const Rule* branch : branches)
        verdicts.push_back(evaluate(branch, question));
    return nearestBranch(verdicts);
}

} // namespace inspeqt::detail::schema
