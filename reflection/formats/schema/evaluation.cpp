// What a rule asks of the value itself, and through the other rules that it combines.

#include "formats/schema/evaluation.h"

#include "formats/schema/branches.h"
#include "values/text/scalartext.h"

namespace inspeqt::detail::schema {

void Validator::Evaluation::run()
{
    if (!checkOwn())
        return;
    if (value().kind() == JsonKind::Object)
        checkKeys();
    else if (value().kind() == JsonKind::Array)
        checkElementsTogether();
    if (isContainerKind(value().kind()))
        checkChildren();
    for (const Rule* part : m_rule.allOf)
        require(part);
    if (!m_rule.anyOf.empty())
        checkBranches(m_rule.anyOf);
    if (!m_rule.oneOf.empty())
        checkBranches(m_rule.oneOf);
    if (m_rule.negated)
        checkNegation();
    if (m_rule.condition)
        require(consequence());
    for (const Dependency& dependency : m_rule.dependencies) {
        if (dependency.rule && value().find(dependency.key))
            require(dependency.rule);
    }
    if (m_question.tracksChildren)
        checkUnevaluated();
    if (!m_rule.unchecked.empty())
        noteUncheckedParts();
}

void Validator::Evaluation::noteUncheckedParts()
{
    for (const UncheckedPart& part : m_rule.unchecked) {
        if (part.types & typeBit(value().kind()))
            m_verdict.addUnchecked(Problem(part.fault));
    }
}

void Validator::Evaluation::fail(FunctionRef<Fault()> wording)
{
    m_verdict.isValid = false;
    if (m_question.explains)
        m_verdict.add(Problem(wording()));
}

void Validator::Evaluation::failWith(FunctionRef<std::string()> cause)
{
    fail([&] { return Fault{Kind::Other, cause()}; });
}

bool Validator::Evaluation::checkOwn()
{
    Matcher& matcher = m_validator.m_matcher;
    if (!m_question.explains) {
        const std::optional<bool> isSatisfied = satisfiesOwn(m_rule, value(), matcher);
        m_verdict.isValid = isSatisfied.value_or(true);
        if (!isSatisfied)
            m_verdict.addUnchecked(
                Problem(undecidedFault(*m_rule.pattern, value().string(), matcher)));
    } else if (std::optional<Fault> fault = ownFault(m_rule, value(), matcher)) {
        const Kind kind = fault->kind;
        if (kind == Kind::Unchecked)
            m_verdict.addUnchecked(Problem(std::move(*fault)));
        else
            m_verdict.add(Problem(std::move(*fault)));
        if (kind == Kind::Type || kind == Kind::Value)
            return false;
    }
    if (m_rule.multipleOf && value().kind() == JsonKind::Number
        && !ExactNumber(value().spelling()).isMultipleOf(m_rule.multipleOf->number)) {
        fail([&] {
            return faultOf(value(),
                           " is not a multiple of " + std::string(m_rule.multipleOf->spelling));
        });
    }
    return !isOver();
}

void Validator::Evaluation::checkKeys()
{
    const auto checkPresent = [&](const std::string& key, const std::string* dependent) {
        if (isOver() || value().find(key))
            return;
        fail([&] {
            return Fault{Kind::Missing,
                         dependent ? "the member " + excerpt(key) + " is missing, which "
                                 + excerpt(*dependent) + " requires"
                                   : "the required member " + excerpt(key) + " is missing",
                         {excerpt(key)}};
        });
    };
    for (const std::string& key : m_rule.required)
        checkPresent(key, nullptr);
    for (const Dependency& dependency : m_rule.dependencies) {
        if (dependency.required.empty() || !value().find(dependency.key))
            continue;
        for (const std::string& key : dependency.required)
            checkPresent(key, &dependency.key);
    }
    if (!m_rule.memberCount.isLimited())
        return;
    std::size_t count = 0;
    for (const JsonView member : value())
        count += member.isOverridden() ? 0U : 1U;
    if (!m_rule.memberCount.contains(count))
        failWith([&] { return countCause(count, m_rule.memberCount, "member", "members"); });
}

Verdict Validator::Evaluation::test(const Rule* rule)
{
    Question question = m_question;
    question.explains = false;
    return m_validator.evaluate(rule, question);
}

void Validator::Evaluation::require(const Rule* rule)
{
    if (!rule || isOver())
        return;
    Verdict verdict = m_validator.evaluate(rule, m_question);
    m_verdict.takeAnnotations(verdict);
    m_verdict.isValid = m_verdict.isValid && verdict.isValid;
    m_verdict.addAll(verdict.problems);
}

void Validator::Evaluation::checkBranches(const Rules& branches)
{
    const bool isExclusive = &branches == &m_rule.oneOf;
    std::size_t certain = 0;
    bool fitsAny = false;
    for (std::size_t i = 0; i < branches.size() && !isOver(); ++i) {
        const Verdict verdict = test(branches[i]);
        if (!verdict.isValid)
            continue;
        fitsAny = true;
        certain += verdict.isCertain ? 1 : 0;
        m_verdict.takeAnnotations(verdict);
        if (!isExclusive && certain > 0 && !m_question.tracksChildren)
            return;
    }
    if (isExclusive && certain > 1)
        failAsAmbiguous(certain);
    else if (!fitsAny && !isOver())
        failAsUnfitting(branches);
}

void Validator::Evaluation::failAsAmbiguous(std::size_t count)
{
    failWith([&] {
        return "it fits " + std::to_string(count) + " of its forms at once, and may fit only one";
    });
}

void Validator::Evaluation::failAsUnfitting(const Rules& branches)
{
    m_verdict.isValid = false;
    if (!m_question.explains)
        return;
    std::vector<Verdict> verdicts;
    for (const Rule* branch : branches)
        verdicts.push_back(m_validator.evaluate(branch, m_question));
    const std::size_t nearest = nearestBranch(verdicts);
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
        // What the other forms evaluate is not reported as unknown too; the rest is theirs alone.
        Verdict evaluated;
        evaluated.evaluated = verdicts[i].evaluated;
        evaluated.isCertain = verdicts[i].isCertain;
        m_verdict.takeAnnotations(i == nearest ? verdicts[i] : evaluated);
    }
    std::vector<Problem> problems = branchProblems(verdicts, value());
    m_verdict.addAll(problems);
}

void Validator::Evaluation::checkNegation()
{
    if (isOver())
        return;
    const Verdict verdict = test(m_rule.negated);
    if (verdict.isValid && verdict.isCertain)
        fail([&] { return negationFault(*m_rule.negated, value()); });
    if (!verdict.isValid || verdict.isCertain)
        return;
    m_verdict.isCertain = false;
    for (const Problem& problem : verdict.unchecked)
        m_verdict.addUnchecked(problem);
}

const Rule* Validator::Evaluation::consequence()
{
    if (isOver())
        return nullptr;
    const Verdict verdict = test(m_rule.condition);
    if (!verdict.isValid)
        return m_rule.whenFalse;
    m_verdict.takeAnnotations(verdict);
    return verdict.isCertain ? m_rule.whenTrue : nullptr;
}

} // namespace inspeqt::detail::schema
