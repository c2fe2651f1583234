#include "formats/schema/schemasecrets.h"

#include "edit/targets/targetdata.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

using StepKind = PathStep::Kind;

constexpr auto noValue = [] { return JsonView(); };

/// Returns the subschemas that may apply to the node's own value, or to a child of it.
SchemaNodes nodesUnder(const SchemaNode& node)
{
    SchemaNodes under = {node.items,
                         node.contains,
                         node.unevaluatedItems,
                         node.additionalProperties,
                         node.unevaluatedProperties,
                         node.thenSchema,
                         node.elseSchema};
    for (const SchemaNodes* list : {&node.prefixItems, &node.allOf, &node.anyOf, &node.oneOf})
        under.insert(under.end(), list->begin(), list->end());
    for (const auto& property : node.properties)
        under.push_back(property.second);
    for (const auto& property : node.patternProperties)
        under.push_back(property.second);
    for (const Dependency& dependency : node.dependencies)
        under.push_back(dependency.node);
    std::erase(under, nullptr);
    return under;
}

/// Returns the key of a member that paths call "key (duplicate)" or "key (duplicate 2)".
std::string keyOf(const std::string& name)
{
    return name.ends_with(')') ? name.substr(0, name.rfind(" (duplicate")) : name;
}

bool leadsToSecret(const SchemaNode* node)
{
    return node && node->mayHoldSecret;
}

} // namespace

void markSecrets(std::deque<SchemaNode>& nodes)
{
    std::vector<SchemaNode*> pending;
    for (SchemaNode& node : nodes) {
        node.isSecret = isTrue(node.annotation("writeOnly"))
            || JsonView(node.annotation("format")).string() == "password";
        if (node.isSecret)
            pending.push_back(&node);
    }
    if (pending.empty())
        return;
    std::unordered_map<const SchemaNode*, std::vector<SchemaNode*>> users;
    for (SchemaNode& node : nodes) {
        for (const SchemaNode* inner : nodesUnder(node))
            users[inner].push_back(&node);
    }
    while (!pending.empty()) {
        SchemaNode* node = pending.back();
        pending.pop_back();
        if (!std::exchange(node->mayHoldSecret, true))
            pending.insert(pending.end(), users[node].begin(), users[node].end());
    }
}

SecretNodes::SecretNodes(const SchemaNode& root, Validator& validator, ValueGetter value)
    : m_validator(&validator)
{
    add(&root, value);
}

SecretNodes::SecretNodes(const SecretNodes& outer, const SchemaNodes& nodes, ValueGetter value)
    : m_validator(outer.m_validator)
    , m_answer{outer.m_answer.isSecret, outer.m_answer.isSecret}
{
    for (const SchemaNode* node : nodes)
        add(node, value);
}

void SecretNodes::add(const SchemaNode* node, ValueGetter value)
{
    if (!node || std::ranges::count(m_nodes, node) > 0)
        return;
    m_nodes.push_back(node);
    m_answer.isSecret = m_answer.isSecret || node->isSecret;
    m_answer.mayHoldSecret = m_answer.mayHoldSecret || node->mayHoldSecret;
    for (const SchemaNode* inner : node->allOf)
        add(inner, value);
    addBranches(node->anyOf, value);
    addBranches(node->oneOf, value);
    for (const Dependency& dependency : node->dependencies)
        add(dependency.node, value);
    if (!leadsToSecret(node->thenSchema) && !leadsToSecret(node->elseSchema))
        return;
    const JsonView known = node->ifSchema ? value() : JsonView();
    if (!known || m_validator->fits(*node->ifSchema, known))
        add(node->thenSchema, value);
    if (!known || !m_validator->surelyFits(*node->ifSchema, known))
        add(node->elseSchema, value);
}

void SecretNodes::addBranches(const SchemaNodes& branches, ValueGetter value)
{
    const bool matters = std::ranges::any_of(branches, leadsToSecret);
    if (!matters && !m_answer.isSecret)
        return;
    SchemaNodes fitting;
    if (const JsonView known = matters ? value() : JsonView()) {
        // A branch that refers to nothing known fits anything, and so tells nothing.
        std::ranges::copy_if(branches, std::back_inserter(fitting), [&](const SchemaNode* branch) {
            return m_validator->surelyFits(*branch, known);
        });
    }
    for (const SchemaNode* branch : fitting.empty() ? branches : fitting)
        add(branch, value);
}

