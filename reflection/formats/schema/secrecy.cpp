#include "formats/schema/secrecy.h"

#include "edit/targets/targetdata.h"
#include "formats/schema/validator.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

using StepKind = PathStep::Kind;

constexpr auto noValue = [] { return JsonView(); };

/// The rules that may describe the rule's own value, or a part of it.
Rules rulesUnder(const Rule& rule)
{
    Rules under = {rule.items,
                   rule.contains,
                   rule.unevaluatedItems,
                   rule.additionalProperties,
                   rule.unevaluatedProperties,
                   rule.whenTrue,
                   rule.whenFalse};
    for (const Rules* list : {&rule.prefixItems, &rule.allOf, &rule.anyOf, &rule.oneOf})
        under.insert(under.end(), list->begin(), list->end());
    for (const auto& property : rule.properties)
        under.push_back(property.second);
    for (const auto& property : rule.patternProperties)
        under.push_back(property.second);
    for (const Dependency& dependency : rule.dependencies)
        under.push_back(dependency.rule);
    std::erase(under, nullptr);
    return under;
}

/// Paths call a member that a later one overrides "key (duplicate)", or "key (duplicate 2)".
std::string keyOf(const std::string& name)
{
    return name.ends_with(')') ? name.substr(0, name.rfind(" (duplicate")) : name;
}

bool leadsToSecret(const Rule* rule)
{
    return rule && rule->mayHoldSecret;
}

} // namespace

void markSecrets(std::deque<Rule>& rules)
{
    std::vector<Rule*> pending;
    for (Rule& rule : rules) {
        rule.isSecret =
            isTrue(rule.note("writeOnly")) || JsonView(rule.note("format")).string() == "password";
        if (rule.isSecret)
            pending.push_back(&rule);
    }
    if (pending.empty())
        return;
    std::unordered_map<const Rule*, std::vector<Rule*>> users;
    for (Rule& rule : rules) {
        for (const Rule* inner : rulesUnder(rule))
            users[inner].push_back(&rule);
    }
    while (!pending.empty()) {
        Rule* rule = pending.back();
        pending.pop_back();
        if (!std::exchange(rule->mayHoldSecret, true))
            pending.insert(pending.end(), users[rule].begin(), users[rule].end());
    }
}

SecretRules::SecretRules(const Rule& root, Validator& validator, ValueGetter value)
    : m_validator(&validator)
{
    add(&root, value);
}

SecretRules::SecretRules(const SecretRules& outer, const Rules& rules, ValueGetter value)
    : m_validator(outer.m_validator)
    , m_answer{outer.m_answer.isSecret, outer.m_answer.isSecret}
{
    for (const Rule* rule : rules)
        add(rule, value);
}

void SecretRules::add(const Rule* rule, ValueGetter value)
{
    if (!rule || std::ranges::count(m_rules, rule) > 0)
        return;
    m_rules.push_back(rule);
    m_answer.isSecret = m_answer.isSecret || rule->isSecret;
    m_answer.mayHoldSecret = m_answer.mayHoldSecret || rule->mayHoldSecret;
    for (const Rule* part : rule->allOf)
        add(part, value);
    addBranches(rule->anyOf, value);
    addBranches(rule->oneOf, value);
    for (const Dependency& dependency : rule->dependencies)
        add(dependency.rule, value);
    if (!leadsToSecret(rule->whenTrue) && !leadsToSecret(rule->whenFalse))
        return;
    const JsonView known = rule->condition ? value() : JsonView();
    if (!known || m_validator->fits(*rule->condition, known))
        add(rule->whenTrue, value);
    if (!known || !m_validator->surelyFits(*rule->condition, known))
        add(rule->whenFalse, value);
}

void SecretRules::addBranches(const Rules& branches, ValueGetter value)
{
    const bool matters = std::ranges::any_of(branches, leadsToSecret);
    if (!matters && !m_answer.isSecret)
        return;
    Rules fitting;
    if (const JsonView known = matters ? value() : JsonView()) {
        // A branch that refers to nothing known fits anything, and so tells nothing.
        std::ranges::copy_if(branches, std::back_inserter(fitting), [&](const Rule* branch) {
            return m_validator->surelyFits(*branch, known);
        });
    }
    for (const Rule* branch : fitting.empty() ? branches : fitting)
        add(branch, value);
}

