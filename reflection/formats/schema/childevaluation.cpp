// What a rule asks of the elements of an array and the members of an object.

#include "formats/schema/evaluation.h"

namespace inspeqt::detail::schema {

namespace {

constexpr std::size_t childrenAtAGlance = 64;

void moveToParent(Problem& problem, JsonView parent, JsonView child, std::size_t position)
{
    problem.moveOut(parent.kind() == JsonKind::Array ? PathStep::element(position)
                                                     : PathStep::member(child.name()),
                    position);
}

} // namespace

template <class Visit>
void Validator::Evaluation::forEachChild(Visit visit)
{
    const std::size_t most = m_question.reach == CountRange::unlimited ? CountRange::unlimited
        : m_question.reach == 0                                        ? 0
                                                                       : childrenAtAGlance;
    const bool isObject = value().kind() == JsonKind::Object;
    std::size_t position = 0;
    for (const JsonView child : value()) {
        if (isOver())
            return;
        if (position == most) {
            m_verdict.isCertain = false;
            return;
        }
        ++m_validator.m_steps;
        if (!isObject || !child.isOverridden())
            visit(Child{child, position});
        ++position;
    }
}

void Validator::Evaluation::failAt(const Child& child, FunctionRef<Fault()> wording)
{
    m_verdict.isValid = false;
    if (m_question.explains)
        addOfChild(Problem(wording()), child);
}

void Validator::Evaluation::addOfChild(Problem&& problem, const Child& child)
{
    moveToParent(problem, value(), child.value, child.position);
    m_verdict.add(std::move(problem));
}

void Validator::Evaluation::takeUnchecked(const Verdict& verdict, const Child& child)
{
    m_verdict.isCertain = m_verdict.isCertain && verdict.isCertain;
    for (Problem problem : verdict.unchecked) {
        moveToParent(problem, value(), child.value, child.position);
        m_verdict.addUnchecked(std::move(problem));
    }
}

void Validator::Evaluation::checkElementsTogether()
{
    if (m_rule.itemCount.isLimited() && !m_rule.itemCount.contains(value().size()))
        failWith(
            [&] { return countCause(value().size(), m_rule.itemCount, "element", "elements"); });
    if (!m_rule.hasUniqueItems)
        return;
    if (m_question.reach != CountRange::unlimited) {
        m_verdict.isCertain = false;
        return;
    }
    std::unordered_map<std::string, std::size_t> seen;
    forEachChild([&](const Child& child) {
        const auto first = seen.emplace(canonicalText(child.value), child.position).first;
        if (first->second != child.position) {
            failAt(child, [&] {
                return Fault{Kind::Other,
                             "it is the same as element " + std::to_string(first->second)
                                 + ", and all must differ"};
            });
        }
    });
}

void Validator::Evaluation::checkChildren()
{
    if (value().kind() == JsonKind::Array) {
        if (m_rule.items || !m_rule.prefixItems.empty())
            forEachChild(
                [this](const Child& child) { checkChild(m_rule.item(child.position), child); });
        if (m_rule.contains)
            checkContains();
    } else if (!m_rule.properties.empty() || !m_rule.patternProperties.empty()
               || m_rule.additionalProperties || m_rule.propertyNames) {
        forEachChild([this](const Child& child) { checkMember(child); });
    }
}

void Validator::Evaluation::checkMember(const Child& member)
{
    const std::string key = member.value.key();
    if (m_rule.propertyNames)
        checkName(member, key);
    const Rule* own = m_rule.property(key);
    if (own && own->types != 0 && m_question.explains)
        m_verdict.markDeclared(member.position);
    checkChild(own, member);
    bool isKnown = own != nullptr;
    for (const auto& [pattern, rule] : m_rule.patternProperties) {
        const std::optional<bool> matches =
            pattern ? matchesKey(*pattern, member, key) : std::nullopt;
        isKnown = isKnown || matches.value_or(true);
        if (!matches)
            m_verdict.isCertain = false;
        else if (*matches)
            checkChild(rule, member);
    }
    if (!isKnown)
        checkChild(m_rule.additionalProperties, member);
}

std::optional<bool> Validator::Evaluation::matchesKey(const Pattern& pattern, const Child& member,
                                                      const std::string& key)
{
    const std::optional<bool> matches = m_validator.m_matcher.search(pattern, key);
    if (!matches) {
        Problem problem(undecidedFault(pattern, key, m_validator.m_matcher));
        moveToParent(problem, value(), member.value, member.position);
        m_verdict.addUnchecked(std::move(problem));
    }
    return matches;
}

void Validator::Evaluation::checkName(const Child& member, const std::string& key)
{
    const auto name = std::make_unique<JsonSlot>();
    name->value.content = key;
    // Positions counted from the far end tell a name from its member.
    Verdict verdict = m_validator.evaluate(
        m_rule.propertyNames, m_validator.about(JsonView(*name), ~member.position, m_question));
    takeUnchecked(verdict, member);
    if (!verdict.isValid)
        failAt(member, [&] {
            return Fault{Kind::Unexpected,
                         "this name is not allowed: " + verdict.problems[0].fault().cause,
                         {},
                         "this name is not allowed"};
        });
}

void Validator::Evaluation::checkChild(const Rule* rule, const Child& child)
{
    if (!rule)
        return;
    if (m_question.tracksChildren)
        m_verdict.markEvaluated(child.position);
    if (rule->types == 0)
        return failAsUnexpected(child);
    Verdict verdict =
        m_validator.evaluate(rule, m_validator.about(child.value, child.position, m_question));
    takeUnchecked(verdict, child);
    m_verdict.isValid = m_verdict.isValid && verdict.isValid;
    for (Problem& problem : verdict.problems)
        addOfChild(std::move(problem), child);
}

void Validator::Evaluation::failAsUnexpected(const Child& child)
{
    failAt(child, [&] {
        return Fault{Kind::Unexpected,
                     value().kind() == JsonKind::Array
                         ? "no element is allowed at this position"
                         : unexpectedCause(m_rule, child.value.key())};
    });
}

void Validator::Evaluation::checkContains()
{
    std::size_t certain = 0;
    std::size_t possible = 0;
    forEachChild([&](const Child& child) {
        Question question = m_validator.about(child.value, child.position, m_question);
        question.explains = false;
        const Verdict verdict = m_validator.evaluate(m_rule.contains, question);
        if (verdict.isValid)
            takeUnchecked(verdict, child);
        possible += verdict.isValid ? 1 : 0;
        certain += verdict.isValid && verdict.isCertain ? 1 : 0;
        if (verdict.isValid && m_question.tracksChildren && m_rule.containsEvaluates)
            m_verdict.markEvaluated(child.position);
    });
    const bool hasSeenAll = m_question.reach == CountRange::unlimited;
    m_verdict.isCertain = m_verdict.isCertain && hasSeenAll;
    if (certain > m_rule.containsCount.most
        || (hasSeenAll && possible < m_rule.containsCount.least)) {
        failWith([&] {
            return countCause(possible, m_rule.containsCount, "element of the required kind",
                              "elements of the required kind");
        });
    }
}

void Validator::Evaluation::checkUnevaluated()
{
    const Rule* rule =
        value().kind() == JsonKind::Array ? m_rule.unevaluatedItems : m_rule.unevaluatedProperties;
    if (!rule || !m_verdict.isCertain || !isContainerKind(value().kind()))
        return;
    forEachChild([&](const Child& child) {
        if (child.position >= m_verdict.evaluated.size() || !m_verdict.evaluated[child.position])
            checkChild(rule, child);
    });
}

} // namespace inspeqt::detail::schema