SecretNodes SecretNodes::member(const std::string& key, ValueGetter value) const
{
    SchemaNodes found;
    bool isDeclared = false;
    for (const SchemaNode* node : m_nodes) {
        const SchemaNode* own = node->property(key);
        bool isKnown = own != nullptr;
        isDeclared = isDeclared || isKnown;
        found.push_back(own);
        for (const auto& [pattern, inner] : node->patternProperties) {
            const std::optional<bool> matches =
                pattern ? m_validator->matcher().search(*pattern, key) : std::nullopt;
            isKnown = isKnown || matches.value_or(false);
            found.push_back(matches.value_or(true) ? inner : nullptr);
        }
        found.push_back(isKnown ? nullptr : node->additionalProperties);
    }
    for (const SchemaNode* node : m_nodes)
        found.push_back(isDeclared ? nullptr : node->unevaluatedProperties);
    SecretNodes inner(*this, found, value);
    inner.m_answer.isDeclared = isDeclared;
    return inner;
}

SecretNodes SecretNodes::element(std::optional<std::size_t> index, ValueGetter value) const
{
    SchemaNodes found;
    for (const SchemaNode* node : m_nodes) {
        const SchemaNode* item = index ? node->item(*index) : node->items;
        found.insert(found.end(), {item, node->contains, item ? nullptr : node->unevaluatedItems});
        if (!index)
            found.insert(found.end(), node->prefixItems.begin(), node->prefixItems.end());
    }
    return {*this, found, value};
}

void SecretNodes::unite(const SecretNodes& other)
{
    for (const SchemaNode* node : other.m_nodes)
        add(node, noValue);
}

SchemaSecrets::SchemaSecrets(Layout layout)
    : m_layout(layout)
{
}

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
SecretNodes SchemaSecrets::inTypedValue(const SecretNodes& nodes, const PathStep& step) const
{
    SecretNodes inner = nodes.member(
        step.kind == StepKind::Index ? std::to_string(step.index) : step.text, noValue);
    if (step.kind != StepKind::Member) {
        const bool isElement = step.kind == StepKind::Index;
        const SecretNodes element =
            nodes.element(isElement ? std::optional(step.index) : std::nullopt, noValue);
        inner.unite(element);
        if (!isElement)
            inner.unite(element.element(1, noValue));
    }
    if (const SecretNodes wrapped = inner.member("$value", noValue); wrapped.answer().isDeclared)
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
            tryRun([&] { view = JsonView::of(walk(Root{object}, path.first(length)).value()); });
        return view;
    };
    SecretNodes nodes(*SchemaData::rootOf(m_schema), *m_validator, value);
    std::size_t depth = 0;
    for (const PathStep& step : path) {
        ++length;
        if (step.kind == StepKind::Contents || step.kind == StepKind::Key)
            continue;
        if (!nodes.answer().mayHoldSecret)
            return {};
        if (m_layout == Layout::Untyped)
            nodes = step.kind == StepKind::Index ? nodes.element(step.index, value)
                                                 : nodes.member(keyOf(step.text), value);
        else if (m_layout == Layout::Table && depth == 0)
            nodes = nodes.element(std::nullopt, value);
        else if (m_layout == Layout::Table && depth == 1)
            nodes = nodes.member(headerOf(step.text), value);
        else
            nodes = inTypedValue(nodes, step);
        ++depth;
    }
    return nodes.answer();
}

SecretSource::Answer SchemaSecrets::named(const std::string& name) const
{
    Answer answer;
    if (!m_validator)
        return answer;
    for (const SchemaNode& node : SchemaData::of(m_schema).nodes) {
        if (const SchemaNode* property = node.property(headerOf(name)); leadsToSecret(property)) {
            answer.mayHoldSecret = true;
            answer.isSecret =
                answer.isSecret || SecretNodes(*property, *m_validator, noValue).answer().isSecret;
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