SecretRules SecretRules::member(const std::string& key, ValueGetter value) const
{
    Rules found;
    bool isDeclared = false;
    for (const Rule* rule : m_rules) {
        const Rule* own = rule->property(key);
        bool isKnown = own != nullptr;
        isDeclared = isDeclared || isKnown;
        found.push_back(own);
        for (const auto& [pattern, inner] : rule->patternProperties) {
            const std::optional<bool> matches =
                pattern ? m_validator->matcher().search(*pattern, key) : std::nullopt;
            isKnown = isKnown || matches.value_or(false);
            found.push_back(matches.value_or(true) ? inner : nullptr);
        }
        found.push_back(isKnown ? nullptr : rule->additionalProperties);
    }
    for (const Rule* rule : m_rules)
        found.push_back(isDeclared ? nullptr : rule->unevaluatedProperties);
    SecretRules inner(*this, found, value);
    inner.m_answer.isDeclared = isDeclared;
    return inner;
}

SecretRules SecretRules::element(std::optional<std::size_t> index, ValueGetter value) const
{
    Rules found;
    for (const Rule* rule : m_rules) {
        const Rule* item = index ? rule->item(*index) : rule->items;
        found.insert(found.end(), {item, rule->contains, item ? nullptr : rule->unevaluatedItems});
        if (!index)
            found.insert(found.end(), rule->prefixItems.begin(), rule->prefixItems.end());
    }
    return {*this, found, value};
}

void SecretRules::unite(const SecretRules& other)
{
    for (const Rule* rule : other.m_rules)
        add(rule, noValue);
}

SchemaSecrets::SchemaSecrets(Layout layout)
    : m_layout(layout)
{
}

SchemaSecrets::~SchemaSecrets() = default;

void SchemaSecrets::setSchema(const JsonSchema& schema, Headers headers)
{
    m_headers = std::move(headers);
    m_validator = hasSecrets(schema) ? std::make_unique<Validator>() : nullptr;
    m_schema = schema;
}

const std::string& SchemaSecrets::headerOf(const std::string& name) const
{
    const auto found = m_headers.find(name);
    return found == m_headers.end() ? name : found->second;
}

/// A file has a set as an array, some maps as arrays of pairs, and some values under "$value".
SecretRules SchemaSecrets::inTypedValue(const SecretRules& rules, const PathStep& step) const
{
    SecretRules inner = rules.member(
        step.kind == StepKind::Index ? std::to_string(step.index) : step.text, noValue);
    if (step.kind != StepKind::Member) {
        const bool isElement = step.kind == StepKind::Index;
        const SecretRules element =
            rules.element(isElement ? std::optional(step.index) : std::nullopt, noValue);
        inner.unite(element);
        if (!isElement)
            inner.unite(element.element(1, noValue));
    }
    if (const SecretRules wrapped = inner.member("$value", noValue); wrapped.answer().isDeclared)
        inner.unite(wrapped);
    return inner;
}

SecretSource::Answer SchemaSecrets::at(std::span<const PathStep> path, ObjectRef object) const
{
    if (!m_validator)
        return {};
    std::size_t length = 0;
    const auto value = [&] {
        JsonView view;
        if (object && m_layout == Layout::Untyped)
            guarded([&] { view = JsonView::of(walk(Root{object}, path.first(length)).value()); });
        return view;
    };
    SecretRules rules(*SchemaData::rootOf(m_schema), *m_validator, value);
    std::size_t depth = 0;
    for (const PathStep& step : path) {
        ++length;
        if (step.kind == StepKind::Contents || step.kind == StepKind::Key)
            continue;
        if (!rules.answer().mayHoldSecret)
            return {};
        if (m_layout == Layout::Untyped)
            rules = step.kind == StepKind::Index ? rules.element(step.index, value)
                                                 : rules.member(keyOf(step.text), value);
        else if (m_layout == Layout::Table && depth == 0)
            rules = rules.element(std::nullopt, value);
        else if (m_layout == Layout::Table && depth == 1)
            rules = rules.member(headerOf(step.text), value);
        else
            rules = inTypedValue(rules, step);
        ++depth;
    }
    return rules.answer();
}

SecretSource::Answer SchemaSecrets::named(const std::string& name) const
{
    Answer answer;
    if (!m_validator)
        return answer;
    for (const Rule& rule : SchemaData::of(m_schema).rules) {
        if (const Rule* property = rule.property(headerOf(name)); leadsToSecret(property)) {
            answer.mayHoldSecret = true;
            answer.isSecret =
                answer.isSecret || SecretRules(*property, *m_validator, noValue).answer().isSecret;
        }
    }
    return answer;
}

bool hasSecrets(const JsonSchema& schema)
{
    return leadsToSecret(SchemaData::rootOf(schema));
}

void setSecrets(const Target& target, std::shared_ptr<const SecretSource> secrets)
{
    if (const TargetData* data = TargetData::of(target))
        data->settings->secrets = std::move(secrets);
}

} // namespace inspeqt::detail::schema
