// Evaluates the keywords that apply to the value itself, and those that combine subschemas.

#include "formats/schema/evaluation.h"

#include "formats/schema/branches.h"
#include "values/text/scalartext.h"

namespace inspeqt::detail::schema {

void Validator::Evaluation::run()
{
    if (!checkAssertions())
        return;
    if (value().kind() == JsonKind::Object)
        checkKeys();
    else if (value().kind() == JsonKind::Array)
        checkElementsTogether();
    if (isContainerKind(value().kind()))
        checkChildren();
    for (const SchemaNode* inner : m_node.allOf)
        require(inner);
    if (!m_node.anyOf.empty())
        checkBranches(m_node.anyOf);
    if (!m_node.oneOf.empty())
        checkBranches(m_node.oneOf);
    if (m_node.notSchema)
        checkNegation();
    if (m_node.ifSchema)
        require(thenOrElse());
    for (const Dependency& dependency : m_node.dependencies) {
        if (dependency.node && value().find(dependency.key))
            require(dependency.node);
    }
    if (m_query.tracksChildren)
        checkUnevaluated();
    if (!m_node.unchecked.empty())
        reportUncheckedKeywords();
}

void Validator::Evaluation::reportUncheckedKeywords()
{
    for (const UncheckedKeyword& inner : m_node.unchecked) {
        if (inner.types & typeBit(value().kind()))
            m_result.addUnchecked(Problem(inner.violation));
    }
}

void Validator::Evaluation::fail(FunctionRef<Violation()> wording)
{
    m_result.isValid = false;
    if (m_query.collectsProblems)
        m_result.add(Problem(wording()));
}

void Validator::Evaluation::failWith(FunctionRef<std::string()> cause)
{
    fail([&] { return Violation{Kind::Other, cause()}; });
}

bool Validator::Evaluation::checkAssertions()
{
    Matcher& matcher = m_validator.m_matcher;
    if (!m_query.collectsProblems) {
        const std::optional<bool> isSatisfied = passesAssertions(m_node, value(), matcher);
        m_result.isValid = isSatisfied.value_or(true);
        if (!isSatisfied)
            m_result.addUnchecked(
                Problem(undecidedViolation(*m_node.pattern, value().string(), matcher)));
    } else if (std::optional<Violation> violation = assertionViolation(m_node, value(), matcher)) {
        const Kind kind = violation->kind;
        if (kind == Kind::Unchecked)
            m_result.addUnchecked(Problem(std::move(*violation)));
        else
            m_result.add(Problem(std::move(*violation)));
        if (kind == Kind::Type || kind == Kind::Value)
            return false;
    }
    if (m_node.multipleOf && value().kind() == JsonKind::Number
        && !ExactNumber(value().spelling()).isMultipleOf(m_node.multipleOf->number)) {
        fail([&] {
            return violationOf(value(),
                               " is not a multiple of " + std::string(m_node.multipleOf->spelling));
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
            return Violation{Kind::Missing,
                             dependent ? "the member " + excerpt(key) + " is missing, which "
                                     + excerpt(*dependent) + " requires"
                                       : "the required member " + excerpt(key) + " is missing",
                             {excerpt(key)}};
        });
    };
    for (const std::string& key : m_node.required)
        checkPresent(key, nullptr);
    for (const Dependency& dependency : m_node.dependencies) {
        if (dependency.required.empty() || !value().find(dependency.key))
            continue;
        for (const std::string& key : dependency.required)
            checkPresent(key, &dependency.key);
    }
    if (!m_node.memberCount.isLimited())
        return;
    std::size_t count = 0;
    for (const JsonView member : value())
        count += member.isOverridden() ? 0U : 1U;
    if (!m_node.memberCount.contains(count))
        failWith([&] { return countCause(count, m_node.memberCount, "member", "members"); });
}

ValidationResult Validator::Evaluation::test(const SchemaNode* node)
{
    Query query = m_query;
    query.collectsProblems = false;
    return m_validator.evaluate(node, query);
}

void Validator::Evaluation::require(const SchemaNode* node)
{
    if (!node || isOver())
        return;
    ValidationResult result = m_validator.evaluate(node, m_query);
    m_result.takeAnnotations(result);
    m_result.isValid = m_result.isValid && result.isValid;
    m_result.addAll(result.problems);
}

void Validator::Evaluation::checkBranches(const SchemaNodes& branches)
{
    const bool isExclusive = &branches == &m_node.oneOf;
    std::size_t certain = 0;
    bool fitsAny = false;
    for (std::size_t i = 0; i < branches.size() && !isOver(); ++i) {
        const ValidationResult result = test(branches[i]);
        if (!result.isValid)
            continue;
        fitsAny = true;
        certain += result.isCertain ? 1 : 0;
        m_result.takeAnnotations(result);
        if (!isExclusive && certain > 0 && !m_query.tracksChildren)
            return;
    }
    if (isExclusive && certain > 1)
        failAsAmbiguous(certain);
    else if (!fitsAny && !isOver())
        failAsNoBranchFits(branches);
}

void Validator::Evaluation::failAsAmbiguous(std::size_t count)
{
    failWith([&] {
        return "it fits " + std::to_string(count) + " of its forms at once, and may fit only one";
    });
}

void Validator::Evaluation::failAsNoBranchFits(const SchemaNodes& branches)
{
    m_result.isValid = false;
    if (!m_query.collectsProblems)
        return;
    std::vector<ValidationResult> results;
    for (const SchemaNode* branch : branches)
        results.push_back(m_validator.evaluate(branch, m_query));
    const std::size_t nearest = nearestBranch(results);
    for (std::size_t i = 0; i < results.size(); ++i) {
        // The children that any branch evaluates are not reported as unknown too. The other
        // annotations are taken from the nearest branch only.
        ValidationResult evaluated;
        evaluated.evaluated = results[i].evaluated;
        evaluated.isCertain = results[i].isCertain;
        m_result.takeAnnotations(i == nearest ? results[i] : evaluated);
    }
    std::vector<Problem> problems = branchProblems(results, value());
    m_result.addAll(problems);
}

void Validator::Evaluation::checkNegation()
{
    if (isOver())
        return;
    const ValidationResult result = test(m_node.notSchema);
    if (result.isValid && result.isCertain)
        fail([&] { return notViolation(*m_node.notSchema, value()); });
    if (!result.isValid || result.isCertain)
        return;
    m_result.isCertain = false;
    for (const Problem& problem : result.unchecked)
        m_result.addUnchecked(problem);
}

const SchemaNode* Validator::Evaluation::thenOrElse()
{
    if (isOver())
        return nullptr;
    const ValidationResult result = test(m_node.ifSchema);
    if (!result.isValid)
        return m_node.elseSchema;
    m_result.takeAnnotations(result);
    return result.isCertain ? m_node.thenSchema : nullptr;
}

} // namespace inspeqt::detail::schema
