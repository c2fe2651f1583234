// Evaluates the keywords that apply to the elements of an array and the members of an object.

#include "formats/schema/evaluation.h"

#include "formats/schema/jsontext.h"

namespace inspeqt::detail::schema {

namespace {

constexpr std::size_t shallowChildren = 64;

void moveToParent(Problem& problem, JsonView parent, JsonView child, std::size_t position)
{
    problem.prependStep(parent.kind() == JsonKind::Array ? PathStep::element(position)
                                                         : PathStep::member(child.name()),
                        position);
}

} // namespace

template <class Visit>
void Validator::Evaluation::forEachChild(Visit visit)
{
    const std::size_t most = m_query.levelsLeft == CountRange::unlimited ? CountRange::unlimited
        : m_query.levelsLeft == 0                                        ? 0
                                                                         : shallowChildren;
    const bool isObject = value().kind() == JsonKind::Object;
    std::size_t position = 0;
    for (const JsonView child : value()) {
        if (isOver())
            return;
        if (position == most) {
            m_result.isCertain = false;
            return;
        }
        ++m_validator.m_steps;
        if (!isObject || !child.isOverridden())
            visit(Child{child, position});
        ++position;
    }
}

void Validator::Evaluation::failAt(const Child& child, FunctionRef<Violation()> wording)
{
    m_result.isValid = false;
    if (m_query.collectsProblems)
        addOfChild(Problem(wording()), child);
}

void Validator::Evaluation::addOfChild(Problem&& problem, const Child& child)
{
    moveToParent(problem, value(), child.value, child.position);
    m_result.add(std::move(problem));
}

void Validator::Evaluation::takeUnchecked(const ValidationResult& result, const Child& child)
{
    m_result.isCertain = m_result.isCertain && result.isCertain;
    for (Problem problem : result.unchecked) {
        moveToParent(problem, value(), child.value, child.position);
        m_result.addUnchecked(std::move(problem));
    }
}

void Validator::Evaluation::checkElementsTogether()
{
    if (m_node.itemCount.isLimited() && !m_node.itemCount.contains(value().size()))
        failWith(
            [&] { return countCause(value().size(), m_node.itemCount, "element", "elements"); });
    if (!m_node.hasUniqueItems)
        return;
    if (m_query.levelsLeft != CountRange::unlimited) {
        m_result.isCertain = false;
        return;
    }
    std::unordered_map<std::string, std::size_t> seen;
    forEachChild([&](const Child& child) {
        const auto first = seen.emplace(canonicalText(child.value), child.position).first;
        if (first->second != child.position) {
            failAt(child, [&] {
                return Violation{Kind::Duplicate,
                                 "it is the same as element " + std::to_string(first->second)
                                     + ", and all must differ"};
            });
        }
    });
}

void Validator::Evaluation::checkChildren()
{
    if (value().kind() == JsonKind::Array) {
        if (m_node.items || !m_node.prefixItems.empty())
            forEachChild(
                [this](const Child& child) { checkChild(m_node.item(child.position), child); });
        if (m_node.contains)
            checkContains();
    } else if (!m_node.properties.empty() || !m_node.patternProperties.empty()
               || m_node.additionalProperties || m_node.propertyNames) {
        forEachChild([this](const Child& child) { checkMember(child); });
    }
}

void Validator::Evaluation::checkMember(const Child& member)
{
    const std::string key = member.value.key();
    if (m_node.propertyNames)
        checkName(member, key);
    const SchemaNode* own = m_node.property(key);
    if (own && own->types != 0 && m_query.collectsProblems)
        mark(m_result.declared, member.position);
    checkChild(own, member);
    bool isKnown = own != nullptr;
    for (const auto& [pattern, node] : m_node.patternProperties) {
        const std::optional<bool> matches =
            pattern ? matchesKey(*pattern, member, key) : std::nullopt;
        isKnown = isKnown || matches.value_or(true);
        if (!matches)
            m_result.isCertain = false;
        else if (*matches)
            checkChild(node, member);
    }
    if (!isKnown)
        checkChild(m_node.additionalProperties, member);
}

std::optional<bool> Validator::Evaluation::matchesKey(const Pattern& pattern, const Child& member,
                                                      const std::string& key)
{
    const std::optional<bool> matches = m_validator.m_matcher.search(pattern, key);
    if (!matches) {
        Problem problem(undecidedViolation(pattern, key, m_validator.m_matcher));
        moveToParent(problem, value(), member.value, member.position);
        m_result.addUnchecked(std::move(problem));
    }
    return matches;
}

void Validator::Evaluation::checkName(const Child& member, const std::string& key)
{
    const auto name = std::make_unique<JsonSlot>();
    name->value.content = key;
    // The inverted position gives the name another identity than its member's value.
    ValidationResult result = m_validator.evaluate(
        m_node.propertyNames, m_validator.childQuery(JsonView(*name), ~member.position, m_query));
    takeUnchecked(result, member);
    if (!result.isValid)
        failAt(member, [&] {
            return Violation{Kind::Unexpected,
                             "this name is not allowed: " + result.problems[0].violation().cause,
                             {},
                             "this name is not allowed"};
        });
}

void Validator::Evaluation::checkChild(const SchemaNode* node, const Child& child)
{
    if (!node)
        return;
    if (m_query.tracksChildren)
        mark(m_result.evaluated, child.position);
    if (node->types == 0)
        return failAsUnexpected(child);
    ValidationResult result =
        m_validator.evaluate(node, m_validator.childQuery(child.value, child.position, m_query));
    takeUnchecked(result, child);
    m_result.isValid = m_result.isValid && result.isValid;
    for (Problem& problem : result.problems)
        addOfChild(std::move(problem), child);
}

void Validator::Evaluation::failAsUnexpected(const Child& child)
{
    failAt(child, [&] {
        return Violation{Kind::Unexpected,
                         value().kind() == JsonKind::Array
                             ? "no element is allowed at this position"
                             : unexpectedCause(m_node, child.value.key())};
    });
}

void Validator::Evaluation::checkContains()
{
    std::size_t certain = 0;
    std::size_t possible = 0;
    forEachChild([&](const Child& child) {
        Query query = m_validator.childQuery(child.value, child.position, m_query);
        query.collectsProblems = false;
        const ValidationResult result = m_validator.evaluate(m_node.contains, query);
        if (result.isValid)
            takeUnchecked(result, child);
        possible += result.isValid ? 1 : 0;
        certain += result.isValid && result.isCertain ? 1 : 0;
        if (result.isValid && m_query.tracksChildren && m_node.containsEvaluates)
            mark(m_result.evaluated, child.position);
    });
    const bool hasSeenAll = m_query.levelsLeft == CountRange::unlimited;
    m_result.isCertain = m_result.isCertain && hasSeenAll;
    if (certain > m_node.containsCount.most
        || (hasSeenAll && possible < m_node.containsCount.least)) {
        failWith([&] {
            return countCause(possible, m_node.containsCount, "element of the required kind",
                              "elements of the required kind");
        });
    }
}

void Validator::Evaluation::checkUnevaluated()
{
    const SchemaNode* node =
        value().kind() == JsonKind::Array ? m_node.unevaluatedItems : m_node.unevaluatedProperties;
    if (!node || !m_result.isCertain || !isContainerKind(value().kind()))
        return;
    forEachChild([&](const Child& child) {
        if (child.position >= m_result.evaluated.size() || !m_result.evaluated[child.position])
            checkChild(node, child);
    });
}

} // namespace inspeqt::detail::schema
